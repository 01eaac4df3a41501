"""The command that runs a script, as `cscript //nologo` does on Windows."""

import gc
import os
import sys
from pathlib import Path
from typing import NamedTuple, NoReturn

from .errors import (
    CATCHABLE,
    CompileError,
    Quit,
    Unsupported,
    as_script_error,
)
from .host.com_objects import ComObjects
from .host.console import Console
from .host.files.disk import Disk
from .host.wscript import WScript
from .runtime.engine import Engine
from .values.code_page import decode_file

_USAGE = """\
usage: python -m grader.vbscript [--check] [--console] [--drives=FOLDER] SCRIPT [ARGUMENT ...]

  --check          Only check the syntax.
  --console        Show the text of each dialog box at once, as a line.
  --drives=FOLDER  Find C:\\ in FOLDER/c, and so on. The default is .drives"""
_DEEPEST_CALLS = 12_000  # Python's; several times what Windows allows a script


class Options(NamedTuple):
    script: Path
    arguments: list[str]
    drives: Path
    only_checks: bool
    on_terminal: bool


def main() -> NoReturn:
    options = _parse(sys.argv[1:])
    sys.setrecursionlimit(_DEEPEST_CALLS)
    gc.disable()  # VBScript never collects a cycle
    _Run(options).to_the_end()


def _parse(words: list[str]) -> Options:
    flags = {}
    while words and words[0].startswith("--"):
        name, _, value = words.pop(0).partition("=")
        flags[name] = value
    if not words or flags.keys() - {"--check", "--console", "--drives"}:
        sys.exit(_USAGE)
    if not Path(words[0]).is_file():
        sys.exit(f"{words[0]}: there is no such file")
    drives = Path(flags.get("--drives", ".drives")).absolute()
    return Options(Path(words[0]), words[1:], drives, "--check" in flags, "--console" in flags)


class _Run:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._console = console = Console(options.on_terminal)
        self._has_reported_unsupported = False
        disk = Disk(Path.cwd(), options.drives, hidden=[Path(sys.argv[0]).absolute()])
        com_objects = ComObjects(console, disk)
        path = disk.full_path(os.path.relpath(options.script))
        self._engine = Engine(
            WScript(console, com_objects, path, options.arguments),
            {
                "msgbox": console.message_box,
                "inputbox": console.input_box,
                "createobject": com_objects.create_object,
                "getobject": com_objects.get_object,
                "loadpicture": com_objects.load_picture,
            },
            self._on_ignored,
        )

    def to_the_end(self) -> NoReturn:
        status = self._run_script()
        self._engine.close()
        self._exit(status)

    def _run_script(self) -> int:
        script = None
        try:
            script = self._engine.translate(decode_file(self._options.script.read_bytes()))
            if not self._options.only_checks:
                self._engine.run(script)
        except Quit as quit:
            return quit.status
        except OSError:  # nobody reads its output any more, or there is no room for that
            return 1
        except Exception as error:
            if script is None and isinstance(error, CompileError):
                self._console.report(f"line {error.line}, compilation error: {error}")
            else:
                self._report(error)
            return 1
        return 0

    def _report(self, error: BaseException) -> None:
        if isinstance(error, Unsupported):
            text = f"unsupported: {error.what}"
        elif isinstance(error, CATCHABLE):
            fault = as_script_error(error)
            text = f"runtime error: {str(fault) or fault.number}"
        else:  # a bug of ours must not pass for the script's own
            text = f"unsupported: code on which the engine fails ({error!r})"
        self._console.report(f"line {self._engine.line_of(error)}, {text}")

    def _on_ignored(self, error: BaseException) -> None:
        """Report the first unsupported feature that the script ignores.

        Its output may now be wrong through no fault of its own.
        """
        if isinstance(error, Quit):
            self._exit(error.status)
        is_unsupported = isinstance(error, Unsupported) or not isinstance(error, CATCHABLE)
        if is_unsupported and not self._has_reported_unsupported:
            self._has_reported_unsupported = True
            self._report(error)

    def _exit(self, status: int) -> NoReturn:
        """End the process at once, since Python's own shutdown would only take time."""
        try:
            self._console.finish()
        except OSError:
            status = status or 1
        os._exit(status if 0 <= status <= 255 else 1)  # 256 must not be cut down to a success
