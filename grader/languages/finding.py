"""Finds the real program behind a name on PATH, past links and version managers' shims.

A shim picks its program by settings in the user's home, which no sandbox shows. So it is asked
here, outside, and the sandbox starts that program directly.
"""

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from grader.sandbox.installation import is_script

# These stand in for a compiler, and need a cache or a network. The real one is further on PATH.
_COMPILER_WRAPPERS = ("ccache", "sccache", "distcc", "icecc", "colorgcc")
_PATIENCE = 60


def find_program(name: str, locator: Sequence[str] = ()) -> str | None:
    """The path to start it by. With the arguments in `locator`, it prints its own path."""
    found = _on_path(name)
    if found is None:
        return None
    real = found.resolve()
    if found.name in real.name and not is_script(str(real)):
        return str(real)
    if behind := _ask_manager(found) or (locator and _ask(found, *locator)):
        return str(behind.resolve())
    # A program of another name may pick its job by the name that it is called by.
    return str(real if found.name in real.name else found)


def _on_path(name: str) -> Path | None:
    for folder in os.get_exec_path():
        found = shutil.which(name, path=folder or os.curdir)
        if found and Path(found).resolve().name not in _COMPILER_WRAPPERS:
            return Path(found).absolute()
    return None


def _ask_manager(shim: Path) -> Path | None:
    """asdf, mise, rbenv and their kin keep shims in `<manager>/shims`, and all answer `which`."""
    if shim.parent.name != "shims":
        return None
    home = shim.parent.parent
    name = home.name.lstrip(".")
    manager = shutil.which(name, path=home / "bin") or shutil.which(name)
    return _ask(Path(manager), "which", shim.name) if manager else None


def _ask(program: Path, *arguments: str) -> Path | None:
    try:
        said = subprocess.run(
            [program, *arguments], stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE
        )
    except (OSError, subprocess.SubprocessError):
        return None
    path = Path(os.fsdecode(said.stdout).strip().rpartition("\n")[2])
    return path if said.returncode == 0 and path.is_absolute() and path.is_file() else None
