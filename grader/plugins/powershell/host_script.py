"""Writes the script that sets a session up as on Windows, and then calls the entry."""

import re

from grader.languages import Setup
from grader.model.names import DRIVES
from grader.plugins.powershell import splitting
from grader.plugins.powershell.missing_parts import REGISTRY_PATH
from grader.plugins.powershell.text import quote, script

_PREFERENCES = "$ErrorView = 'NormalView'; $ProgressPreference = 'SilentlyContinue'"
# Each costs start-up time, so it is run only for a source that holds one of its words.
_STAND_INS = {
    "aliases.ps1": "|".join(re.findall(r"alias:(\w+)", script("aliases.ps1"))),
    "console.ps1": "read-host|write-warning|clear-host|cls|clear|pause",
    "mkdir.ps1": "mkdir|md",
    "grid_view.ps1": "out-gridview|ogv",
}
_VARIABLE = re.compile(r"\$\{?env:(\w+)", re.IGNORECASE | re.ASCII)
_WINDOWS_VARIABLES = {
    "SYSTEMDRIVE": "'C:'",
    "TEMP": "$env:TEMP",
    "TMP": "$env:TMP",
    "USERPROFILE": "$env:HOME",
}
_DRIVE = """\
$null = $ExecutionContext.SessionState.Drive.New([Management.Automation.PSDriveInfo]::new(
    '{0}', $pwd.Provider, "$pwd/{1}", '', $null), 'global')"""
_STDIN_LINES = "& { while ($null -ne ($line = [Console]::In.ReadLine())) { $line } } | "
_EXIT = "if (!$? -and $LASTEXITCODE) { exit $LASTEXITCODE }"


def setting_up(setup: Setup, source: str) -> list[str]:
    """The lines that come before the entry. `source` is its main file, as it is to run."""
    lines = [_PREFERENCES, script("culture.ps1")]
    for name, words in _STAND_INS.items():
        if re.search(rf"(?<![\w$.-])({words})(?![\w-])", setup.text, re.IGNORECASE):
            lines.append(script(name))
    if setup.delivery.terminal:
        lines.append(script("terminal.ps1"))
    if re.search(REGISTRY_PATH, setup.text, re.IGNORECASE):
        lines.append(script("registry.ps1"))
    # On Windows, a variable's name may be in any letter case.
    for name in sorted(set(_VARIABLE.findall(setup.text))):
        if value := _WINDOWS_VARIABLES.get(name.upper()):
            lines.append(f"$env:{name} = {value}")
    lines += [_DRIVE.format(drive.upper(), f"{DRIVES}/{drive}") for drive in setup.drives]
    return lines + splitting.host_lines(source)


def calling(setup: Setup, source: str, code: str) -> list[str]:
    """The lines that run the entry. `code` is its source with comments and strings masked."""
    feed = _STDIN_LINES if _takes_a_pipeline(source, code) else ""
    # A dot gives the script the global scope, as -File does, unless it would notice.
    call = "&" if "invocationname" in source.lower() else "."
    return [f"{feed}{call} {quote(f'./{setup.script}')} @args", _EXIT]


def _takes_a_pipeline(source: str, code: str) -> bool:
    """Whether the script wants its input piped to it.

    Many scripts use `$input` as a name of their own, and read stdin some other way.
    """
    if re.search(r"read-host|console\]::(in\b|read|openstandardin)|\$input\s*=", code.lower()):
        return False
    piped = r"\$input\b|^[ \t]*process\s*\{|\bvaluefrompipeline\b"
    return bool(re.search(piped, source, re.IGNORECASE | re.MULTILINE))
