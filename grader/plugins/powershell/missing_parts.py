"""Establishes that a script failed for want of something that Windows PowerShell has.

A script can print any error. So the host reads the engine's own records as it exits, and writes
them to stderr behind a random mark.
"""

import re
import secrets

from msgspec import Struct

from grader.languages import MissingPart
from grader.plugins.powershell.text import script

REGISTRY_PATH = r"\bhk(lm|cu):|\bregistry::"
_WMI_COMMANDS = (
    r"(get|set|new|remove|invoke|register)-(wmi|cim)(object|instance|class|method|event|session)"
    r"|get-cimassociatedinstance|[gsri]wmi|[gi]cim|wmic(\.exe)?"
)
_WMI_TYPES = r"\[wmi(class|searcher)?\]"
_OTHER_COMMANDS = r"get-(service|eventlog|winevent|counter|hotfix|acl|computerinfo)|gsv"
_HANDLES_ERRORS = re.compile(r"\b(catch|trap)\b", re.IGNORECASE)


class _Feature(Struct, frozen=True):
    """Something that only Windows PowerShell has, with patterns by which to recognise it.

    `use` matches the code that uses it, and `error` the error that follows. `error_id` matches that
    error's exception type, and then its id.
    """

    use: str
    error_id: str
    error: str
    message: str


_FEATURES = (
    _Feature(
        # It stops at the next New-Object, so that a long line of them is read only once.
        use=r"\bnew-object\b((?!\bnew-object\b)[^\n;])*\s-com",
        error_id=r"ParameterBinding\w+ NamedParameterNotFound,\S+\.NewObjectCommand",
        error=r"parameter name 'com(o\w*)?'",
        message="COM objects need Windows",
    ),
    _Feature(
        use=r"\s-en\w*[\s:]",
        error_id=r"ParameterBinding\w+ ParameterArgumentTransformationError,Microsoft\S+",
        error="'Byte' is not a supported",
        message="-Encoding Byte needs Windows PowerShell",
    ),
    _Feature(
        use=r"\bmandatory\b",
        error_id=r"ParameterBinding\w+ MissingMandatoryParameter,entry\.ps1",
        error="missing mandatory parameters",
        message="only Read-Host can prompt here",
    ),
    _Feature(
        use=r"\bget-credential\b|\bui\.(prompt|read)|\s-confirm\b|\bout-gridview\b|\bogv\b",
        error_id=r"PSInvalidOperation\w+ InvalidOperation,Microsoft\S+"
        r"|MethodInvocation\w+ PSInvalidOperationException\S*",
        error="NonInteractive mode",
        message="only Read-Host can prompt here",
    ),
    _Feature(
        use=r"(\.|::)readkey\b",
        error_id=r"MethodInvocation\w+ InvalidOperationException",
        error="Cannot read keys",
        message="only Read-Host can prompt here",
    ),
    _Feature(
        use=rf"\b({_WMI_COMMANDS})\b",
        error_id=r"CommandNotFoundException CommandNotFoundException\S*",
        error=f"The term '({_WMI_COMMANDS})'",
        message="WMI needs Windows",
    ),
    _Feature(
        use=_WMI_TYPES,
        error_id="RuntimeException TypeNotFound",
        error=f"Unable to find type {_WMI_TYPES}",
        message="WMI needs Windows",
    ),
    _Feature(
        use=r"\bmanagement\.management",
        error_id=r"MethodInvocation\w+ \S+",
        error=r"System\.Management currently is only supported",
        message="WMI needs Windows",
    ),
    _Feature(
        use=REGISTRY_PATH,
        error_id=r"(Drive|Provider)NotFoundException \w+NotFound,Microsoft\S+",
        error="with the name '(hklm|hkcu|registry)'",
        message="the registry needs Windows",
    ),
    _Feature(
        use=r"\bwin32\.registry",
        error_id=r"MethodInvocation\w+ PlatformNotSupportedException",
        error="Registry is not supported",
        message="the registry needs Windows",
    ),
    _Feature(
        use=rf"\b({_OTHER_COMMANDS})\b",
        error_id=r"CommandNotFoundException CommandNotFoundException\S*",
        error=f"The term '({_OTHER_COMMANDS})'",
        message="it uses a command that only Windows has",
    ),
)


class ErrorRecords:
    """The engine's account of a run's errors, kept apart from what the script wrote to stderr."""

    def __init__(self) -> None:
        self._mark = secrets.token_hex(8)
        self._line = re.compile(rf"{self._mark} (.*)\n?")

    def host_lines(self, source: str) -> list[str]:
        """What the host must run before the script. Most scripts are spared its start-up time."""
        if any(re.search(feature.use, source, re.IGNORECASE) for feature in _FEATURES):
            return [script("error_records.ps1", mark=self._mark)]
        return []

    def removed_from(self, errors: str) -> str:
        return self._line.sub("", errors)

    def missing_part(self, code: str, errors: str) -> MissingPart | None:
        """What the script lacked, if anything.

        A caught error is on record too. So where the code catches any, the error counts only if it
        also reached stderr.
        """
        catches = _HANDLES_ERRORS.search(code)
        records, shown = "\n".join(self._line.findall(errors)), self.removed_from(errors)
        for feature in _FEATURES:
            recorded = re.search(rf"(?im)^(?:{feature.error_id}) .*{feature.error}", records)
            if recorded and (not catches or re.search(feature.error, shown, re.IGNORECASE)):
                return MissingPart(feature.message)
        return None
