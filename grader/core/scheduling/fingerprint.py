"""Identifies this grader and its plugins, down to edits that kept the version number."""

import hashlib
import os
import sys
from collections.abc import Iterable
from pathlib import Path

import grader
from grader.core.loading import Plugins

# Listing what is left out keeps code in the digest when it moves, or gains a folder.
_HAS_NO_SAY = (
    *("audit", "authoring", "cli", "pytest_plugin", "ranking"),
    *("reports", "sample", "server", "site", "tables", "exports", "mail"),
)
_CODE = (".py", ".c", ".ps1", ".psd1")


def fingerprint(plugins: Plugins) -> str:
    own = _digest(judging_code())
    installed = [
        f"{each.package} ({_digest(_code(each.module))})"
        for each in sorted(plugins.registry.origins)
        if each.package
    ]
    return " with ".join([f"{grader.__version__} ({own})", *installed])


def judging_code() -> list[Path]:
    """The grader's own files that could change a verdict."""
    found = []
    for folder, inner, files in os.walk(Path(grader.__file__).parent):
        inner[:] = [name for name in inner if name not in (*_HAS_NO_SAY, "__pycache__")]
        found += [Path(folder, name) for name in files if name.endswith(_CODE)]
    return found


def _code(module: str) -> list[Path]:
    """The Python files of the package that a module is in, or else its own."""
    package = sys.modules[module.partition(".")[0]]
    if not hasattr(package, "__path__"):
        return [Path(package.__file__ or "")]
    return [path for folder in package.__path__ for path in Path(folder).rglob("*.py")]


def _digest(paths: Iterable[Path]) -> str:
    files = (path.read_bytes() for path in sorted(paths, key=str) if path.is_file())
    return hashlib.sha256(b"".join(files)).hexdigest()[:12]
