"""Finds the real program behind a name on PATH, past links and version managers' shims.

A shim picks its program by settings in the user's home, which no sandbox shows. So it is asked
here, outside, and the sandbox starts that program directly.
"""

import glob
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from grader.core.languages.values import Runtime
from grader.core.sandbox.installation import ask, conda_prefix, installation, is_script

# These stand in for a compiler, and need a cache or a network. The real one is further on PATH.
_COMPILER_WRAPPERS = ("ccache", "sccache", "distcc", "icecc", "colorgcc")
_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")


def find_toolchain(
    names: Sequence[str], locator: Sequence[str], runner: str, readable: Sequence[str]
) -> Runtime | None:
    """The first of these programs that is installed, with its runner and all that they read."""
    program = next(filter(None, (find_program(name, locator) for name in names)), None)
    if program is None:
        return None
    programs, placeholders = [program], {}
    if runner:
        # Another release, earlier on PATH, may not be able to run what this compiler builds.
        found = find_program(str(Path(program).with_name(runner))) or find_program(runner)
        if found is None:
            return None
        programs.append(found)
        placeholders["runner"] = found
    files: list[str] = []
    for each in programs:
        files += installation(each)
        prefix = glob.escape(str(Path(each).resolve().parent.parent))
        for pattern in readable:
            files += glob.glob(os.path.join(prefix, pattern))  # noqa: PTH118, PTH207
    return Runtime(program, tuple(files), placeholders, _build_environment(programs))


def _build_environment(programs: Sequence[str]) -> dict[str, str]:
    """What the user's shell, or activating a conda environment, would have set."""
    folders = [str(Path(each).parent) for each in programs]
    variables = {}
    if prefix := conda_prefix(programs[0]):
        variables["CONDA_PREFIX"] = str(prefix)
        folders.append(str(prefix / "bin"))
    if own := [folder for folder in folders if folder not in _SYSTEM_PATH]:
        variables["PATH"] = ":".join(dict.fromkeys([*own, *_SYSTEM_PATH]))
    return variables


def find_program(name: str, locator: Sequence[str] = ()) -> str | None:
    """The path to start it by. With the arguments in `locator`, it prints its own path."""
    found = _on_path(name)
    if found is None:
        return None
    real = found.resolve()
    if chosen := _ask_rustup(found):
        return str(chosen)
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


def _ask_rustup(shim: Path) -> Path | None:
    """Its shims are other names for itself. A file in the working directory must not steer it."""
    rustup = shim.resolve().with_name("rustup")
    if rustup.exists() and rustup.samefile(shim):
        return _ask(rustup, "which", shim.name, folder="/")
    return None


def _ask(program: Path, *arguments: str, folder: str | None = None) -> Path | None:
    said = ask([program, *arguments], folder=folder)
    path = Path(os.fsdecode(said.stdout).strip().rpartition("\n")[2])
    return path if said.returncode == 0 and path.is_absolute() and path.is_file() else None
