"""The fonts that Markdown can show. It has no underlining, so that is emphasis."""

from dataclasses import replace

from grader.plugins.kattis.statements.latex.pieces import Style

# These set their argument in a font.
COMMANDS = {
    "textbf": "bold",
    **dict.fromkeys(("textit", "textsl", "emph", "underline", "uline"), "italic"),
    **dict.fromkeys(("texttt", "t"), "code"),
    **dict.fromkeys(("sout", "st"), "struck"),
}
# These set the rest of their group in it.
SWITCHES = {
    **dict.fromkeys(("bf", "bfseries"), "bold"),
    **dict.fromkeys(("it", "itshape", "em", "sl", "slshape"), "italic"),
    **dict.fromkeys(("tt", "ttfamily"), "code"),
    **dict.fromkeys(("rm", "rmfamily", "normalfont", "upshape"), "plain"),
}


def changed(style: Style, font: str) -> Style:
    return Style() if font == "plain" else replace(style, **{font: True})
