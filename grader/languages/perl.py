"""Perl, with its core modules."""

import re

from grader.hookspecs import hookimpl
from grader.languages.base import Fault, Language, Setup, Unavailable
from grader.languages.binding import DOUBLE_QUOTED, SINGLE_QUOTED, Arrays, quoted
from grader.sandbox.values import Needs


def _bracketed(opening: str, closing: str) -> str:
    plain = rf"[^\{opening}\{closing}\\]|\\.?"
    return rf"\{opening}(?:{plain}|\{opening}(?:{plain})*+\{closing}?)*+\{closing}?"


_MARKS = "/|!#'\"~:^%@"
_BRACKETED = "|".join(_bracketed(*pair) for pair in ("()", "[]", "{}", "<>"))
_ONE_PART = "|".join([_BRACKETED, *map(quoted, _MARKS)])
_TWO_PARTS = "|".join(
    [rf"(?:{_BRACKETED})\s*(?:{_ONE_PART})"]
    + [quoted(mark) + quoted(mark).removeprefix(re.escape(mark)) for mark in _MARKS]
)
_OF_2008 = re.compile(r"^Can't locate (Switch|Win32)\b", re.MULTILINE)
_LIST = r'(?:[-+\d.\s,"]|\b[A-Z]\b)*+'  # without `use strict`, a bare X is a string


def _quote(item: str) -> str:
    return "'" + re.sub(r"([\\'])", r"\\\1", item).replace("\n", "'.\"\\n\".'") + "'"


class Perl(Language):
    name = "perl"
    extensions = (".pl",)
    program = "perl"
    build = ("{program}", "-c", "{source}")
    install = "sudo apt install perl"
    error = r"^(?P<what>.+?) at entry\.pl line (?P<line>\d+)"

    _arrays = Arrays(
        noise=rf"""\$[\#'"`/] | [$@%]\w+ | ->\s*\w+
            | (?P<comment> \#[^\n]* | ^=[a-z].*?(?:^=cut|\Z) | ^__(?:END|DATA)__\b.*
                | ^[ \t]*format\b[\w \t]*=[ \t]*\n.*?(?:^\.$|\Z) )
            | (?: (?:[(,=~!&|{{;?:]|\b(?:split|if|unless|while|and|or|not|grep|return))\s*+(?=/)
                | (?!/) )
              (?P<string> {DOUBLE_QUOTED} | {SINGLE_QUOTED} | {quoted("`")}
                | /(?:[^/\\\n]|\\.){{0,500}}+/
                | <<~?(?:["'](?=\w)|(?=[A-Za-z_]))(?P<tag>\w+).*?(?:^[ \t]*(?P=tag)$|\Z)
                | \b(?:q[qwr]?|m)(?:\s++(?!\#))?(?:{_ONE_PART})
                | (?<!-)\b(?:s|tr|y)(?:\s++(?!\#))?(?:{_TWO_PARTS}) )""",
        assignment=rf"""(?: @NAME | \(\s*+@NAME\s*+\) | \$NAME(?=\s*+=\s*+\[) ) \s*+=\s*+
            (?P<literal> \({_LIST}\) | \[{_LIST}\] | "++ )""",
        brackets={"[": ("[", "]"), "": ("(", ")")},
        quote=_quote,
        reads_input=r"\bSTDIN\b|<<?>>?|\breadline\b",
    )

    def _needs(self, setup: Setup, source: str) -> Needs:
        return Needs(setup.runtime.readable)

    def _diagnose(self, errors: str, status: int) -> Fault | None:
        if status and (module := _OF_2008.search(errors)):
            raise Unavailable(f"this Perl lacks {module[1]}, which the Perl of 2008 had")
        return super()._diagnose(errors, status)

    def _main_error(self, matches: list[re.Match[str]]) -> re.Match[str]:
        # Warnings come first, and look like errors. Syntax errors follow from the first of them.
        causes = [
            each for each in matches if not each["what"].startswith("BEGIN failed")
        ] or matches
        return next((each for each in causes if each["what"] == "syntax error"), causes[-1])


@hookimpl
def grader_languages() -> list[Language]:
    return [Perl()]
