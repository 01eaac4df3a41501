"""Changes some keys of a YAML file that a person wrote, and leaves every other byte as it is.

The text must be empty or a mapping, as `parse_yaml` has shown. Keys are those at the top level, in
whatever letter case they have. No comment is lost, even from within what is replaced. A key whose
value has an anchor or an alias in it is not changed, since other keys hang on it.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import yaml

from grader.errors import GradeError
from grader.files.yaml_writer import on_one_line


def with_keys(text: str, changes: Mapping[str, object]) -> str:
    """None removes a key."""
    for key, value in changes.items():
        text = _with_key(text, key, value)
    return text


def with_item(text: str, key: str, item: Mapping[str, object] | None, place: int | None) -> str:
    """Put an item at this place in a key's list, or with no place at its end. None removes it."""
    root, written = _root(text), f"{{{on_one_line(item or {})}}}"
    name, node = _pair(text, root, key) or (None, None)
    if not (isinstance(node, yaml.SequenceNode) and node.value):
        if root and root.flow_style:
            return _with_key(text, key, [item])
        indent = " " * (root.start_mark.column if root else 0)
        lines = f"{indent}{key}:\n{indent}  - {written}"
        return _with_last_line(_with_key(text, key, None) if name else text, lines)
    if item is None and len(node.value) == 1:
        return _with_key(text, key, None)
    if place is not None:
        start, end = node.value[place].start_mark.index, _end_of(node.value[place], text)
        if item is not None:
            return _replaced(text, start, end, written)
        if node.flow_style:
            return _without_in_flow(text, start, end)
        return _without_lines(text, _dash_before(text, start), end)
    end = _end_of(node.value[-1], text)
    if node.flow_style:
        return f"{text[:end]}, {written}{text[end:]}"
    dash = _dash_before(text, node.value[0].start_mark.index)
    indent = text[_line_start(text, dash) : dash]
    return _with_line(text, text.find("\n", end) + 1 or len(text), f"{indent}- {written}")


def _with_key(text: str, key: str, value: object) -> str:
    root, line = _root(text), on_one_line({key: value})
    if root and (pair := _pair(text, root, key)):
        start, end = pair[0].start_mark.index, _end_of(pair[1], text)
        if value is not None:
            return _replaced(text, start, end, line)
        return (_without_in_flow if root.flow_style else _without_lines)(text, start, end)
    if value is None:
        return text
    if root and root.flow_style:
        inside = root.start_mark.index + 1
        return f"{text[:inside]}{line}, {text[inside:]}"
    return _with_last_line(text, " " * (root.start_mark.column if root else 0) + line)


def _root(text: str) -> yaml.MappingNode | None:
    root = yaml.compose(_without_tabs(text), yaml.SafeLoader)
    return root if isinstance(root, yaml.MappingNode) else None


def _without_tabs(text: str) -> str:
    """PyYAML's own scanner refuses one between two words, where the reader's takes it."""
    return text.replace("\t", " ")


def _pair(text: str, root: yaml.MappingNode | None, key: str) -> tuple[yaml.Node, yaml.Node] | None:
    """Raises GradeError if its value has an anchor or an alias."""
    pairs = root.value if root else []
    for place, pair in enumerate(pairs):
        if pair[0].value.lower() == key:
            end = pairs[place + 1][0].start_mark.index if pairs[place + 1 :] else len(text)
            for token in _tokens(text, pair[0].start_mark.index, end, "[&*]"):
                if token.id in ("<anchor>", "<alias>"):
                    raise GradeError(
                        f"{key} has a YAML anchor or alias, so it must be edited by hand"
                    )
            return pair[0], pair[1]
    return None


def _tokens(text: str, start: int, end: int, sign: str) -> list[Any]:
    """Those in a stretch, if it has the sign in it at all. Scanning is slow."""
    found: Iterable[Any] = (
        yaml.scan(_without_tabs(text)) if re.search(sign, text[start:end]) else ()
    )
    return [token for token in found if start <= token.start_mark.index < end]


def _replaced(text: str, start: int, end: int, new: str) -> str:
    """The comments in that stretch move to lines of their own, above it."""
    line = _line_start(text, start)
    indent = " " * (len(text[line:start]) - len(text[line:start].lstrip(" ")))
    above = "".join(f"{indent}{each}\n" for each in _comments(text, start, end))
    return text[:line] + above + text[line:start] + new + text[end:]


def _without_lines(text: str, start: int, end: int) -> str:
    line = _line_start(text, start)
    rest, _, after = text[end:].partition("\n")
    comments = [*_comments(text, start, end), *filter(None, [rest.strip()])]
    return text[:line] + "".join(f"{text[line:start]}{each}\n" for each in comments) + after


def _without_in_flow(text: str, start: int, end: int) -> str:
    """The comma after it goes too. YAML allows the one that may then be left at the end."""
    comma = re.match(r"(\s|#.*)*+, *", text[end:])
    return _replaced(text, start, end + (comma.end() if comma else 0), "")


def _comments(text: str, start: int, end: int) -> list[str]:
    """A # within a scalar starts none."""
    bare, place = "", start
    for token in _tokens(text, start, end, "#"):
        if token.id == "<scalar>":
            bare, place = bare + text[place : token.start_mark.index], token.end_mark.index
    return re.findall("#.*", bare + text[place:end])


def _with_last_line(text: str, line: str) -> str:
    root = _root(text)
    return _with_line(text, root.end_mark.index if root else len(text), line)


def _with_line(text: str, place: int, line: str) -> str:
    before = text[:place].removesuffix("\n") + "\n" if place else ""
    return f"{before}{line}\n{text[place:]}"


def _line_start(text: str, place: int) -> int:
    return text.rfind("\n", 0, place) + 1


def _dash_before(text: str, item: int) -> int:
    return [dash.end() - 1 for dash in re.finditer("(?m)^ *-", text[:item])][-1]


def _end_of(node: yaml.Node, text: str) -> int:
    """Of its last character. A block's own mark lies beyond the comments that follow it."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return len(text[: node.end_mark.index].rstrip("\n"))
