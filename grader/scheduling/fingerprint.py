"""Identifies this grader and its plugins, down to edits that kept the version number."""

import hashlib
import sys
from collections.abc import Iterable
from pathlib import Path

import grader
from grader.plugins import Plugins

_JUDGING_CODE = (
    "*.py",
    "checkers/**/*.py",
    "execution/**/*.py",
    "scheduling/**/*.py",
    "languages/**/*.py",
    "languages/**/*.vbs",
    "sandbox/**/*.py",
)


def fingerprint(plugins: Plugins) -> str:
    package = Path(grader.__file__).parent
    own = _digest(path for pattern in _JUDGING_CODE for path in package.glob(pattern))
    installed = [
        f"{module} {version} ({_digest(_code(module))})"
        for module, version in sorted(plugins.installed.items())
    ]
    return " with ".join([f"{grader.__version__} ({own})", *installed])


def _code(module: str) -> list[Path]:
    """The Python files of the package that a module is in, or else its own."""
    package = sys.modules[module.partition(".")[0]]
    if not hasattr(package, "__path__"):
        return [Path(package.__file__ or "")]
    return [path for folder in package.__path__ for path in Path(folder).rglob("*.py")]


def _digest(paths: Iterable[Path]) -> str:
    files = (path.read_bytes() for path in sorted(paths) if path.is_file())
    return hashlib.sha256(b"".join(files)).hexdigest()[:12]
