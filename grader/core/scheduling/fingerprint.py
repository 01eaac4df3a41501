"""Identifies this grader and its plugins, down to edits that kept the version number."""

import hashlib
import os
import sys
from collections.abc import Iterable
from pathlib import Path

import grader
from grader.core.loading import Plugins

# Listing what is left out keeps code in the digest when it moves, or gains a folder.
_HAVE_NO_SAY = ("cli", "pytest_plugin", "sample", "core/jury", "core/ranking", "core/reports")
_HOOKS_WITH_NO_SAY = {"grader_commands", "grader_rankings", "grader_reports"}
_CODE = (".py", ".c", ".ps1", ".psd1", ".pm", ".rb")


def fingerprint(plugins: Plugins) -> str:
    own = _digest(judging_code(plugins))
    installed = [
        f"{each.package} ({_digest(_code(each.module))})"
        for each in sorted(plugins.registry.origins)
        if each.package
    ]
    return " with ".join([f"{grader.__version__} ({own})", *installed])


def judging_code(plugins: Plugins) -> list[Path]:
    """The grader's own files that could change a verdict."""
    root, found = Path(grader.__file__).parent, []
    left_out = {str(root / each) for each in _HAVE_NO_SAY} | {
        str(root / "plugins" / each.name)
        for each in plugins.registry.origins
        if each.hooks and not each.package and _HOOKS_WITH_NO_SAY.issuperset(each.hooks)
    }
    for folder, inner, files in os.walk(root):
        inner[:] = [n for n in inner if n != "__pycache__" and f"{folder}/{n}" not in left_out]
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
