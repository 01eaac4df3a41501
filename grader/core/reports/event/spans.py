"""Reads what Markdown has no marks for, in Pandoc's way: `[text]{.underline color=#ff0000}`.

A span that fills a table's cell may merge or fill that cell, and one that opens an item may be
its label. Only the attributes here are known, so a pattern such as `[a-z]{3}` stays text.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_ATTRIBUTE = (
    r"\.(?:underline|box|label|break)|(?:color|background|fill)=#[0-9a-f]{6}"
    r"|(?:colspan|rowspan)=[1-9][0-9]?"
)
_ATTRIBUTES = re.compile(rf"\]\{{((?:{_ATTRIBUTE})(?: (?:{_ATTRIBUTE})){{0,5}})\}}")
_OF_A_CELL = {"colspan", "rowspan", "fill"}


def spans_plugin(parser: MarkdownIt) -> None:
    """Its tokens are `span_open` and `span_close`, and the attributes are in `meta`.

    A cell takes over those that are about it, and one that another is merged over has `covered`,
    which says where that other is. An item with a label has `labelled`.
    """
    parser.inline.ruler.before("link", "span", _span)
    parser.core.ruler.push("cells", _cells)
    parser.core.ruler.push("labels", _labels)


def _span(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "[":
        return False
    end = state.md.helpers.parseLinkLabel(state, state.pos)
    if end < 0 or not (match := _ATTRIBUTES.match(state.src, end, state.posMax)):
        return False
    if match[1] == ".break" and end > state.pos + 1:
        return False
    if not silent and match[1] == ".break":
        state.push("hardbreak", "br", 0)
    elif not silent:
        pairs = (each.lstrip(".").partition("=") for each in match[1].split())
        state.push("span_open", "span", 1).meta = {name: value for name, _, value in pairs}
        outer_end, state.pos, state.posMax = state.posMax, state.pos + 1, end
        state.md.inline.tokenize(state)
        state.posMax = outer_end
        state.push("span_close", "span", -1)
    state.pos = match.end()
    return True


def _labels(state: StateCore) -> None:
    for item, inline in zip(state.tokens, state.tokens[2:], strict=False):
        if item.type == "list_item_open" and inline.children and "label" in inline.children[0].meta:
            item.meta["labelled"] = True


def _cells(state: StateCore) -> None:
    for rows in _parts_of_tables(state.tokens):
        for number, row in enumerate(rows):
            for place, (cell, inline) in enumerate(row):
                spans = inline.children or []
                if spans and set(spans[0].meta) & _OF_A_CELL and spans[-1].type == "span_close":
                    for name in _OF_A_CELL & set(spans[0].meta):
                        cell.meta[name] = spans[0].meta.pop(name)
                    _merge(rows, number, place)


def _parts_of_tables(tokens: list[Token]) -> Iterator[list[list[tuple[Token, Token]]]]:
    """The rows of each head and each body. A cell is its opening token and its content."""
    rows: list[list[tuple[Token, Token]]] = []
    for token, following in pairwise(tokens):
        if token.type == "tr_open":
            rows.append([])
        elif token.type in ("th_open", "td_open"):
            rows[-1].append((token, following))
        elif token.type in ("thead_close", "tbody_close"):
            yield rows
            rows = []


def _merge(rows: list[list[tuple[Token, Token]]], top: int, left: int) -> None:
    """Only empty cells are covered, so that no text is ever hidden."""
    cell = rows[top][left][0]
    across, down = (int(cell.meta.pop(name, 1)) for name in ("colspan", "rowspan"))
    area = [row[left : left + across] for row in rows[top : top + down]]
    _, *others = (each for row in area for each in row)
    if not others or any(inline.content or other.meta for other, inline in others):
        return
    cell.meta |= {"colspan": len(area[0]), "rowspan": len(area)}
    for number, (other, _) in enumerate(others, 1):
        other.meta["covered"] = "left" if number < len(area[0]) else "above"
