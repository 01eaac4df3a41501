"""Parses YAML into values that know their lines, refusing what YAML would silently misread."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

import yaml
from msgspec.structs import replace

from grader.errors import GradeError
from grader.files.reading import MAX_YAML, read_text, shown
from grader.files.yaml_values import QUOTE_IT, RETYPE_SPACE, YamlValue

MAX_DEPTH = 20
MAX_ITEMS = 200_000  # in one list or mapping
MAX_VALUES = 3_000_000
MAX_ALIAS_EXPANSION = 4 * MAX_YAML  # characters that aliases may stand for, in all
_NULLS = ("null", "Null", "NULL", "~")
_NODE_WEIGHT = 256  # so that many small values count too


def read_yaml(path: Path, *, follow: bool = True) -> YamlValue:
    return parse_yaml(read_text(path, MAX_YAML, follow=follow), shown(path))


def parse_yaml(text: str, file: str) -> YamlValue:
    if control := re.search("[\0-\b\v\f\x0e-\x1f\x7f-\x9f\ufffe\uffff]", text):
        line = text.count("\n", 0, control.start()) + 1
        cause = f'a control character; write it as "\\u{ord(control[0]):04x}", in double quotes'
        raise GradeError(f"{file}, line {line}: {cause}")
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    try:
        return _Composer(yaml.parse(text, loader), file).document()
    except yaml.MarkedYAMLError as error:
        raise GradeError(f"{file}, {_explain(error, text)}") from error
    except (yaml.YAMLError, ValueError) as error:
        raise GradeError(f"{file}: {' '.join(str(error).split())}") from error


def _explain(error: yaml.MarkedYAMLError, text: str) -> str:
    lines, problem = text.split("\n"), error.problem or ""
    unclosed = "quoted scalar" in (error.context or "") or "flow" in (error.context or "")
    mark = error.context_mark if unclosed else error.problem_mark
    line = min(mark.line, len(lines) - 1) if mark else 0
    for number, earlier in enumerate(lines[: line + 1], 1):
        if re.match(r"[ -]*([\w-]+:)?\xa0", earlier):
            return f"line {number}: {RETYPE_SPACE}"
    advice = "check the indentation, and put text with punctuation in quotes"
    if "\t" in lines[line]:
        advice = "indent with spaces, not tabs"
    elif lines[line].startswith("```"):
        advice = "remove the Markdown fence"
    elif "nesting" in problem:  # libyaml looks ahead, and may get there first
        advice = f"keep to the limit of {MAX_DEPTH} levels"
    elif "escape" in problem or "hex" in problem:
        advice = "put text with backslashes in single quotes"
    return f"line {line + 1}: {problem}; {advice}"


class _Composer:
    def __init__(self, events: Iterator[Any], file: str) -> None:
        self._events = events
        self._file = file
        self._anchors: dict[str, tuple[YamlValue, int]] = {}
        self._unused: dict[str, Any] = {}
        self._weight = 0
        self._expansion = 0
        self._values = 0

    def document(self) -> YamlValue:
        root = YamlValue(None, self._file, 1)
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                node = self._node(event, "the file", 0)
                if root.value is not None and node.value is not None:
                    self._fail(event, "a second document starts here; a file holds only one")
                root = root if node.value is None else node
        for name, event in self._unused.items():
            self._fail(event, f"YAML reads &{name} as an anchor, and nothing uses it; {QUOTE_IT}")
        return root

    def _node(self, event: Any, key: str, depth: int) -> YamlValue:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            return replace(self._alias(event), key=key, line=line)
        if depth > MAX_DEPTH:
            self._fail(event, f"nested deeper than the limit of {MAX_DEPTH} levels")
        self._values += 1
        if self._values > MAX_VALUES:
            self._fail(event, f"the file has more values than the limit of {MAX_VALUES:,}")
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            self._fail(event, f"YAML reads a leading ! as a tag; {QUOTE_IT}")
        node, before = YamlValue(None, self._file, line, key), self._weight
        self._weight += _NODE_WEIGHT
        if isinstance(event, yaml.ScalarEvent):
            node.value = event.value if event.value or event.style else None
            node.null = not event.style and not event.tag and event.value in _NULLS
            self._weight += len(event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            node.value = [
                self._node(item, f"this item of {key}", depth + 1) for item in self._children()
            ]
        else:
            node.value = self._mapping(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = node, self._weight - before
            if isinstance(event, yaml.ScalarEvent):
                self._unused[event.anchor] = event
        return node

    def _mapping(self, depth: int) -> dict[str, YamlValue]:
        pairs: dict[str, YamlValue] = {}
        merged: dict[str, YamlValue] = {}
        for event in self._children():
            key = self._node(event, "a key", depth)
            name = key.text()
            if name in pairs:
                key.fail(f"duplicate key {name!r}, first given on line {pairs[name].line}")
            node = self._node(next(self._events), name, depth)
            node.line = key.line
            if name == "<<":
                for base in node.value if isinstance(node.value, list) else [node]:
                    merged = {**base.mapping(), **merged}
            else:
                pairs[name] = node
        return merged | pairs

    def _children(self) -> Iterator[Any]:
        count = 0
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            count += 1
            if count > MAX_ITEMS:
                self._fail(event, f"a list or mapping passes the limit of {MAX_ITEMS:,} items")
            yield event

    def _alias(self, event: Any) -> YamlValue:
        if event.anchor not in self._anchors:
            self._fail(event, f"YAML reads *{event.anchor} as an alias of nothing; {QUOTE_IT}")
        self._unused.pop(event.anchor, None)
        node, weight = self._anchors[event.anchor]
        self._weight += weight
        self._expansion += weight
        if self._expansion > MAX_ALIAS_EXPANSION:
            self._fail(event, f"aliases expand past the limit of {MAX_ALIAS_EXPANSION >> 20} MiB")
        return node

    def _fail(self, event: Any, cause: str) -> NoReturn:
        raise GradeError(f"{self._file}, line {event.start_mark.line + 1}: {cause}")
