"""Turns LaTeX's ligatures, accents and named symbols into characters."""

import re

from pylatexenc import latex2text

from grader.statements.latex.parsing import Node, argument, source_of
from grader.statements.latex.pieces import FIXED_SPACE

_LIGATURES = {
    **{"---": "—", "--": "–", "``": "“", "''": "”", "<<": "«", ">>": "»"},
    **{"`": "‘", "'": "’"},
}
_LIGATURE = re.compile("|".join(_LIGATURES))
_ACCENTS = {*"'`\"^~=.cHkbdruv"}
# Where the library has no character, or one that a contestant could not type.
_SYMBOLS: dict[str, str] = {
    **{name: name for name in (*"#$%&_{}", "LaTeX", "TeX")},
    **dict.fromkeys((" ", "\t", ";", ":", "space", "hfill", "hfil", "and"), " "),
    **{"enspace": "\u2002", "quad": "\u2003", "qquad": "\u2003\u2003"},
    **dict.fromkeys((",", "thinspace"), "\u202f"),
    **{"textbackslash": "\\", "textasciitilde": "~", "textasciicircum": "^", "textbar": "|"},
    **{"textless": "<", "textgreater": ">", "textunderscore": "_", "textquotesingle": "'"},
    **{"textquotedbl": '"', "textellipsis": "…", "textvisiblespace": "␣", "slash": "/"},
    **{"og": "«\u00a0", "fg": "\u00a0»", "euro": "€", "pounds": "£", "S": "§", "!": ""},
    **{"checkmark": "✓", "textdollar": "$", "textbraceleft": "{", "textbraceright": "}"},
}


def typeset(text: str, is_code: bool) -> str:
    """A paragraph's text as TeX would set it. The typewriter font has no ligatures."""
    text = re.sub(r"[ \t\n]+", " ", text).replace("~", FIXED_SPACE)
    return text if is_code else _LIGATURE.sub(lambda match: _LIGATURES[match[0]], text)


class Symbols:
    def __init__(self) -> None:
        self._known = latex2text.get_default_latex_context_db()
        self._writer = latex2text.LatexNodes2Text(self._known)

    def text(self, node: Node) -> str | None:
        """What a command stands for, if that is only characters."""
        name = node.macroname
        if name in _SYMBOLS:
            return _SYMBOLS[name]
        if name in _ACCENTS:
            letter = source_of(argument(node)).strip()
            if re.fullmatch(r"\w|\\[ij]", letter):
                return str(self._writer.macro_node_to_text(node))
            return None if letter else name  # `\^{}` is how a bare accent is written
        text = getattr(self._known.get_macro_spec(name), "simplify_repl", None)
        # A % marks an argument, and the likes of <cit.> stand in for what the library cannot do.
        if isinstance(text, str) and not re.search("%|<.+>", text):
            return text or None
        return None
