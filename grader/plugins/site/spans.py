"""Gives a statement's spans, cells and labelled items their HTML attributes."""

from itertools import pairwise

from markdown_it.token import Token

from grader.plugins.site.tints import PAPER, tint

_CLASSES = {"underline": "underlined", "box": "boxed", "label": "item-label"}


def style_spans(tokens: list[Token]) -> None:
    """Each token within a line is also told what is `behind` it, in its `meta`."""
    paper = ""
    _mark_papers(tokens)
    for before, token in pairwise([Token("", "", 0), *tokens]):
        if token.tag == "table":
            paper = PAPER if token.attrs else ""
        elif token.type in ("th_open", "td_open"):
            _style_cell(token)
        elif token.type in ("th_close", "td_close"):
            token.hidden = before.hidden
        elif token.meta.get("labelled"):
            token.attrs["class"] = "labelled"
        elif token.children is not None:
            token.hidden = before.hidden
            _style_line(token.children, before.meta.get("fill", paper))


def _mark_papers(tokens: list[Token]) -> None:
    """A table with a filled cell is white on a dark page too, or its blank cells would be black."""
    for token in tokens:
        if token.type == "table_open":
            table = token
        elif "fill" in token.meta:
            table.attrs["class"] = "paper"


def _style_cell(cell: Token) -> None:
    cell.hidden = "covered" in cell.meta
    styles = [cell.attrs.pop("style", "")]
    for name in ("colspan", "rowspan"):
        if cell.meta.get(name, 1) > 1:
            cell.attrs[name] = cell.meta[name]
    if "colspan" in cell.attrs:
        styles = ["text-align:center"]
    cell.attrs |= tint("", cell.meta.get("fill", ""), "")
    if style := "; ".join(str(each) for each in [*styles, cell.attrs.get("style")] if each):
        cell.attrs["style"] = style


def _style_line(tokens: list[Token], background: str) -> None:
    behind = [background]
    for token in tokens:
        token.meta["behind"] = behind[-1]
        if token.type == "span_close":
            behind.pop()
        elif token.type == "span_open":
            own = token.meta.get("background", "")
            token.attrs |= tint(token.meta.get("color", ""), own, behind[-1])
            for name in filter(token.meta.__contains__, _CLASSES):
                token.attrJoin("class", _CLASSES[name])
            behind.append(own or behind[-1])
