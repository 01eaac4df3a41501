"""Perl, with its core modules."""

import re

from grader.hookspecs import hookimpl
from grader.languages.base import Language, Stage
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
            | (?P<comment> \#[^\n]* | ^=[a-z].*?(?:^=cut|\Z) | ^__(?:END|DATA)__\b.* )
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

    def _needs(self, stage: Stage, source: str) -> Needs:
        return Needs(stage.runtime.readable)

    def _main_error(self, matches: list[re.Match[str]]) -> re.Match[str]:
        # Warnings come first, and look like errors. Syntax errors follow from the first of them.
        return next((match for match in matches if match["what"] == "syntax error"), matches[-1])


@hookimpl
def grader_languages() -> list[Language]:
    return [Perl()]
