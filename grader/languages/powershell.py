"""PowerShell 7, set up to behave as it would at a Windows console."""

import os
import re
import shutil
from pathlib import Path

from grader.hookspecs import hookimpl
from grader.languages.base import Fault, Language, Runtime, Setup
from grader.languages.binding import ITEM, ITEMS, Arrays, mask
from grader.languages.windows_paths import path_parts
from grader.model import MIB, Verdict
from grader.sandbox.paths import installation
from grader.sandbox.values import Command

_ENVIRONMENT = {
    "POWERSHELL_TELEMETRY_OPTOUT": "1",
    "POWERSHELL_UPDATECHECK": "Off",
    "POWERSHELL_DIAGNOSTICS_OPTOUT": "1",
    "NO_COLOR": "1",
    "DOTNET_EnableDiagnostics": "0",  # it opens a Unix socket
    "DOTNET_EnableWriteXorExecute": "0",  # it maps a huge file, which would pass the disk limit
    "DOTNET_GCgen0size": "1000000",  # hexadecimal; the default follows the CPU's cache size
    "DOTNET_gcConcurrent": "0",
    "DOTNET_TieredPGO": "0",
}
_CHECK = """
$found = $null
$parser = [Management.Automation.Language.Parser]
$null = $parser::ParseFile("$pwd/entry.ps1", [ref]$null, [ref]$found)
foreach ($e in $found) {
    [Console]::Error.WriteLine("$($e.Message)`nAt entry.ps1:$($e.Extent.StartLineNumber) char:1")
}
exit $found.Count
"""
# What Windows has and Linux lacks, or what would spoil piped output. Each costs start-up time,
# so it is set up only for a source that holds the word.
_WINDOWS_ALIASES = {
    **{"cat": "Get-Content", "sort": "Sort-Object", "write": "Write-Output", "tee": "Tee-Object"},
    **{"ls": "Get-ChildItem", "cp": "Copy-Item", "mv": "Move-Item", "rm": "Remove-Item"},
    **{"sleep": "Start-Sleep", "diff": "Compare-Object", "compare": "Compare-Object"},
    **{"ac": "Add-Content", "sc": "Set-Content", "clear": "Clear-Host"},
}
_STAND_INS = {
    # "Press Enter to close" must not take a line of the input, and print it.
    "read-host": "function Read-Host($Prompt) { if ($Prompt -notmatch '^\\W*(press|hit)\\b') "
    "{ [Console]::In.ReadLine() } }",
    "systemdrive": "$env:SystemDrive = 'C:'",
    "write-warning": "function Write-Warning($Message) { [Console]::Error.WriteLine($Message) }",
    "clear-host|cls|clear": "function Clear-Host {}",
    "pause": "function Pause {}",
    **{alias: f"${{alias:{alias}}} = '{name}'" for alias, name in _WINDOWS_ALIASES.items()},
}
_DRIVE = """\
$null = $ExecutionContext.SessionState.Drive.New([Management.Automation.PSDriveInfo]::new(
    '{0}', $pwd.Provider, $pwd.Path, '', $null), 'global')"""
_STDIN_LINES = "& { while ($null -ne ($line = [Console]::In.ReadLine())) { $line } } | "
_EXIT = "if (!$? -and $LASTEXITCODE) { exit $LASTEXITCODE }"
# Windows PowerShell splits at each of these characters, and 7 only at the whole run of them.
_SPLIT_AT_ANY = re.compile(
    r'\.split\((?="(?= *`)(?!(?:`r`n|`n){2})(?: |`[trn]){2,8}"\s*[,)])', re.IGNORECASE
)
_LACKS = {
    r"parameter name 'com(o\w*)?'": "COM objects need Windows",
    "'Byte' is not a supported": "-Encoding Byte needs Windows PowerShell",
    "NonInteractive mode|MissingMandatoryParameter,entry": "only Read-Host can prompt here",
}
_SNAP = "/snap/powershell/current/opt/powershell"
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|[=>])")
_BARE_LIST = rf"{ITEM} (?:[ \t]*,\s*{ITEM})++"


def _quote(item: str) -> str:
    # Typographic quotes end a string too.
    if "\n" in item:
        return '"' + re.sub('([`$"“”„])', r"`\1", item).replace("\n", "`n") + '"'
    return "'" + re.sub("(['‘’‚‛])", r"\1\1", item) + "'"


class PowerShell(Language):
    name = "powershell"
    extensions = (".ps1",)
    program = "pwsh"
    aliases = ("windows powershell", "pwsh")
    install = "conda install -c conda-forge powershell"
    error = r"^(?:\S+ ?: )?(?P<what>.+)\n(?:.+\n){0,3}?At (?:\S*/)?entry\.ps1:(?P<line>\d+) char"

    _arrays: Arrays = Arrays(
        noise=r"""`[^\n] | \$\{[^}\n]{0,200}\}
            | (?P<comment> <\#.*?(?:\#>|\Z) | (?<![\w$-])\#[^\n]* | `(?=\n) )
            | (?P<string> @(?P<mark>["'])[ \t]*\n.*?(?:^(?P=mark)@|\Z)
                | "(?:`.?|\$\((?:[^()"\n]|"[^"\n]*"|\([^()\n]*\)){0,200}+\)|[^"`])*+"?
                | '[^']*+'? | [“”„][^“”"]*+.? | [‘’][^‘’']*+.? )""",
        assignment=rf"""(?i) \$\{{?(?:(?:script|global|local|private):)?NAME\}}? \s*+=\s*+
            (?:\[[\w.]++(?:\[\])?\]\s*+)?
            (?P<literal> @?\((?:{ITEMS};?)*+\) | {_BARE_LIST} )""",
        brackets={"": ("@(", ")")},
        quote=_quote,
        reads_input=r"(?i)read-host|\$input\b|console\]::(in|read)",
    )

    def _locate(self) -> Runtime | None:
        if not (found := shutil.which(self.program)):
            return None
        # conda-forge and snap put a wrapper on PATH.
        wrapper = Path(found).resolve()
        homes = (wrapper.parent, wrapper.parent.parent / "powershell", Path(_SNAP))
        home = next((home for home in homes if (home / "pwsh.dll").exists()), None)
        if home is None:
            return super()._locate()
        return Runtime(os.path.realpath(home / "pwsh"), (str(home), *installation(found)))

    def _build(self, setup: Setup, source: str) -> Command:
        return _pwsh(setup, source, _CHECK)

    def _command(self, setup: Setup, source: str) -> Command:
        lines = ["$ErrorView = 'NormalView'; $ProgressPreference = 'SilentlyContinue'"]
        for words, line in _STAND_INS.items():
            if re.search(rf"(?<![\w$.-])({words})(?![\w-])", source, re.IGNORECASE):
                lines.append(line)
        if setup.delivery.file and re.fullmatch("[A-Za-z]:", path_parts(setup.delivery.file)[0]):
            lines.append(_DRIVE.format(setup.delivery.file[0]))
        feed = _STDIN_LINES if self._takes_a_pipeline(source) else ""
        # A dot gives the script the global scope, as -File does, unless it would notice.
        call = "&" if "invocationname" in source.lower() else "."
        lines += [f"{feed}{call} ./{setup.script}", _EXIT]
        return _pwsh(setup, _SPLIT_AT_ANY.sub(r"\g<0>[char[]]", source), "\n".join(lines))

    def _takes_a_pipeline(self, source: str) -> bool:
        """Many scripts use `$input` as a name of their own, and read stdin some other way."""
        code = mask(source, self._arrays.noise).lower()
        if re.search(r"read-host|console\]::(in\b|read|openstandardin)|\$input\s*=", code):
            return False
        piped = r"\$input\b|^[ \t]*process\s*\{|\bvaluefrompipeline\b"
        return bool(re.search(piped, source, re.IGNORECASE | re.MULTILINE))

    def _decode(self, data: bytes) -> str:
        return _TERMINAL_CODE.sub("", super()._decode(data))

    def _diagnose(self, errors: str, status: int) -> Fault | None:
        for sign, lack in _LACKS.items():
            if re.search(sign, errors, re.IGNORECASE):
                return Fault(Verdict.UNAVAILABLE, lack)
        # After most errors a script carries on, and ends with status 0.
        failed = "+ FullyQualifiedErrorId" in errors
        return super()._diagnose(errors, status or failed)


def _pwsh(setup: Setup, source: str, host: str) -> Command:
    # Unless it knows the limit, the collector lets garbage pile up past it.
    heap = {"DOTNET_GCHeapHardLimit": f"{int((setup.limits.memory + 64) * MIB):x}"}
    return Command(
        (setup.runtime.program, "-NoProfile", "-NonInteractive", "-File", ".host.ps1"),
        _ENVIRONMENT | heap,
        {setup.script: source.encode(), ".host.ps1": host.encode()},
    )


@hookimpl
def grader_languages() -> list[Language]:
    return [PowerShell()]
