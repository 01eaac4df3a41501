"""Says what each of LaTeX's commands and environments becomes."""

import re
from dataclasses import replace
from functools import partial
from textwrap import indent
from urllib.parse import quote

from pylatexenc import latexwalker

from grader.plugins.kattis.statements.images import Images
from grader.plugins.kattis.statements.latex import figures, fonts, formulas, structures
from grader.plugins.kattis.statements.latex.characters import Symbols, typeset
from grader.plugins.kattis.statements.latex.parsing import (
    SILENT,
    WRAPPERS,
    Node,
    argument,
    command,
    source_of,
)
from grader.plugins.kattis.statements.latex.pieces import (
    NEW_LINE,
    NEW_PARAGRAPH,
    Block,
    Piece,
    Span,
    Style,
    write_blocks,
    write_line,
)
from grader.plugins.kattis.statements.latex.tokens import CODE_BLOCK, INLINE_CODE, unpacked
from grader.plugins.kattis.statements.sources import notice
from grader.plugins.kattis.statements.syntax import fenced

_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_HEADINGS = {"section": 2, "subsection": 3, "subsubsection": 4, "paragraph": 4, "subparagraph": 4}
_PARAGRAPH_ENDS = ("par", "smallskip", "medskip", "bigskip", "newpage", "clearpage", "vfill")


class Converter:
    """Converts one statement. What it does not know gives way to its content."""

    def __init__(self, images: Images) -> None:
        self._images, self._symbols = images, Symbols()
        self._footnotes: list[str] = []

    def markdown(self, nodes: list[Node]) -> str:
        return "\n\n".join([write_blocks(self._convert(nodes, Style())), *self._footnotes])

    def _convert(self, nodes: list[Node], style: Style) -> list[Piece]:
        pieces: list[Piece] = []
        for node, following in zip(nodes, [*nodes[1:], None], strict=False):
            if (name := command(node)) in fonts.SWITCHES:
                style = fonts.changed(style, fonts.SWITCHES[name])
            elif name is None:
                pieces += self._other(node, style)
            elif (known := self._command(node, style)) is not None:
                pieces += known
            elif content := argument(node):
                pieces += self._convert(content, style)
            elif not (isinstance(following, latexwalker.LatexGroupNode) and following.nodelist):
                # It may stand for something that matters, so the reader should know of it.
                pieces.append(Span(f"\\{name}{' ' if node.macro_post_space else ''}", style))
        return pieces

    def _other(self, node: Node, style: Style) -> list[Piece]:
        if isinstance(node, latexwalker.LatexCharsNode):
            pieces: list[Piece] = []
            for text in _BLANK_LINE.split(node.chars):
                pieces += [NEW_PARAGRAPH, Span(typeset(text, style.code), style)]
            return pieces[1:]
        if isinstance(node, latexwalker.LatexEnvironmentNode):
            return self._environment(node, style)
        if isinstance(node, latexwalker.LatexMathNode):
            tex = source_of(node.nodelist)
            if node.displaytype == "display":
                return [formulas.display(tex)]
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
                return structures.item_list(node, convert)
            case "tabular" | "tabularx" | "longtable":
                return [structures.table(node, convert)]
            case "quote" | "quotation" | "verse":
                return [structures.quote(convert(node.nodelist))]
            case "tikzpicture" | "picture" | "pspicture":
                return [Span(notice("A drawing that needs TeX is left out"), is_markdown=True)]
            case "math":
                return [formulas.inline(source_of(node.nodelist), style)]
            case _ if name in formulas.ENVIRONMENTS:
                return [formulas.display(source_of(node.nodelist), formulas.ENVIRONMENTS[name])]
        return [NEW_PARAGRAPH, *convert(node.nodelist), NEW_PARAGRAPH]

    def _command(self, node: Node, style: Style) -> list[Piece] | None:
        name, last = node.macroname, argument(node)
        if name in SILENT:
            return []
        if name in WRAPPERS:
            return self._convert(last, style)
        if name in fonts.COMMANDS:
            return self._convert(last, fonts.changed(style, fonts.COMMANDS[name]))
        if name in _HEADINGS:
            title = self._convert(last, Style())
            return [Block(f"{'#' * _HEADINGS[name]} {write_line(title)}", tuple(title))]
        if name in _PARAGRAPH_ENDS:
            return [NEW_PARAGRAPH]
        if name == INLINE_CODE:
            return [Span(unpacked(source_of(last)), replace(style, code=True))]
        if name == CODE_BLOCK:
            code = unpacked(source_of(last)).rstrip().lstrip("\n").expandtabs(4)
            return [Block(fenced(code), (Span(" ".join(code.split()), Style(code=True)),))]
        return self._single_command(node, last, style)

    def _single_command(self, node: Node, last: list[Node], style: Style) -> list[Piece] | None:
        match node.macroname:
            case "\\" | "newline" | "linebreak" | "item":
                return [NEW_LINE]
            case "includegraphics":
                return [figures.graphic(node, self._images)]
            case "illustration":
                return figures.illustration(node, self._convert(last, style), self._images)
            case "caption":
                return figures.captioned(self._convert(last, style))
            case "url":
                return [_link(last, [Span(_address(last))], style)]
            case "href":
                return [
                    _link(argument(node, 0), self._convert(last, Style(code=style.code)), style)
                ]
            case "footnote":
                return [self._footnote(last)]
            case "epigraph":
                words, author = self._convert(argument(node, 0), style), self._convert(last, style)
                return [structures.quote([*words, NEW_PARAGRAPH, Span("— "), *author])]
            case "enquote":
                return [Span("“", style), *self._convert(last, style), Span("”", style)]
            case "ensuremath" | "num":
                return [formulas.inline(source_of(last), style)]
            case "textsuperscript" | "textsubscript" as name:
                mark = "^" if name == "textsuperscript" else "_"
                return [formulas.inline(rf"{{}}{mark}{{\text{{{source_of(last)}}}}}", style)]
        symbol = self._symbols.text(node)
        return None if symbol is None else [Span(symbol, style)]

    def _footnote(self, content: list[Node]) -> Span:
        text = indent(write_blocks(self._convert(content, Style())), "    ").lstrip(" ")
        mark = f"[^{len(self._footnotes) + 1}]"
        self._footnotes.append(f"{mark}: {text}")
        return Span(mark, is_markdown=True)


def _address(nodes: list[Node]) -> str:
    return re.sub(r"\\(?=[#$%&_~])|[{}\s]", "", source_of(nodes))


def _link(address: list[Node], words: list[Piece], style: Style) -> Span:
    target = quote(_address(address), safe="%/:?#@!&+,;=")
    return Span(f"[{write_line(words)}]({target})", style, is_markdown=True)
