"""Replaces the images that Markdown takes from files, drops its comments, and leaves all else."""

import re
from collections.abc import Callable

from grader.statements.image_links import IMAGE, ImageLink, html_link, markdown_link
from grader.statements.images import left_out
from grader.statements.outline import Outline, in_prose
from grader.statements.sources import is_image_name

_START = re.compile(r"\\.|(!\[|<!--|<(?:img|p|div|center)\b)", re.IGNORECASE)
_TAG = r"""<img\s(?:[^<>"']|"[^"<]*+"|'[^'<]*+')*+>"""
_PIECE = re.compile(
    rf"""
      (?P<comment> <!-- .*? (?:-->|\Z) )
    | {IMAGE}
    | {_TAG}
    | <(?P<wrapper>p|div|center) (?:\s[^<>]*+)?> \s*+ (?:{_TAG}\s*+)++ </(?P=wrapper)>
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


def with_images_replaced(source: str, replacement: Callable[[list[ImageLink], str], str]) -> str:
    """`replacement` gets the images of a piece, and that piece as it was written.

    A piece is one image, or an element that only centres some, whose tags would show as text.
    """
    references = Outline(source).references
    starts = [match.start() for match in _START.finditer(source) if match[1]]
    parts, done = [], 0
    for start in in_prose(source, starts):
        if start < done or not (piece := _PIECE.match(source, start)):
            continue
        if piece["comment"]:
            text = "" if piece[0].endswith("-->") else piece[0]
        elif not (links := _links(piece, references)):
            continue
        elif is_image_name(links[0].path):
            text = replacement(links, piece[0])
        else:
            text = left_out(links[0].path, "it is not a PNG, JPEG, GIF, WebP or SVG file")
        parts += [source[done:start], text]
        done = piece.end()
    return "".join(parts) + source[done:]


def _links(piece: re.Match[str], references: dict[str, str]) -> list[ImageLink]:
    if piece["description"] is not None:
        link = markdown_link(piece, references)
        return [link] if link and link.is_local else []
    links = [html_link(tag) for tag in re.findall(_TAG, piece[0], re.IGNORECASE)]
    # Any other tag is likelier an example, in a statement about HTML.
    return links if all(link.is_local and is_image_name(link.path) for link in links) else []
