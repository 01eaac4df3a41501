"""PowerShell 7, set up to behave as it would at a Windows console."""

import os
import re
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from grader.languages import Command, MissingPart, Runtime, Setup, installation
from grader.model import MIB
from grader.plugins.languages.binding import ITEM, ITEMS, Arrays, LanguageWithArrays
from grader.plugins.languages.dotnet import DOTNET_ENVIRONMENT, NO_TELEMETRY
from grader.plugins.powershell import host_script
from grader.plugins.powershell.line_ends import counts_on_crlf
from grader.plugins.powershell.missing_parts import ErrorRecords
from grader.plugins.powershell.splitting import with_splits_mended
from grader.plugins.powershell.text import quote, script

_ENVIRONMENT = {
    "POWERSHELL_TELEMETRY_OPTOUT": "1",
    "POWERSHELL_UPDATECHECK": "Off",
    "POWERSHELL_DIAGNOSTICS_OPTOUT": "1",
    "NO_COLOR": "1",
    **DOTNET_ENVIRONMENT,
}
# .NET would refuse to start. With these, it makes any culture from the invariant one.
_WITHOUT_ICU = {
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    "DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY": "0",
}
_HOST = ".host.ps1"
_WARM_FILES = ("aliases.ps1", "allowed.psd1", "vetting.ps1", "vet_commands.ps1", "vet_names.ps1")
# Otherwise a case would be charged for speeding up the code of earlier ones, and would gain by it.
# Each case also has its loops compiled anew, and to optimise those costs more than it saves.
_NO_RECOMPILING = {"DOTNET_TC_CallCounting": "0", "DOTNET_JITMinOpts": "1"}
_PLAIN_ARGUMENT = re.compile(r"(?![-–—―])[^\0\r\n]*")  # not a parameter's name
_READS_ITSELF = re.compile(r"MyCommand|PSCommandPath", re.IGNORECASE)
_ICU = [f"{folder}/libicuuc.*" for folder in ("lib", "lib64", "lib/*-linux-*")]
_SNAP = "/snap/powershell/current/opt/powershell"
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|[=>])")
_BARE_LIST = rf"{ITEM} (?:[ \t]*,\s*{ITEM})++"


class PowerShell(LanguageWithArrays):
    name = "powershell"
    extensions = (".ps1",)
    program = "pwsh"
    run = ("{program}", "-NoProfile", "-NonInteractive", "-File", _HOST)
    environment = _ENVIRONMENT
    aliases = ("windows powershell", "pwsh")
    install = "conda install -c conda-forge powershell"
    error = r"^(?:\S+ ?: )?(?P<what>.+)\n(?:.+\n){0,3}?At (?:\S*/)?entry\.ps1:(?P<line>\d+) char"
    locator = ("-NoProfile", "-Command", "[Environment]::ProcessPath")
    missing_module = "no valid module file was found"
    needs_no_terminal = stays_warm = True
    fixed_attributes = ("build", "product")
    heap_error = "[Oo]ut of memory|OutOfMemory"

    arrays = Arrays(
        noise=r"""`[^\n] | \$\{[^}\n]{0,200}\}
            | (?P<comment> <\#.*?(?:\#>|\Z) | (?<![\w$-])\#[^\n]* | `(?=\n) )
            | (?P<string> @(?P<mark>["'])[ \t]*\n.*?(?:^(?P=mark)@|\Z)
                | "(?:`.?|\$\((?:[^()"\n]|"[^"\n]*"|\([^()\n]*\)){0,200}+\)|[^"`])*+"?
                | '[^']*+'? | [“”„][^“”"]*+.? | [‘’][^‘’']*+.? )""",
        assignment=rf"""(?i) \$\{{?(?:(?:script|global|local|private):)?NAME\}}? \s*+=\s*+
            (?:\[[\w.]++(?:\[\])?\]\s*+)?
            (?P<literal> @?\((?:{ITEMS};?)*+\) | {_BARE_LIST} )""",
        brackets={"": ("@(", ")")},
        quote=quote,
        reads_input=r"(?i)read-host|\$input\b|console\]::(in|read)",
    )

    def __init__(self) -> None:
        self._records = ErrorRecords()

    def find_runtime(self) -> Runtime | None:
        found = shutil.which(self.program)
        home = _home_of(found) if found else None
        if home is None and (runtime := super().find_runtime()):
            found, home = runtime.program, _home_of(runtime.program)
        if found is None:
            return None
        if home is None:
            return Runtime(found, installation(found), {}, NO_TELEMETRY)
        readable = (str(home), *installation(found))
        placeholders = {} if _finds_icu(home) else {"lacks_icu": "1"}
        return Runtime(os.path.realpath(home / "pwsh"), readable, placeholders, NO_TELEMETRY)

    def build_command(self, setup: Setup, source: str) -> Command:
        check = script("syntax_check.ps1")
        return self._pwsh(setup, source, f"$script = {quote(setup.script)}\n{check}")

    def run_command(self, setup: Setup, source: str) -> Command:
        code = self.code_only(source)
        call = host_script.calling(setup, source, code)
        if not _READS_ITSELF.search(source):
            source = with_splits_mended(source, code)
        lines = host_script.setting_up(setup, source) + self._records.host_lines(setup.text) + call
        return self._pwsh(setup, source, "\n".join(lines))

    def warm_host(self, setup: Setup) -> Command:
        argv = self.filled_command(self.run, setup, "").argv
        files = {name: script(name) for name in _WARM_FILES}
        return Command(argv, _NO_RECOMPILING, {**files, _HOST: script("warm_host.ps1")})

    def warm_request(self, setup: Setup, args: Sequence[str]) -> Sequence[str] | None:
        if "run" in self.adjustments or not all(map(_PLAIN_ARGUMENT.fullmatch, args)):
            return None
        return f"{setup.folder}/{_HOST}", f"{setup.folder}/{setup.script}", *args

    def _pwsh(self, setup: Setup, source: str, host: str) -> Command:
        command = self.filled_command(self.run, setup, source)
        # Unless it knows the limit, the collector lets garbage pile up past it.
        variables = {"DOTNET_GCHeapHardLimit": f"{int((setup.heap + 64) * MIB):x}"}
        if "lacks_icu" in setup.runtime.placeholders:
            variables |= _WITHOUT_ICU
        files = {**command.files, _HOST: host}
        return Command(command.argv, {**variables, **command.env}, files)

    def line_end_for(self, text: str) -> str:
        return "\r\n" if counts_on_crlf(text) else self.text_line_end

    def decode_output(self, data: bytes) -> str:
        return _TERMINAL_CODE.sub("", super().decode_output(data))

    def reports_error(self, errors: str) -> bool:
        return "+ FullyQualifiedErrorId" in errors  # after most errors, a script carries on

    def clean_errors(self, errors: str) -> str:
        return self._records.removed_from(errors)

    def missing_part(self, source: str, errors: str) -> MissingPart | None:
        return self._records.missing_part(self.code_only(source), errors)


def _home_of(program: str) -> Path | None:
    """PowerShell's own folder. conda-forge and snap put a wrapper on PATH."""
    wrapper = Path(program).resolve()
    homes = (wrapper.parent, wrapper.parent.parent / "powershell", Path(_SNAP))
    return next((home for home in homes if (home / "pwsh.dll").exists()), None)


def _finds_icu(home: Path) -> bool:
    """Whether the library of cultures is installed: beside PowerShell, or for the whole system."""
    prefixes = (home.parent, Path("/usr"), Path("/usr/local"))
    return sys.platform != "linux" or any(
        any(prefix.glob(pattern)) for prefix in prefixes for pattern in _ICU
    )
