"""Says what each of LaTeX's commands and environments becomes."""

import re
from dataclasses import replace
from functools import partial
from textwrap import indent
from urllib.parse import quote

from pylatexenc import latexwalker

from grader.statements.images import Images
from grader.statements.latex import figures, fonts, formulas, structures
from grader.statements.latex.characters import Symbols, typeset
from grader.statements.latex.colours import Palette
from grader.statements.latex.notices import Unfollowed
from grader.statements.latex.parsing import (
    LAYOUTS,
    SILENT,
    WRAPPERS,
    Node,
    argument,
    command,
    has_argument,
    source_of,
)
from grader.statements.latex.pieces import (
    NEW_LINE,
    NEW_PARAGRAPH,
    Block,
    Piece,
    Span,
    Style,
    flattened,
    typed,
    write_blocks,
    write_line,
)
from grader.statements.latex.tables import Setting, Tables
from grader.statements.latex.tokens import CODE_BLOCK, INLINE_CODE, unpacked
from grader.statements.sources import notice
from grader.statements.syntax import fenced

_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_HEADINGS = {"section": 2, "subsection": 3, "subsubsection": 4, "paragraph": 4, "subparagraph": 4}
_PARAGRAPH_ENDS = ("par", "smallskip", "medskip", "bigskip", "newpage", "clearpage", "vfill")
_MOST_WORK = 1_000_000  # nodes and characters; a table repeats a column's own in each of its rows
_WIDEST_INDENT = 20


class Converter:
    """Converts one statement. What it does not know gives way to its content, and is noted."""

    def __init__(self, images: Images, unfollowed: Unfollowed) -> None:
        self._images, self._unfollowed = images, unfollowed
        self._symbols, self._palette = Symbols(), Palette(unfollowed)
        self._footnotes: list[str] = []
        self._marks_ahead = 0  # of footnotes whose text is yet to come
        self._work = 0

    def markdown(self, nodes: list[Node]) -> str:
        return "\n\n".join([write_blocks(self._convert(nodes, Style())), *self._footnotes])

    def _convert(self, nodes: list[Node], style: Style) -> list[Piece]:
        pieces: list[Piece] = []
        for node, following in zip(nodes, [*nodes[1:], None], strict=False):
            self._spend(1 if getattr(node, "nodelist", None) or has_argument(node) else node.len)
            if (name := command(node)) in fonts.SWITCHES:
                style = fonts.changed(style, fonts.SWITCHES[name])
            elif name in ("color", "normalcolor"):
                style = fonts.coloured(style, self._colour(node, 1) if name == "color" else "")
            elif name is None:
                pieces += self._other(node, style)
            elif (known := self._command(node, style)) is not None:
                pieces += known
            else:
                pieces += self._unknown(node, following, style)
        return pieces

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise ValueError("it takes too long to convert")

    def _unknown(self, node: Node, following: Node, style: Style) -> list[Piece]:
        name = f"\\{node.macroname}"
        self._unfollowed.add(name)
        if node.macroname in ("rowcolors", "newcolumntype"):  # their arguments are no text
            return []
        if content := argument(node):
            return self._convert(content, style)
        if isinstance(following, latexwalker.LatexGroupNode) and following.nodelist:
            return []
        return [Span(name + (" " if node.macro_post_space else ""), style)]

    def _other(self, node: Node, style: Style) -> list[Piece]:
        if isinstance(node, latexwalker.LatexCharsNode):
            pieces: list[Piece] = []
            for text in _BLANK_LINE.split(node.chars):
                pieces += [NEW_PARAGRAPH, Span(typeset(text, style.code), style)]
            return pieces[1:]
        if isinstance(node, latexwalker.LatexEnvironmentNode):
            return self._environment(node, style)
        if isinstance(node, latexwalker.LatexMathNode):
            tex = self._maths(node.nodelist)
            if node.displaytype == "display":
                return [formulas.display(tex, style)]
            if not _BLANK_LINE.search(tex):  # or else its closing dollar was forgotten
                return [formulas.inline(tex, style)]
        if isinstance(node, latexwalker.LatexSpecialsNode):
            return [Span(node.specials_chars, style)]
        return self._convert(getattr(node, "nodelist", []), style)

    def _environment(self, node: Node, style: Style) -> list[Piece]:
        convert = partial(self._convert, style=style)
        match name := node.environmentname.removesuffix("*"):
            case "Input" | "Output" | "Interaction":
                return [Block(f"## {name}"), *convert(node.nodelist), NEW_PARAGRAPH]
            case "itemize" | "enumerate" | "description":
                return structures.item_list(convert(node.nodelist))
            case "tabular" | "tabularx" | "tabulary" | "longtable":
                formula = partial(formulas.inline, style=style)
                return [Tables(convert, formula, self._spend, self._unfollowed).table(node)]
            case "minipage" | "subfigure" | "subtable" | "subfloat":
                return self._box(node, style)
            case "quote" | "quotation" | "verse":
                return [structures.quote(convert(node.nodelist))]
            case "tikzpicture" | "picture" | "pspicture":
                return [Span(notice("A drawing that needs TeX is left out"), is_markdown=True)]
            case "math":
                return [formulas.inline(self._maths(node.nodelist), style)]
            case _ if name in formulas.ENVIRONMENTS:
                tex = self._maths(node.nodelist)
                return [formulas.display(tex, style, formulas.ENVIRONMENTS[name])]
            case _ if name in fonts.SWITCHES:
                return self._convert(node.nodelist, fonts.changed(style, fonts.SWITCHES[name]))
            case _ if name not in LAYOUTS:
                self._unfollowed.add(rf"\begin{{{name}}}")
        return [NEW_PARAGRAPH, *convert(node.nodelist), NEW_PARAGRAPH]

    def _box(self, node: Node, style: Style) -> list[Piece]:
        room = style.room or 1
        inner = replace(style, room=figures.share(source_of(argument(node)), room) or room)
        # A subfloat's caption comes first for the sake of its labels, but is shown below.
        nodes = node.nodelist[::-1] if node.environmentname == "subfloat" else node.nodelist
        return [NEW_PARAGRAPH, *self._convert(nodes, inner), NEW_PARAGRAPH]

    def _maths(self, nodes: list[Node]) -> str:
        tex = source_of(nodes)
        self._spend(len(tex))
        return self._palette.in_maths(tex)

    def _colour(self, node: Node, index: int) -> str:
        """The colour in one of a command's arguments. Its first is the optional model."""
        return self._palette.colour(source_of(argument(node, 0)), source_of(argument(node, index)))

    def _command(self, node: Node, style: Style) -> list[Piece] | None:
        name, last = node.macroname, argument(node)
        if name in SILENT:
            return []
        if name in WRAPPERS:
            return self._convert(last, style)
        if name in fonts.COMMANDS:
            return self._convert(last, fonts.changed(style, fonts.COMMANDS[name]))
        if name in _HEADINGS:
            title = self._convert(last, Style(colour=style.colour))
            return [Block(f"{'#' * _HEADINGS[name]} {write_line(title)}", tuple(title))]
        if name in _PARAGRAPH_ENDS:
            return [NEW_PARAGRAPH]
        if name == INLINE_CODE:
            return [typed(unpacked(source_of(last)), style)]
        if name == CODE_BLOCK:
            if style.colour:
                self._unfollowed.add("the colour of a block of code")
            return [_code_block(unpacked(source_of(last)))]
        if (coloured := self._colour_command(node, last, style)) is not None:
            return coloured
        return self._single_command(node, last, style)

    def _colour_command(self, node: Node, last: list[Node], style: Style) -> list[Piece] | None:
        match name := node.macroname:
            case "textcolor":
                return self._convert(last, fonts.coloured(style, self._colour(node, 1)))
            case "colorbox" | "fcolorbox" | "hl":
                colour = "#ffff00" if name == "hl" else self._colour(node, -2)
                inner = replace(style, background=colour, boxed=name == "fcolorbox")
                # A box with nothing in it is a swatch, as in a legend.
                pieces = self._convert(last, inner)
                return pieces if write_line(pieces) else [Span("\u2003", inner)]
            case "cellcolor" | "rowcolor" | "columncolor":
                return [Setting("", name=name, value=self._colour(node, 1))]
            case "definecolor" | "providecolor":
                self._palette.define(*(source_of(argument(node, index)) for index in (1, 2, 3)))
            case "colorlet":
                self._palette.define(source_of(argument(node, 1)), "", source_of(last))
            case _:
                return None
        return []

    def _single_command(self, node: Node, last: list[Node], style: Style) -> list[Piece] | None:
        match node.macroname:
            case "\\" | "newline" | "linebreak":
                return [NEW_LINE]
            case "item":
                return [structures.item(self._convert(last, style) if has_argument(node) else None)]
            case "multicolumn" | "multicol":
                count = Setting("", name="multicolumn", value=source_of(argument(node, 0)))
                settings = self._convert(argument(node, 1), style)  # a column's specification
                colours = [each for each in settings if isinstance(each, Setting)]
                return [count, *colours, *self._convert(last, style)]
            case "multirow":
                count = Setting("", name="multirow", value=source_of(argument(node, 1)))
                return [count, *self._convert(last, style)]
            case "hspace":
                width = figures.share(source_of(last), 1)
                ems = min(round((width or 0) * figures.EMS_IN_A_LINE), _WIDEST_INDENT)
                return [Span("\u2003" * ems or " ", style)]
            case "phantom" | "hphantom":
                width = len("".join(span.text for span in flattened(self._convert(last, style))))
                return [
                    _text((" " if style.code else "\u2007") * min(width, _WIDEST_INDENT), style)
                ]
            case "rule":
                return [Span(figures.rule(node), style)]
            case "includegraphics":
                return [figures.graphic(node, style, self._images, self._unfollowed)]
            case "illustration":
                return figures.illustration(node, self._convert(last, style), self._images)
            case "caption":
                return figures.captioned(self._convert(last, style))
            case "url":
                return [_link(last, [Span(_address(last))], style)]
            case "href":
                words = self._convert(last, Style(code=style.code))
                return [_link(argument(node, 0), words, style)]
            case "footnote":
                return [self._footnote(last)]
            case "footnotemark":
                self._marks_ahead += 1
                return [Span(f"[^{len(self._footnotes) + self._marks_ahead}]", is_markdown=True)]
            case "footnotetext":
                note, is_marked = self._footnote(last), self._marks_ahead > 0
                self._marks_ahead -= is_marked
                return [] if is_marked else [note]
            case "epigraph":
                words, author = self._convert(argument(node, 0), style), self._convert(last, style)
                return [structures.quote([*words, NEW_PARAGRAPH, Span("— "), *author])]
            case "enquote":
                return [Span("“", style), *self._convert(last, style), Span("”", style)]
            case "ensuremath" | "num":
                return [formulas.inline(self._maths(last), style)]
            case "textsuperscript" | "textsubscript" as name:
                mark = "^" if name == "textsuperscript" else "_"
                return [formulas.inline(rf"{{}}{mark}{{\text{{{source_of(last)}}}}}", style)]
        symbol = self._symbols.text(node)
        return None if symbol is None else [_text(symbol, style)]

    def _footnote(self, content: list[Node]) -> Span:
        text = indent(write_blocks(self._convert(content, Style())), "    ").lstrip(" ")
        mark = f"[^{len(self._footnotes) + 1}]"
        self._footnotes.append(f"{mark}: {text}")
        return Span(mark, is_markdown=True)


def _text(text: str, style: Style) -> Span:
    return typed(text, style) if style.code else Span(text, style)


def _code_block(code: str) -> Block:
    code = code.removesuffix("\n").expandtabs(4)
    lines = [(typed(line or " ", Style()), NEW_LINE) for line in code.split("\n")]
    return Block(fenced(code), tuple(piece for line in lines for piece in line))


def _address(nodes: list[Node]) -> str:
    return re.sub(r"\\(?=[#$%&_~])|[{}\s]", "", source_of(nodes))


def _link(address: list[Node], words: list[Piece], style: Style) -> Span:
    target = quote(_address(address), safe="%/:?#@!&+,;=")
    # A link has a colour and a line of its own, and Markdown allows no span inside one.
    plain = [replace(span, style=span.style.in_font()) for span in flattened(words)]
    return Span(f"[{write_line(plain)}]({target})", style, is_markdown=True)
