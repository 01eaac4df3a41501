"""Says what kind of error a program had, in words that its author cannot choose.

A program controls its stderr, so a message only ever picks a phrase from the lists here.
"""

import builtins
import re
import signal

from grader.model import Outcome

_PYTHON_ERRORS = frozenset(
    name
    for name, value in vars(builtins).items()
    if isinstance(value, type) and issubclass(value, BaseException)
)
_PYTHON_LIBRARY_ERRORS = frozenset(
    {
        "_csv.Error",
        "decimal.DivisionByZero",
        "decimal.InvalidOperation",
        "io.UnsupportedOperation",
        "json.decoder.JSONDecodeError",
        "re.PatternError",
        "re.error",
        "statistics.StatisticsError",
        "struct.error",
        "subprocess.CalledProcessError",
    }
)
_JAVASCRIPT_ERRORS = frozenset(
    {"RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError"}
)
_NAMED_ERRORS = _PYTHON_ERRORS | _PYTHON_LIBRARY_ERRORS | _JAVASCRIPT_ERRORS

# Perl, Bash, PowerShell, VBScript and C give an error no name, so its wording stands for one.
_WORDINGS = {
    "too many processes or threads": r"^it passed the limit of \d+ processes",
    "right but for a read past the end of the input": r"^right but for .*read past the end",
    "missing module": r"only the standard library is here$",
    "division by zero": r"divi(sion|de) by (zero|0)|illegal modulus zero",
    "syntax error": r"syntax error|unexpected (token|EOF)|missing closing",
    "unknown command": r"command not found|is not recognized as (a|the) name",
    "unknown function": r"undefined (subroutine|reference)|can't locate object method",
    "undefined variable": r"unbound variable|variable is undefined|global symbol|undeclared",
    "undefined value": r"an undefined value|null-valued|null array|object required",
    "type mismatch": r"type mismatch|cannot convert|can't use string|not an? \w+ reference",
    "index out of range": r"subscript out of range|outside the bounds|bad array subscript",
    "missing file": r"no such file|file not found|cannot find path",
    "read past the end of the input": r"input past end",
}
_LINE = re.compile(r"line ([0-9]{1,7}): ?")


def public_error(outcome: Outcome) -> str:
    """The kind of a crash or a compile error, or else how the program ended, and the line."""
    line = _LINE.match(outcome.message)
    said = outcome.message[line.end() :] if line else outcome.message
    what = _kind(said) or _ending(outcome.exit_status)
    return f"{what} at line {line[1]}".lstrip() if line else what


def _kind(said: str) -> str:
    name = re.split(r":| \[", said, maxsplit=1)[0]  # Node may add a code: `TypeError [ERR_...]:`
    if name in _NAMED_ERRORS:
        return name
    for kind, wording in _WORDINGS.items():
        if re.search(wording, said, re.IGNORECASE):
            return kind
    return ""


def _ending(status: int) -> str:
    if status < 0:
        return f"signal {-status} ({signal.strsignal(-status)})"
    return f"exit status {status}" if status else ""
