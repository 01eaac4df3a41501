"""Tries each sandbox and each language on this machine."""

import platform
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from grader.core.languages.base import Language
from grader.core.languages.values import Runtime, Unavailable
from grader.core.loading import Plugins
from grader.core.running.building import Compiled, blank_program, build, joined
from grader.core.running.describing import commands, version
from grader.core.running.host import Host, missing_program
from grader.core.running.runner import open_runner
from grader.core.sandbox.base import Sandbox, Unusable
from grader.core.sandbox.choice import in_order, tried
from grader.core.sandbox.resources import usable_cores
from grader.core.sandbox.values import SandboxError
from grader.errors import GradeError
from grader.model import Finding, Level, Outcome, Rules

_LIMITS_ONLY = "the limits only: an entry can read, write and connect as you can"
_UNTRIED = Finding(Level.NOTE, "none can be tried until a sandbox works")


def examine_machine(plugins: Plugins) -> dict[str, list[Finding]]:
    sandboxes: list[Finding] = []
    working: list[Sandbox] = []
    for name, kind in in_order(plugins).items():
        try:
            found = tried(name, kind)
        except GradeError as error:  # a plugin's bug
            found = str(error)
        if isinstance(found, str | Unusable):
            cause = found if isinstance(found, str) else found.reason
            missing = f"{name} is missing: {cause}\n{kind.install}"
            sandboxes.append(Finding(Level.NOTE, missing.strip()))
            continue
        chosen = " (the default here)" if kind.confines and not working else ""
        title = f"{name} {found.version()}".strip()
        enforces = kind.enforces if kind.confines else _LIMITS_ONLY
        sandboxes.append(Finding(Level.OK, f"{title}{chosen}\nenforces {enforces}"))
        working.append(found)
    return {
        f"Sandboxes, on {platform.system()} {platform.release()}": sandboxes,
        "Languages": _languages(plugins, working[0]) if working else [_UNTRIED],
    }


def _languages(plugins: Plugins, sandbox: Sandbox) -> list[Finding]:
    host = Host(plugins.languages, sandbox, cold=False)
    with ThreadPoolExecutor(usable_cores()) as threads:
        try:
            found = list(threads.map(partial(_language, host), plugins.languages.values()))
        finally:
            host.stop.set()  # after Ctrl-C, each thread notices and clears up its box
    for each in plugins.formats.values():
        found += each.advice(plugins.languages)
    return found


def _language(host: Host, language: Language) -> Finding:
    runtime = host.runtime(language.name)
    if runtime is None:
        missing = f"{language.name} is missing: no {missing_program(language)} on PATH"
        lines = (language.install, *(_terms(language, None) if language.adjustments else ()))
        return Finding(Level.NOTE, missing, tuple(filter(None, lines)))
    found = f"{language.name} {version(language, runtime)} ({' '.join(language.extensions)})"
    if trouble := _try_blank(host, language):
        return Finding(Level.NOTE, f"{found}\n{trouble}")
    return Finding(Level.OK, found, tuple(_terms(language, runtime)))


def _terms(language: Language, runtime: Runtime | None) -> list[str]:
    lines = [f"{label}: {line}" for label, line in commands(language, runtime, Rules()).items()]
    if language.time_factor != 1:
        lines.append(f"time: {language.time_factor:g} times an event's limit")
    return lines


def _try_blank(host: Host, language: Language) -> str:
    """Why a program that does nothing fails here, or nothing if it runs."""
    program = blank_program(language)
    compiled: Compiled | Outcome = Compiled()
    if language.product:
        built = build(host, program)
        compiled = joined(language, built, built)
    if isinstance(compiled, Outcome):
        return compiled.message
    try:
        with open_runner(host, Rules(), program, compiled):
            return ""
    except (Unavailable, SandboxError) as error:
        return str(error)
