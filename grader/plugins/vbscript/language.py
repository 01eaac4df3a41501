"""VBScript, on our own engine. A case is a fork of a Python that has loaded it."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.languages import Command, MissingPart, Needs, Runtime, Setup, interpreter
from grader.model.names import DRIVES
from grader.plugins.languages.binding import ITEMS, Arrays, LanguageWithArrays

_ENGINE = Path(__file__).resolve().with_name("engine")
_STARTER = "from engine.cscript import main\nmain()\n"
# The engine starts its own lines on stderr with this, and keeps it out of the script's.
_MARK = "\x01"
_ERROR = re.compile(rf"{_MARK}line (\d+), \w+ error: (.*)")
_MISSING = re.compile(rf"{_MARK}line (\d+), unsupported: (.*)")


def _quote(item: str) -> str:
    return '"' + item.replace('"', '""').replace("\n", '" & vbLf & "') + '"'


class VBScript(LanguageWithArrays):
    name = "vbscript"
    extensions = (".vbs",)
    program = "python3"
    comment = "'"
    aliases = ("vbs", "vb script")
    version_flag = "-cprint('5.8')"  # the language's version, where Python would give its own
    knows_windows_paths = needs_no_terminal = True
    imports_files = False
    fixed_attributes = ("program", "build", "product", "run", "environment")
    text_encoding = "cp1252"
    text_line_end = "\r\n"

    arrays = Arrays(
        noise=r"""(?P<comment> '[^\n]* | \b(?i:rem)\b[^\n]* ) | (?P<string> "[^"\n]*"? )""",
        assignment=rf"""(?i) (?:^|:|\bthen|\belse) [ \t]*+ NAME [\s_]*+ = [\s_]*+
            (?P<literal> array [\s_]*+ \((?:{ITEMS}_?)*+\) )""",
        brackets={"": ("Array(", ")")},
        quote=_quote,
        reads_input=r"(?i)\b(stdin|getstandardstream|inputbox)\b",
        line_break=" _\n",
    )

    def find_runtime(self) -> Runtime:
        return Runtime(interpreter(), (str(_ENGINE),))

    def describe_run(self, setup: Setup) -> Sequence[str]:
        return (self.program, "-m", "grader.vbscript", setup.script)

    def sandbox_needs(self, setup: Setup, source: str) -> Needs:
        return Needs(setup.runtime.readable, preload=("engine.cscript",), package=str(_ENGINE))

    def build_command(self, setup: Setup, source: str) -> Command:
        return self._cscript(setup, source, "--check")

    def run_command(self, setup: Setup, source: str) -> Command:
        options = [f"--drives={DRIVES}", *(["--console"] if setup.delivery.terminal else [])]
        return self._cscript(setup, source, *options)

    def _cscript(self, setup: Setup, source: str, *options: str) -> Command:
        return Command(
            (self.program, ".cscript.py", *options, f"./{setup.script}"),
            files={".cscript.py": _STARTER, setup.script: self._as_saved(source)},
            # A fork cannot be given a clock.
            forked=not (setup.cold or setup.own_clock),
            folders=() if setup.drives else (f"{DRIVES}/c/Temp",),
        )

    def _as_saved(self, source: str) -> bytes:
        """The source in one of the two encodings that Windows reads a script in."""
        try:
            return source.encode(self.text_encoding)
        except UnicodeError:
            return source.encode("utf-16", "replace")

    def decode_output(self, data: bytes) -> str:
        return data.decode(self.text_encoding, "surrogateescape").replace("\r\n", "\n")

    def missing_part(self, source: str, errors: str) -> MissingPart | None:
        missing = _MISSING.search(errors)
        return MissingPart(f"line {missing[1]}: {missing[2]} cannot run here") if missing else None

    def summarise_error(self, errors: str) -> str:
        error = _ERROR.search(errors)
        return f"line {error[1]}: {error[2]}" if error else super().summarise_error(errors)

    def clean_errors(self, errors: str) -> str:
        return errors.replace(_MARK, "")
