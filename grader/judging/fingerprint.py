"""Identifies this grader and its plugins, down to edits that kept the version number."""

import hashlib
from pathlib import Path

import grader
from grader.plugins import Plugins

_JUDGING_CODE = (
    "*.py",
    "judging/*.py",
    "languages/**/*.py",
    "languages/**/*.vbs",
    "sandbox/**/*.py",
)


def fingerprint(plugins: Plugins) -> str:
    package = Path(grader.__file__).parent
    digest = hashlib.sha256()
    for path in sorted(path for pattern in _JUDGING_CODE for path in package.glob(pattern)):
        digest.update(path.read_bytes())
    own = f"{grader.__version__} ({digest.hexdigest()[:12]})"
    return " with ".join([own, *sorted(plugins.installed)])
