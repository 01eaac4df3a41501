"""Which files an installed program needs, beyond the system's own."""

import os
import re
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

PREFIX_PARTS = ("bin", "lib", "lib32", "lib64", "libexec", "include", "share")
# One formula's files lead into others', by links and by absolute paths.
_HOMEBREW_PARTS = (*PREFIX_PARTS, "Cellar", "opt", "etc/ld.so.cache")
_CONDA_PARTS = (*PREFIX_PARTS, "*-conda*-linux-gnu")  # the last has a compiler's C library
_SYSTEM_PREFIXES = ("/usr/bin/", "/bin/", "/usr/lib", "/lib")
_PATIENCE = 60  # seconds


def installation(program: str) -> tuple[str, ...]:
    """The program, its prefix where it has one to itself, and the libraries that it loads."""
    path = Path(program).resolve()
    files = [program, str(path)]
    prefix = path.parent.parent
    if path.parent.name == "bin" and prefix not in (home(), home() / ".local"):
        files += [str(prefix / part) for part in PREFIX_PARTS]
    for folder in path.parents:
        if folder.name == "Cellar":
            files += [str(folder.parent / part) for part in _HOMEBREW_PARTS]
    if conda := conda_prefix(program):
        files += [str(found) for part in _CONDA_PARTS for found in conda.glob(part)]
    if not str(path).startswith(_SYSTEM_PREFIXES):
        files += _libraries(path)
    return tuple(dict.fromkeys(files))


def conda_prefix(program: str) -> Path | None:
    """The conda environment that a program lies in."""
    folders = Path(program).resolve().parents
    return next((each for each in folders if os.path.isdir(each / "conda-meta")), None)


def is_script(program: str) -> bool:
    with suppress(OSError), open(program, "rb") as file:
        return file.read(2) == b"#!"
    return False


def ask(
    argv: Sequence[str | Path], env: Mapping[str, str] | None = None, folder: str | None = None
) -> subprocess.CompletedProcess[bytes]:
    """Run an installed program outside any sandbox. One that cannot answer fails in silence."""
    quiet = subprocess.DEVNULL
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.run(
            argv, stdin=quiet, capture_output=True, env=env, cwd=folder, timeout=_PATIENCE
        )
    return subprocess.CompletedProcess(argv, 1, b"", b"")


def _libraries(program: Path) -> list[str]:
    """Its loader and its libraries, as that loader lists them in place of starting it."""
    if is_script(str(program)):
        return []
    # A static program has no loader, and does start.
    listed = ask([program, "--version"], {"LD_TRACE_LOADED_OBJECTS": "1"})
    paths = re.findall(r"(?:^\s|=> )(/.*?)(?= \(0x| =>)", os.fsdecode(listed.stdout), re.MULTILINE)
    return [os.path.normpath(path) for path in paths if not path.startswith(_SYSTEM_PREFIXES)]


def interpreter() -> str:
    """This Python, outside any virtual environment."""
    return os.path.realpath(getattr(sys, "_base_executable", sys.executable))


def user_cache() -> Path:
    """Where the grader keeps what it makes for this user's runtimes."""
    return Path(os.environ.get("XDG_CACHE_HOME") or home() / ".cache", "grade").resolve()


def home() -> Path:
    return Path(os.path.expanduser("~")).resolve()
