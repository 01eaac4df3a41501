"""Lays out a table, with its blank rows, its merged cells and their colours."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from pylatexenc.latexwalker import LatexCharsNode, LatexGroupNode, LatexSpecialsNode

from grader.statements.latex.notices import Unfollowed
from grader.statements.latex.parsing import (
    MATHS_COLUMN,
    Node,
    argument,
    command,
    source_of,
)
from grader.statements.latex.pieces import (
    NEW_LINE,
    SPACE,
    Block,
    Piece,
    Span,
    flattened,
    write_cell,
)
from grader.statements.syntax import attributed

_MOST_COLUMNS = 60
_MOST_ITEMS = 600  # letters, signs and groups in the columns' specification
# This keeps a table below the 65,536 missing cells at which a Markdown parser drops its last rows.
_WORK_OF_A_CELL = 16
_RULES = ("hline", "midrule")
_NO_MATHS = (*_RULES, "toprule", "bottomrule", "cline", "cellcolor", "rowcolor")
_ALIGNMENTS = {"c": ":-:", "r": "--:"}


@dataclass(frozen=True)
class Setting(Span):
    """What a command says of the cell or the row that it is in. It has no text."""

    name: str = ""
    value: str = ""


@dataclass
class _Column:
    letter: str = "l"
    before: list[Node] = field(default_factory=list)
    after: list[Node] = field(default_factory=list)


@dataclass
class _Cell:
    pieces: list[Piece] = field(default_factory=list)
    settings: dict[str, str] = field(default_factory=dict)

    def span(self, name: str) -> int:
        count = re.match(r"\s*(-?[0-9]{1,2})", self.settings.get(name, ""))
        return int(count[1]) if count else 1

    @property
    def is_blank(self) -> bool:
        return not any(span.text.strip() for span in flattened(self.pieces))


class Tables:
    def __init__(
        self,
        convert: Callable[[list[Node]], list[Piece]],
        formula: Callable[[str], Span],
        spend: Callable[[int], None],
        unfollowed: Unfollowed,
    ) -> None:
        self._convert, self._formula, self._unfollowed = convert, formula, unfollowed
        self._spend = spend

    def table(self, node: Node) -> Block:
        columns = _columns(argument(node))
        lines = _split(node.nodelist, lambda each: command(each) in ("\\", "tabularnewline"))
        rows = []
        for line, following in zip(lines, [*lines[1:], None], strict=True):
            row = self._row(line if line is lines[0] else line[1:], columns)
            # What follows the last \\ is no row, and nor is a line that only takes space back.
            is_spacing = not following or source_of(argument(following[0])).startswith("-")
            if not (is_spacing and len(row) == 1 and row[0].is_blank):
                rows.append(row)
        if not rows:
            return Block("")
        if (width := max(map(len, rows))) > _MOST_COLUMNS:
            self._unfollowed.add(f"a table of more than {_MOST_COLUMNS} columns")
        self._spend(_WORK_OF_A_CELL * width * len(rows))
        _merge_down(rows)
        is_ruled = len(lines) > 1 and any(command(each) in _RULES for each in lines[1])
        markdown = _written(rows, columns, min(width, _MOST_COLUMNS), is_ruled)
        return Block(markdown, tuple(_as_lines(rows)))

    def _row(self, line: list[Node], columns: list[_Column]) -> list[_Cell]:
        row: list[_Cell] = []
        for number, nodes in enumerate(_split(line, lambda at: isinstance(at, LatexSpecialsNode))):
            is_own = len(row) >= len(columns) or "multicolumn" in map(command, nodes)
            column = _Column() if is_own else columns[len(row)]
            cell = self._cell(nodes[1:] if number else nodes, column)
            row += [cell, *(_Cell() for _ in range(1, cell.span("multicolumn")))]
            if colour := row[0].settings.get("rowcolor", cell.settings.get("columncolor")):
                cell.settings.setdefault("cellcolor", colour)
        return row

    def _cell(self, nodes: list[Node], column: _Column) -> _Cell:
        if MATHS_COLUMN in map(command, column.before):
            tex = source_of([node for node in nodes if command(node) not in _NO_MATHS])
            others = [node for node in nodes if command(node) in _NO_MATHS]
            pieces = self._convert([*column.before, *others])
            pieces.append(self._formula(tex))
        else:
            pieces = self._convert([*column.before, *nodes, *column.after])
        settings = {each.name: each.value for each in pieces if isinstance(each, Setting)}
        return _Cell([each for each in pieces if not isinstance(each, Setting)], settings)


def _merge_down(rows: list[list[_Cell]]) -> None:
    r"""A `\multirow` of a negative count is typed in its last row, and moves to its first."""
    for number, row in enumerate(rows):
        for place, cell in enumerate(row):
            count = cell.span("multirow")
            first = max(0, number + count + 1) if count < 0 else number
            others = [each for each in rows[first : first + abs(count)] if each is not row]
            for other in others:
                other += (_Cell() for _ in range(len(other), min(place + 1, _MOST_COLUMNS)))
            covered = [each for other in others for each in other[place : place + 1]]
            if covered and len(covered) == len(others) and all(each.is_blank for each in covered):
                for other in (row, *others):
                    other[place] = _Cell()
                rows[first][place] = cell
                cell.settings["multirow"] = str(len(others) + 1)
            else:
                cell.settings.pop("multirow", None)


def _written(rows: list[list[_Cell]], columns: list[_Column], width: int, is_ruled: bool) -> str:
    texts = [list(map(_cell_text, row)) for row in rows]
    head = texts.pop(0) if texts[1:] and _is_header(rows[0], is_ruled) else []
    head += [""] * (width - len(head))
    rule = [_ALIGNMENTS.get(column.letter, "---") for column in columns] + ["---"] * width
    return "\n".join(_line(row, width) for row in (head, rule[:width], *texts))


def _cell_text(cell: _Cell) -> str:
    spans = {"colspan": cell.span("multicolumn"), "rowspan": cell.span("multirow")}
    attributes = [f"{name}={count}" for name, count in spans.items() if count > 1]
    if colour := cell.settings.get("cellcolor"):
        attributes.append(f"fill={colour}")
    text = write_cell(cell.pieces)
    return (attributed(text, attributes) if attributes else text).replace("|", r"\|")


def _line(cells: list[str], width: int) -> str:
    if len(cells) > width:
        cells = [*cells[: width - 1], " ".join(cells[width - 1 :])]
    return f"| {' | '.join(cells)} |"


def _as_lines(rows: list[list[_Cell]]) -> Iterator[Piece]:
    for row in rows:
        for cell in row:
            yield from (*cell.pieces, SPACE) if cell is row[-1] else (*cell.pieces, Span(" | "))
        yield NEW_LINE


def _is_header(row: list[_Cell], is_ruled: bool) -> bool:
    """It is in bold, or has words and a rule below. A grid of numbers has no header."""
    spans = [span for cell in row for span in flattened(cell.pieces) if span.text.strip()]
    if not spans or any(cell.span("multirow") > 1 for cell in row):  # a header is one row high
        return False
    has_words = any(re.search(r"[^\W\d]{2}", span.text) and not span.style.code for span in spans)
    return all(span.style.bold for span in spans) or (is_ruled and has_words)


def _columns(specification: list[Node]) -> list[_Column]:
    r"""The columns of a specification such as `|l|*{2}{c}|>{\bfseries}p{3cm}|`."""
    columns: list[_Column] = []
    before: list[Node] = []
    sign = ""
    for item in islice(_unrolled(specification), _MOST_ITEMS):
        if isinstance(item, str):
            sign = item
            if item.isalpha():
                columns.append(_Column(item, before))
                before = []
        elif sign == ">":
            before += item
        elif sign in ("<", "@", "!") and columns:
            columns[-1].after += item
    return columns


def _unrolled(specification: list[Node]) -> Iterator[str | list[Node]]:
    """Each character, and the content of each group, with every `*{n}{...}` repeated."""
    items: Iterator[str | list[Node]] = chain.from_iterable(map(_items, specification))
    for item in items:
        if item != "*":
            yield item
            continue
        times, repeated = next(items, ""), next(items, "")
        count = re.search("[0-9]{1,2}", times if isinstance(times, str) else source_of(times))
        once = [repeated] if isinstance(repeated, str) else _unrolled(repeated)
        yield from list(islice(once, _MOST_ITEMS)) * (int(count[0]) if count else 1)


def _items(node: Node) -> list[str | list[Node]]:
    if isinstance(node, LatexGroupNode):
        return [node.nodelist]
    if isinstance(node, LatexCharsNode):
        return list(re.sub(r"\[[^\[\]]*\]|\s", "", node.chars))
    return []


def _split(nodes: list[Node], starts_part: Callable[[Node], bool]) -> list[list[Node]]:
    """Every part but the first opens with the node that starts it."""
    parts: list[list[Node]] = [[]]
    for node in nodes:
        if starts_part(node):
            parts.append([])
        parts[-1].append(node)
    return parts
