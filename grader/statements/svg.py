"""Writes an SVG image anew, with nothing in it that could run.

A page's `img` runs no script anyway, but a reader may open the image by itself.
"""

import re
from xml.etree.ElementTree import Element, ParseError, fromstring, tostring

from grader.model import Blob
from grader.statements.sources import ROOM_FOR_IMAGES, UnusableFile, read_bytes

_NAMESPACE = "http://www.w3.org/2000/svg"
_ACTIVE = {"script", "iframe", "frame", "object", "embed", "meta"}


def harmless_svg(file: Blob) -> bytes:
    """Comments go too. Raises UnusableFile if it is not a whole SVG image."""
    try:
        root = fromstring(read_bytes(file, ROOM_FOR_IMAGES))
        if root.tag not in ("svg", f"{{{_NAMESPACE}}}svg"):
            raise UnusableFile("it is not an SVG image")
        for element in root.iter():
            _disarm(element)
        root.attrib = {"xmlns": _NAMESPACE, **root.attrib}
        return tostring(root, encoding="unicode").encode()
    except (ParseError, ValueError, LookupError, RecursionError) as error:
        raise UnusableFile("it is damaged, or not an SVG image") from error


def _disarm(element: Element) -> None:
    element.tag = element.tag.removeprefix(f"{{{_NAMESPACE}}}")  # or each would get a prefix
    element[:] = [child for child in element if _local(child.tag) not in _ACTIVE]
    element.attrib = {
        name: value
        for name, value in element.attrib.items()
        if not _local(name).startswith("on")
        and "javascript:" not in re.sub(r"\s", "", value.lower())
    }


def _local(name: str) -> str:
    return name.rpartition("}")[2].lower()
