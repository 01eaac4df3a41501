"""Passes maths on as TeX, for each renderer to set in its own way."""

import re

from grader.statements.latex.pieces import Block, Span, Style
from grader.statements.latex.tokens import restored
from grader.statements.syntax import display_maths, inline_maths

# Each environment of maths, and the one that it is written as. Some need none.
ENVIRONMENTS = {
    **dict.fromkeys(("equation", "displaymath"), ""),
    **dict.fromkeys(("align", "alignat", "flalign", "eqnarray"), "aligned"),
    **dict.fromkeys(("gather", "multline"), "gathered"),
}

_IDLE = re.compile(r"\\(?:ensuremath|xspace|nonumber|notag|protect)(?![a-zA-Z])")


def inline(tex: str, style: Style) -> Span:
    return Span(inline_maths(_standard(tex)), style, is_markdown=True)


def display(tex: str, style: Style, environment: str = "") -> Block:
    if environment:
        tex = f"\\begin{{{environment}}}\n{tex}\n\\end{{{environment}}}"
    coloured = rf"\textcolor{{{style.colour}}}{{{tex}}}" if style.colour else tex
    return Block(display_maths(_standard(coloured)), (inline(tex, style),))


def _standard(tex: str) -> str:
    return restored(_IDLE.sub("", tex), _typewritten)


def _typewritten(code: str) -> str:
    return r"\texttt{" + re.sub("[#$%&_{} ]", r"\\\g<0>", code) + "}"
