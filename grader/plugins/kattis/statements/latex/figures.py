"""Places images and their captions."""

import re

from grader.plugins.kattis.statements.images import Images
from grader.plugins.kattis.statements.latex.parsing import Node, argument, source_of
from grader.plugins.kattis.statements.latex.pieces import (
    NEW_LINE,
    NEW_PARAGRAPH,
    Piece,
    Span,
    flattened,
)

_WIDTH = re.compile(r"\bwidth\s*=\s*\{?([0-9]{0,4}\.?[0-9]{0,9})\s*\\?([a-z]+)")
_FRACTION = re.compile(r"[0-9]{0,4}\.?[0-9]{1,9}")
# How many of each unit make the width of a page's text.
_PAGE = {"cm": 16, "mm": 160, "in": 6.3, "pt": 455, "px": 455, "em": 45}
_PAGE |= dict.fromkeys(("textwidth", "linewidth", "columnwidth", "hsize"), 1)


def graphic(node: Node, images: Images) -> Span:
    r"""An `\includegraphics`. Of its options, only the width is followed."""
    width = None
    if (given := _WIDTH.search(source_of(argument(node, 1)))) and given[2] in _PAGE:
        width = float(given[1].rstrip(".") or 1) / _PAGE[given[2]]
    markdown = images.markdown(_file_name(argument(node)), width=width)
    return Span(markdown, is_markdown=True)


def illustration(node: Node, caption: list[Piece], images: Images) -> list[Piece]:
    given = _FRACTION.search(source_of(argument(node, 1)))
    width = float(given[0]) if given else None
    image = images.markdown(_file_name(argument(node, 2)), width=width, aside=True)
    return [NEW_PARAGRAPH, Span(image, is_markdown=True), *captioned(caption)]


def captioned(caption: list[Piece]) -> list[Piece]:
    """A caption is a further line of its image's paragraph, so that the two stay together."""
    return [NEW_LINE, *flattened(caption), NEW_PARAGRAPH]


def _file_name(nodes: list[Node]) -> str:
    return re.sub(r'[{}"]|\\(?=_)', "", source_of(nodes))
