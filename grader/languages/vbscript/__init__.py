"""VBScript, on Wine's cscript. `host.vbs` runs the entry, and `mending` fills Wine's gaps."""

import re
from functools import cached_property
from pathlib import Path

from grader.hookspecs import hookimpl
from grader.languages.base import Fault, Language, Runtime, Setup, Unavailable
from grader.languages.binding import ITEMS, Arrays
from grader.languages.vbscript import wine
from grader.languages.vbscript.mending import mend
from grader.languages.vbscript.patterns import NOISE
from grader.languages.windows_paths import path_parts
from grader.model import Limits, Verdict
from grader.sandbox.box import Box
from grader.sandbox.values import Command, Needs

_START_LIMITS = Limits(time=60, memory=2048, disk=512, processes=64)
_CSCRIPT = r"C:\windows\system32\cscript.exe"  # by a bare name, Wine starts one more process
# Wine's server opens files on a script's behalf, so the host needs a process number, not "self".
_LAUNCH = 'exec "$@" $$'
_WINE_NOISE = re.compile(r"^\w{4}:fixme:.*\n?", re.MULTILINE)
# Wine reports a script's own faults this way too.
_OWN_FAULTS = {
    "parser_error": "Syntax error",
    "assign_ident throw": "Variable is undefined",
    "lookup_identifier": "Variable is undefined",
    "wrong arg_cnt": "Wrong number of arguments",
    "not found": "No such variable or procedure",
    "redefined": "Name redefined",
    ":parse_": "Syntax error",
    ":compile_": "Syntax error",
    "NULL obj": "Object required",
    "not disp": "Object required",
    "array assign on type": "Type mismatch",
    "variant_call unsupported": "Type mismatch",
    "Host_Quit": "",
    "OnScriptError": "",
}
_MISSING = re.compile(
    r"^\w{4}:fixme:\w+:(?:Global_|interp_)?(\w+).*|^wine: Unhandled", re.MULTILINE
)
_NO_SUCH_OBJECT = "Wine has no COM object named"  # from host.vbs
_ERROR = re.compile(r"^entry\.vbs\((\d+)\) (-?\d+) (.*)", re.MULTILINE)
_DIVISION_BY_ZERO = 18


def _quote(item: str) -> str:
    return '"' + item.replace('"', '""').replace("\n", '" & vbLf & "') + '"'


class VBScript(Language):
    name = "vbscript"
    extensions = (".vbs",)
    program = "wine"
    comment = "'"
    aliases = ("vbs", "vb script")
    install = "sudo apt install wine wine64 bubblewrap"

    _services = True
    _arrays = Arrays(
        noise=NOISE,
        assignment=rf"""(?i) (?:^|:|\bthen|\belse) [ \t]*+ NAME [\s_]*+ = [\s_]*+
            (?P<literal> array [\s_]*+ \((?:{ITEMS}_?)*+\) )""",
        brackets={"": ("Array(", ")")},
        quote=_quote,
        reads_input=r"(?i)\b(stdin|getstandardstream)\b",
        line_break=" _\n",
    )

    def _locate(self) -> Runtime | None:
        return wine.locate_wine()

    def _needs(self, setup: Setup, source: str) -> Needs:
        windows = wine.shared_prefix(setup.runtime) / "drive_c/windows"
        return Needs((*setup.runtime.readable, str(windows)), services=True)

    def _open(self, setup: Setup, box: Box) -> None:
        prefix = Path(setup.state, "prefix")
        wine.make_thin_prefix(wine.shared_prefix(setup.runtime), prefix)
        if setup.delivery.file:
            drive, *rest = path_parts(setup.delivery.file)
            if drive.lower() == "c:" and rest and not (prefix / "drive_c" / rest[0]).exists():
                (prefix / "drive_c" / rest[0]).symlink_to(Path(box.space.work, rest[0]))
            elif re.fullmatch("[abd-y]:", drive.lower()):
                (prefix / "dosdevices" / drive.lower()).symlink_to(box.space.work)
        keep = Command((wine.server(setup.runtime), "-p"), wine.environment(setup.runtime, prefix))
        box.run(keep, _START_LIMITS, resident=True)

    def _build(self, setup: Setup, source: str) -> Command:
        return self._cscript(setup, source, "check")

    def _command(self, setup: Setup, source: str) -> Command:
        return self._cscript(setup, source, "run")

    def _cscript(self, setup: Setup, source: str, mode: str) -> Command:
        return Command(
            ("/bin/sh", "-c", _LAUNCH, "sh", setup.runtime.program, _CSCRIPT, ".host.vbs", mode),
            wine.environment(setup.runtime, Path(setup.state, "prefix")),
            {".host.vbs": self._host, setup.script: f"{mend(source)} ".encode("utf-16")},
        )

    @cached_property
    def _host(self) -> bytes:
        return Path(__file__).with_name("host.vbs").read_bytes()

    def _encode(self, text: str) -> bytes:
        try:
            return text.replace("\n", "\r\n").encode("cp1252")
        except UnicodeEncodeError as error:
            raise Unavailable(
                "VBScript reads Windows-1252, which cannot hold this input"
            ) from error

    def _decode(self, data: bytes) -> str:
        return data.decode("cp1252", "surrogateescape").replace("\r\n", "\n")

    def _diagnose(self, errors: str, status: int) -> Fault | None:
        # This holds for status 0 too: `On Error Resume Next` leaves only a wrong answer.
        if _NO_SUCH_OBJECT in errors:
            return Fault(Verdict.UNAVAILABLE, "Wine lacks a COM object that this entry creates")
        for match in _MISSING.finditer(errors):
            if not any(sign in match[0] for sign in _OWN_FAULTS):
                what = f"lacks {match[1]}" if match[1] else "crashed"
                return Fault(Verdict.UNAVAILABLE, f"Wine {what}, so it cannot judge this entry")
        return super()._diagnose(errors, status)

    def _summarise(self, errors: str) -> str:
        if not (error := _ERROR.search(errors)):
            return super()._summarise(self._shown(errors))
        guesses = [what for sign, what in _OWN_FAULTS.items() if what and sign in errors]
        guesses += [
            "Division by zero" if _code(error) == _DIVISION_BY_ZERO else f"error {error[2]}"
        ]
        return f"line {error[1]}: {error[3].strip() or guesses[0]}"

    def _shown(self, errors: str) -> str:
        return _ERROR.sub(lambda _: self._summarise(errors), _WINE_NOISE.sub("", errors))


def _code(error: re.Match[str]) -> int:
    return int(error[2]) & 0xFFFF


@hookimpl
def grader_languages() -> list[Language]:
    return [VBScript()]
