"""Says what kind of block a place in a Markdown source is in."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from grader.statements.syntax import EMBEDDED

_NUMBERED = re.compile("\ue000([0-9]{1,9})\ue001")
_MARKERS = re.compile(r"(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?=[ \t]))){0,20}[ \t]{0,80}")


class Outline:
    def __init__(self, source: str) -> None:
        self._source = source
        self._starts = [0, *(match.end() for match in re.finditer("\n", source)), len(source) + 1]
        self._code: set[int] = set()
        self._single: set[int] = set()
        found: dict[str, Any] = {}
        for token in _blocks(source, found):
            if token.map and token.type in ("fence", "code_block"):
                self._code.update(range(*token.map))
            elif token.map and token.type in ("table_open", "heading_open"):
                self._single.update(range(*token.map))
        self.references: dict[str, str] = {
            label: link["href"] for label, link in found.get("references", {}).items()
        }

    def end_of_code(self, position: int) -> int | None:
        """Where the line ends, if it is in a block of code."""
        line = self._line(position)
        return self._starts[line + 1] - 1 if line in self._code else None

    def must_stay_one_line(self, position: int) -> bool:
        return self._line(position) in self._single

    def opens_line(self, position: int) -> bool:
        return self._markers(position).end() == position

    def indent(self, position: int) -> str:
        """What a further line must start with, to be in the same lists and quotes."""
        return re.sub(r"[^>\t]", " ", self._markers(position)[0])

    def _markers(self, position: int) -> re.Match[str]:
        markers = _MARKERS.match(self._source, self._starts[self._line(position)])
        assert markers
        return markers

    def _line(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1


def without_titles(source: str) -> str:
    """Lowers each top-level heading, since the site takes an opening one for the title."""
    lines = source.split("\n")
    for token in _blocks(source, {}):
        if token.map and token.type == "heading_open" and token.tag == "h1":
            last = token.map[1] - 1
            if token.markup == "#":
                lines[last] = lines[last].replace("#", "##", 1)
            else:
                lines[last] = re.sub("=+", "---", lines[last])
    return "\n".join(lines)


def in_prose(source: str, positions: Sequence[int]) -> list[int]:
    """Those of the rising positions that are in running text, and not in code or an address.

    The parser tells no positions within a line, so each is written into the source for it.
    """
    numbered = "".join(
        f"\ue000{start}\ue001{source[start:end]}"
        for start, end in pairwise([*positions, len(source)])
    )
    lead = source[: positions[0]] if positions else ""
    tokens = _parser().parse(EMBEDDED.sub("data:", lead + numbered))
    inlines = (child for token in tokens for child in token.children or ())
    texts = "".join(each.content for each in inlines if each.type == "text")
    return sorted({*map(int, _NUMBERED.findall(texts))} & {*positions})


def _blocks(source: str, found: dict[str, Any]) -> list[Token]:
    return _parser().disable("inline").parse(source, found)


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    return parser.use(footnote_plugin, inline=False, move_to_end=False)
