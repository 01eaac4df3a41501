"""The fonts and the marks on text that a statement's Markdown can show."""

from dataclasses import replace

from grader.statements.latex.pieces import Style

# These set their argument in a font.
COMMANDS = {
    "textbf": "bold",
    **dict.fromkeys(("textit", "textsl", "emph"), "italic"),
    **dict.fromkeys(("underline", "uline", "ul"), "underlined"),
    **dict.fromkeys(("fbox", "framebox"), "boxed"),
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
    if font == "plain":
        return replace(style, bold=False, italic=False, code=False)
    return replace(style, **{font: True})  # type: ignore[arg-type]


def coloured(style: Style, colour: str) -> Style:
    """Black is the text's own colour, which a dark page shows as light."""
    return replace(style, colour="" if colour == "#000000" else colour)
