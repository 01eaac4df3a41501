"""Tries each sandbox and each language on this machine."""

import os
import platform
import re
import subprocess

from grader.execution.host import Host
from grader.execution.runner import CompileError, open_runner
from grader.findings import Finding, Level
from grader.languages.base import Language, Runtime, Unavailable
from grader.model import Delivery, Limits, Program, Rules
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
    host = Host(plugins, {}, working[0], cold=False)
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
    # Trying Wine would set up its 700 MB, which should wait until an entry needs it.
    if not (language._services and host.sandbox.hosts_services):
        blank = Program(f"blank{language.extensions[0]}", language.name, language.blank)
        try:
            with open_runner(host, Rules("", Delivery(), "lines", Limits(), {}), blank):
                pass
        except (Unavailable, CompileError, SandboxError) as error:
            return Finding(Level.NOTE, f"{found}\n{error}")
    return Finding(Level.OK, found)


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
