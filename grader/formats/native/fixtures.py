"""Reads `expected/<event>.yaml`."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from msgspec import Struct

from grader.errors import suggestion
from grader.files.reading import MAX_FIXTURE, find, label, read_text
from grader.files.yaml_parser import read_yaml
from grader.files.yaml_values import YamlValue, optional_text
from grader.model import Batch, Case, Mistake

MAX_GENERATED = 100_000
GENERATED_NAME = re.compile(r"(.+-)?generated-\d+")


class Fixtures(Struct, frozen=True):
    cases: tuple[Case, ...]
    lines: Mapping[str, int]
    public_data: Mapping[str, str]
    batches: tuple[Batch, ...]
    withheld: tuple[str, ...] | None
    recorded: tuple[Mistake, ...]


def read_fixtures(path: Path, points: Mapping[str, float], *, exact: bool) -> Fixtures:
    root = read_yaml(path)
    fields = root.fields("cases", "generate", "pack")
    batches = tuple(_batch(node, points) for node in _items(fields, "generate"))
    if sum(batch.count for batch in batches) > MAX_GENERATED:
        fields["generate"].fail(f"more generated cases than the limit of {MAX_GENERATED:,}")

    cases: list[Case] = []
    lines: dict[str, int] = {}
    public: dict[str, str] = {}
    for node in _items(fields, "cases"):
        files: dict[str, str] = {}
        case = _case(node, points, partial(_data, path.parent, exact, files))
        public |= {} if case.hidden else files
        if case.name in lines:
            node.fail(f"duplicate case name {case.name!r}, first given on line {lines[case.name]}")
        if batches and GENERATED_NAME.fullmatch(case.name):
            node.fail(f"names like {case.name!r} are kept for generated cases")
        lines[case.name] = node.line
        cases.append(case)

    if "pack" in fields:
        return Fixtures(tuple(cases), lines, public, (), *_pack(fields["pack"]))
    groups = {case.group for case in cases} | {batch.group for batch in batches}
    if not groups:
        fields.get("cases", root).fail("there are no cases, so nothing could be judged")
    for group in points:
        if group and group not in groups:
            fields.get("cases", root).fail(f"the group {group!r} is worth points but has no case")
    return Fixtures(tuple(cases), lines, public, batches, None, ())


def _items(fields: Mapping[str, YamlValue], key: str) -> list[YamlValue]:
    return fields[key].items() if key in fields else []


def _case(
    node: YamlValue,
    points: Mapping[str, float],
    data: Callable[[Mapping[str, YamlValue], str], str | None],
) -> Case:
    fields = node.fields(
        "group", "hidden", "input", "input-file", "expect", "expect-file", required=("name",)
    )
    return Case(
        name=fields["name"].name(),
        input=data(fields, "input") or "",
        expect=data(fields, "expect"),
        group=_group(node, fields, points),
        hidden="hidden" in fields and fields["hidden"].flag(),
    )


def _batch(node: YamlValue, points: Mapping[str, float]) -> Batch:
    fields = node.fields("group", required=("count",))
    return Batch(_group(node, fields, points), fields["count"].integer(1, MAX_GENERATED))


def _group(node: YamlValue, fields: Mapping[str, YamlValue], points: Mapping[str, float]) -> str:
    group = optional_text(fields, "group") or ""
    if "" in points or group in points:
        return group
    if not group:
        node.fail(f"points are per group, so this needs a group: {', '.join(points)}")
    return fields["group"].fail(f"the event has no group {group!r}; {suggestion(group, points)}")


def _data(
    folder: Path, exact: bool, used: dict[str, str], fields: Mapping[str, YamlValue], key: str
) -> str | None:
    """A case's input or answer. A file that it comes from is added to `used`."""
    node = fields.get(f"{key}-file")
    if node is None:
        return fields[key].text() if key in fields else None
    if key in fields:
        node.fail(f"give {key} or {key}-file, not both")
    path = folder
    for part in re.split(r"[\\/]", node.name()):
        if part == "..":
            node.fail(f"{node.key} must name a file beside the fixtures, or in a folder there")
        if part != ".":
            found = path / part if (path / part).exists() else find(path, part)
            path = found or node.fail(f"there is no file {node.name()} beside the fixtures")
    text = used[label(path, folder)] = read_text(path, MAX_FIXTURE)
    return text if exact else _without_blank_margins(text)


def _without_blank_margins(text: str) -> str:
    if not text.strip():
        return ""
    first, last = len(text) - len(text.lstrip()), len(text.rstrip())
    return text[text.rfind("\n", 0, first) + 1 : last] + text[last:].partition("\n")[0] + "\n"


def _pack(node: YamlValue) -> tuple[tuple[str, ...], tuple[Mistake, ...]]:
    fields = node.fields("withheld", "mistakes")
    mistakes = []
    for item in _items(fields, "mistakes"):
        mistake = item.fields(required=("name", "hint", "signatures"))
        signatures = {case: each.text() for case, each in mistake["signatures"].mapping().items()}
        mistakes.append(Mistake(mistake["name"].text(), mistake["hint"].text(), None, signatures))
    return tuple(group.text() for group in _items(fields, "withheld")), tuple(mistakes)
