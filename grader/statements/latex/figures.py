"""Places images and their captions."""

import re

from grader.statements.images import Images
from grader.statements.latex.notices import Unfollowed
from grader.statements.latex.parsing import Node, argument, source_of
from grader.statements.latex.pieces import (
    NEW_LINE,
    NEW_PARAGRAPH,
    Piece,
    Span,
    Style,
    flattened,
)

EMS_IN_A_LINE = 45

_LENGTH = re.compile(r"\s*\{?([0-9]{0,4}\.?[0-9]{0,9})\s*\\?([a-z]+)")
_FRACTION = re.compile(r"[0-9]{0,4}\.?[0-9]{1,9}")
# How many of each unit make the width of a page's text.
_PAGE = {"cm": 16, "mm": 160, "in": 6.3, "pt": 455, "px": 455, "em": EMS_IN_A_LINE, "ex": 105}
_OF_THE_BOX = ("textwidth", "linewidth", "columnwidth", "hsize")
_ALTERS_AN_IMAGE = re.compile(r"\b(angle|trim|viewport|page)\s*=")
_THINNEST_BLOCK = 3 / _PAGE["pt"]


def share(length: str, room: float) -> float | None:
    """A length as a fraction of the page's width, in a box that has `room` of that width."""
    if not (given := _LENGTH.match(length)):
        return None
    number = float(given[1].rstrip(".") or 1)
    if given[2] in _OF_THE_BOX:
        return number * room
    return number / _PAGE[given[2]] if given[2] in _PAGE else None


def graphic(node: Node, style: Style, images: Images, unfollowed: Unfollowed) -> Span:
    r"""An `\includegraphics`. Of its options, only the width is followed."""
    options = source_of(argument(node, 1))
    for option in _ALTERS_AN_IMAGE.findall(options):
        unfollowed.add(rf"\includegraphics[{option}]")
    given = re.search(r"\bwidth\s*=(.*)", options)
    width = share(given[1], style.room or 1) if given else None
    if style.room and style.room < 1:
        width = width or style.room
    place = "beside" if style.room else ""
    return Span(images.markdown(_file_name(argument(node)), "", width, place), is_markdown=True)


def illustration(node: Node, caption: list[Piece], images: Images) -> list[Piece]:
    given = _FRACTION.search(source_of(argument(node, 1)))
    width = float(given[0]) if given else None
    image = images.markdown(_file_name(argument(node, 2)), width=width, place="aside")
    return [NEW_PARAGRAPH, Span(image, is_markdown=True), *captioned(caption)]


def captioned(caption: list[Piece]) -> list[Piece]:
    """A caption is a further line of its image's paragraph, so that the two stay together."""
    return [NEW_LINE, *flattened(caption), NEW_PARAGRAPH]


def rule(node: Node) -> str:
    r"""A `\rule` is a strut, a line to write on, or a block such as a legend's."""
    width, height = (share(source_of(argument(node, index)), 1) for index in (1, 2))
    if not (width and height):
        return ""
    return "■" if height >= _THINNEST_BLOCK else "____"


def _file_name(nodes: list[Node]) -> str:
    return re.sub(r'[{}"]|\\(?=_)', "", source_of(nodes))
