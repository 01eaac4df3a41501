"""Tries each sandbox and each language on this machine."""

import os
import platform
import re
import subprocess

from grader.execution.building import Compiled, blank_program, build, joined
from grader.execution.host import Host
from grader.execution.runner import open_runner
from grader.languages import Language, Runtime
from grader.languages.served import LanguageWithServer
from grader.languages.values import Unavailable
from grader.model import Finding, Level, Outcome, Rules
from grader.plugins import Plugins
from grader.sandbox.base import Sandbox
from grader.sandbox.choice import KINDS, tried
from grader.sandbox.values import SandboxError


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
    return {
        f"Sandboxes, on {platform.system()} {platform.release()}": sandboxes,
        "Languages": [_language(host, language) for language in plugins.languages.values()],
    }


def _language(host: Host, language: Language) -> Finding:
    runtime = host.runtime(language.name)
    if runtime is None:
        missing = f"{language.name} is missing: no {language.program} on PATH"
        return Finding(Level.NOTE, f"{missing}\n{language.install}".strip())
    found = f"{language.name} {_version(runtime)} ({' '.join(language.extensions)})"
    trouble = host.obstacle(language.name)
    # Trying Wine would set up its 700 MB, which should wait until an entry needs it.
    if not trouble and not isinstance(language, LanguageWithServer):
        trouble = _try_blank(host, language)
    return Finding(Level.NOTE, f"{found}\n{trouble}") if trouble else Finding(Level.OK, found)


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


def _version(runtime: Runtime) -> str:
    try:
        said = subprocess.run(
            [runtime.program, "--version"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            env={**os.environ, "POWERSHELL_TELEMETRY_OPTOUT": "1"},
            timeout=30,
        )
    except (OSError, subprocess.SubprocessError):
        return "of unknown version"
    number = re.search(rb"\d+(\.\d+)+", said.stdout + said.stderr)
    return number[0].decode() if number else "of unknown version"
