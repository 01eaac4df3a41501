"""Reads the ways in which Markdown names an image: inline, by reference, and by an `img` tag."""

import html
import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import unquote

from markdown_it.common.utils import normalizeReference, unescapeAll

from grader.statements.sources import IMAGE_SUFFIX
from grader.statements.syntax import escaped

# For a verbose pattern. CommonMark has no bare spaces in a path, but people write them.
IMAGE = rf"""
    !\[ (?P<description> (?:\\.|[^\\\[\]]|\[[^\[\]]*+\]){{0,1000}}+ ) \]
    (?: \( \s*+
        (?: <(?P<bracketed>[^<>\n]*+)>
          | (?P<path> (?:[^\s()]++|\([^\s()]*+\))++
                    | (?:[^\n()"]|\([^\n()]{{0,50}}+\)){{1,250}}? {IMAGE_SUFFIX} ) )
        (?: \s++ (?:"[^"]*+"|'[^']*+'|\([^()]*+\)) )? \s*+ \)
      | \[ (?P<label>[^\[\]]*+) \] )?
"""

_ATTRIBUTE = re.compile(r"""\s([\w-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++))""")
_WIDTH = re.compile(r"([0-9]{1,5})(?:(%)|px)?")
_PIXELS_OF_A_PAGE = 720


class ImageLink(NamedTuple):
    """The `description` is Markdown, and the `width` a fraction of the page's."""

    address: str
    description: str
    width: float | None = None

    @property
    def is_local(self) -> bool:
        return not re.match(r"//|[A-Za-z][\w+.-]++:", self.address)  # one letter is a drive

    @property
    def path(self) -> str:
        """Less an ending such as GitHub's `?raw=true`."""
        return unquote(re.sub(r"[?#][^./?#]*+\Z", "", self.address))


def markdown_link(match: re.Match[str], references: Mapping[str, str]) -> ImageLink | None:
    """Of a match of `IMAGE`, unless its label is not defined."""
    if written := match["bracketed"] or match["path"]:
        return ImageLink(unescapeAll(written), match["description"])
    address = references.get(normalizeReference(match["label"] or match["description"]))
    return ImageLink(address, match["description"]) if address else None


def html_link(tag: str) -> ImageLink:
    found = {name.lower(): html.unescape("".join(rest)) for name, *rest in _ATTRIBUTE.findall(tag)}
    description, width = escaped(" ".join(found.get("alt", "").split())), None
    if given := _WIDTH.fullmatch(found.get("width", "")):
        width = int(given[1]) / (100 if given[2] else _PIXELS_OF_A_PAGE)
    return ImageLink(found.get("src", ""), description, width)
