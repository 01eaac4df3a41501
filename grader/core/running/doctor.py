"""Tries each sandbox and each language on this machine."""

import platform
import shutil
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from grader.core.languages.values import Unavailable
from grader.core.languages.variants import PACKAGE_PYTHON, is_chosen, with_variants
from grader.core.loading import Plugins
from grader.core.running.building import Compiled, blank_program, build, joined
from grader.core.running.describing import commands, version
from grader.core.running.host import Host, missing_program
from grader.core.running.runner import open_runner
from grader.core.sandbox.base import Sandbox
from grader.core.sandbox.choice import KINDS, tried
from grader.core.sandbox.resources import usable_cores
from grader.core.sandbox.values import SandboxError
from grader.languages import Language, Runtime
from grader.model import Finding, Level, Outcome, Rules
from grader.plugins.languages.interpreted.python import INSTALL_PYPY


def examine_machine(plugins: Plugins) -> dict[str, list[Finding]]:
    sandboxes: list[Finding] = []
    working: list[Sandbox] = []
    for name, kind in KINDS.items():
        try:
            sandbox = tried(kind())
        except SandboxError as error:
            sandboxes.append(Finding(Level.NOTE, f"{name} is missing: {error}\n{kind.install}"))
            continue
        chosen = "" if working or kind is Sandbox else " (the default here)"
        title = f"{name} {sandbox.version()}".strip()
        sandboxes.append(Finding(Level.OK, f"{title}{chosen}\nenforces {sandbox.enforces()}"))
        working.append(sandbox)
    host = Host(plugins.languages, working[0], cold=False)
    with ThreadPoolExecutor(usable_cores()) as threads:
        try:
            languages = list(threads.map(partial(_language, host), plugins.languages.values()))
        finally:
            host.stop.set()  # after Ctrl-C, each thread notices and clears up its box
    return {
        f"Sandboxes, on {platform.system()} {platform.release()}": sandboxes,
        "Languages": [*languages, *_pypy(plugins)],
    }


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


def _pypy(plugins: Plugins) -> list[Finding]:
    """PyPy is no language of its own. It runs packages' Python, and a contest can choose it."""
    if is_chosen(plugins.languages["python"]):
        return []
    choice = (
        "To run every event's Python on it, put in contest.yaml:",
        "languages: {python: {program: pypy3}}",
    )
    pypy = with_variants(plugins.languages)[PACKAGE_PYTHON]
    if shutil.which("pypy3") and (runtime := pypy.find_runtime()):
        found = f"PyPy {version(pypy, runtime)} runs the Python of problem packages only"
        return [Finding(Level.NOTE, found, choice)]
    return [Finding(Level.NOTE, "PyPy is not installed", (INSTALL_PYPY, *choice))]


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
