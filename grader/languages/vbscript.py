"""VBScript, on Wine's cscript. `vbscript_host.vbs` runs the entry and fills Wine's gaps."""

import re
from functools import cached_property
from pathlib import Path

from grader.hookspecs import hookimpl
from grader.languages import wine
from grader.languages.base import Fault, Language, Runtime, Stage, Unavailable
from grader.languages.binding import ITEMS, Arrays, mask
from grader.languages.windows_paths import path_parts
from grader.model import Limits, Verdict
from grader.sandbox.box import Box
from grader.sandbox.values import Command, Needs

_START_LIMITS = Limits(time=60, memory=2048, disk=512, processes=64)
_CSCRIPT = r"C:\windows\system32\cscript.exe"  # by a bare name, Wine starts one more process
# Wine's server opens files on a script's behalf, so the host needs a process number, not "self".
_LAUNCH = 'export WINEPREFIX="${HOME%/*}/state/prefix"; exec "$@" $$'
_MISSING = re.compile(r"fixme:(?:vbscript:Global_|wscript:Host_(?:get_)?|scrrun:)(\w+)")
_NOT_IMPLEMENTED, _NO_SUCH_OBJECT = "(error 445)", "(error 429)"
_ECHO = re.compile(
    r"(?P<call>\bcall\s++)?\bw(?:script|sh)\s*\.\s*echo\b"
    r"(?P<arguments>(?:_[ \t]*\n|(?!\belse\b|\bend\s+if\b)[^:\n])*+)",
    re.IGNORECASE,
)


def _quote(item: str) -> str:
    return '"' + item.replace('"', '""').replace("\n", '" & vbLf & "') + '"'


class VBScript(Language):
    name = "vbscript"
    extensions = (".vbs",)
    program = "wine"
    comment = "'"
    aliases = ("vbs", "vb script")
    install = "sudo apt install wine wine64 bubblewrap"
    error = r"^entry\.vbs\((?P<line>\d+)\) (?P<what>.*)"

    _services = True
    _arrays: Arrays = Arrays(
        noise=r"""(?P<comment> '[^\n]* | \b(?i:rem)\b[^\n]* ) | (?P<string> "[^"\n]*"? )""",
        assignment=rf"""(?i) (?:^|:|\bthen|\belse) [ \t]*+ NAME [\s_]*+ = [\s_]*+
            (?P<literal> array [\s_]*+ \((?:{ITEMS}_?)*+\) )""",
        brackets={"": ("Array(", ")")},
        quote=_quote,
        reads_input=r"(?i)\b(stdin|getstandardstream)\b",
        line_break=" _\n",
    )

    def _locate(self) -> Runtime | None:
        return wine.locate_wine()

    def _needs(self, stage: Stage, source: str) -> Needs:
        windows = wine.shared_prefix(stage.runtime) / "drive_c/windows"
        return Needs((*stage.runtime.readable, str(windows)), services=True)

    def _open(self, stage: Stage, box: Box) -> None:
        prefix = Path(box.space.state, "prefix")
        wine.make_thin_prefix(wine.shared_prefix(stage.runtime), prefix)
        if stage.delivery.file:
            drive, *rest = path_parts(stage.delivery.file)
            if drive.lower() == "c:" and rest and not (prefix / "drive_c" / rest[0]).exists():
                (prefix / "drive_c" / rest[0]).symlink_to(Path(box.space.work, rest[0]))
            elif re.fullmatch("[abd-y]:", drive.lower()):
                (prefix / "dosdevices" / drive.lower()).symlink_to(box.space.work)
        # The server and Wine's own services start once, and stay for all of the entry's cases.
        keep = (
            "/bin/sh",
            "-c",
            _LAUNCH.removesuffix(" $$"),
            "sh",
            wine.server(stage.runtime),
            "-p",
        )
        for command in (Command(keep, wine.ENVIRONMENT), self._cscript(stage, "", "check")):
            box.run(command, _START_LIMITS, resident=True)

    def _build(self, stage: Stage, source: str) -> Command:
        return self._cscript(stage, source, "check")

    def _command(self, stage: Stage, source: str) -> Command:
        return self._cscript(stage, source, "run")

    def _cscript(self, stage: Stage, source: str, mode: str) -> Command:
        code = mask(source, self._arrays.noise)
        # A script's own Dim or Function of the same name must not meet ours.
        supplied = [
            function
            for name, function in self._functions.items()
            if re.search(rf"(?<![.\w]){name}\s*\(", code, re.IGNORECASE)
            and not re.search(rf"\b(dim|function|sub)\b[^\n:]*\b{name}\b", code, re.IGNORECASE)
        ]
        cscript = (stage.runtime.program, _CSCRIPT, "//nologo", ".host.vbs", mode)
        return Command(
            ("/bin/sh", "-c", _LAUNCH, "sh", *cscript),
            {
                **wine.ENVIRONMENT,
                "WINESERVER": wine.server(stage.runtime),
                "WINEDEBUG": "-all,fixme+wscript,fixme+vbscript,fixme+scrrun",
            },
            {
                ".host.vbs": self._host,
                ".supplied.vbs": "\n".join(["", *supplied]).encode("utf-16"),
                stage.script: (_with_echo_lists(source, code) + "\n").encode("utf-16"),
            },
        )

    @cached_property
    def _host(self) -> bytes:
        return Path(__file__).with_name("vbscript_host.vbs").read_bytes()

    @cached_property
    def _functions(self) -> dict[str, str]:
        text = Path(__file__).with_name("vbscript_functions.vbs").read_text()
        return {m[1]: m[0] for m in re.finditer(r"(?ms)^Function (\w+).*?^End Function", text)}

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
        # `On Error Resume Next` hides a missing function, and leaves only a wrong answer.
        summary = self._summarise(errors)
        missing = _MISSING.findall(errors)
        if missing and (status == 0 or _NOT_IMPLEMENTED in summary):
            return Fault(Verdict.UNAVAILABLE, f"Wine does not implement {missing[-1]}")
        if status and summary.endswith((_NOT_IMPLEMENTED, _NO_SUCH_OBJECT)):
            return Fault(Verdict.UNAVAILABLE, f"Wine lacks what this needs: {summary}")
        return super()._diagnose(errors, status)


def _with_echo_lists(source: str, code: str) -> str:
    """No VBScript method takes any number of arguments, so the host's Echo gets them as one."""
    parts, done = [], 0
    for match in _ECHO.finditer(code):
        start = match.start("arguments")
        end = start + len(match["arguments"].rstrip())
        arguments = source[start:end]
        if match["call"] or re.fullmatch(r"\s*\(\s*\)", arguments):
            arguments = arguments.strip().removeprefix("(").removesuffix(")")
        parts += [source[done : match.start()], f"WScript.EchoAll Array({arguments})"]
        done = end
    return "".join(parts) + source[done:]


@hookimpl
def grader_languages() -> list[Language]:
    return [VBScript()]
