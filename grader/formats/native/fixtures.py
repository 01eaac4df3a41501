"""Reads `expected/<event>.yaml`."""

import re
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from grader.errors import suggestion
from grader.files.data import read_data
from grader.files.reading import find
from grader.files.yaml_parser import read_yaml
from grader.files.yaml_values import YamlValue, optional_text
from grader.model import Batch, Blob, Case, Mistake, as_blob

MAX_GENERATED = 100_000
GENERATED_NAME = re.compile(r"(.+-)?generated-\d+")


class Fixtures(Struct, frozen=True):
    cases: tuple[Case, ...]
    lines: Mapping[str, int]
    data_files: Mapping[Blob, Path]
    batches: tuple[Batch, ...] = ()
    in_pack: bool = False
    withheld: tuple[str, ...] = ()
    recorded: tuple[Mistake, ...] = ()


def read_fixtures(path: Path, points: Mapping[str, float], *, exact: bool) -> Fixtures:
    root = read_yaml(path)
    fields = root.fields("cases", "generate", "pack")
    batches = tuple(_batch(node, points) for node in _items(fields, "generate"))
    if sum(batch.count for batch in batches) > MAX_GENERATED:
        fields["generate"].fail(f"more generated cases than the limit of {MAX_GENERATED:,}")

    cases: list[Case] = []
    lines: dict[str, int] = {}
    data = _CaseData(path.parent, trim=not exact)
    for node in _items(fields, "cases"):
        case = _case(node, points, data)
        if case.name in lines:
            node.fail(f"duplicate case name {case.name!r}, first given on line {lines[case.name]}")
        if batches and GENERATED_NAME.fullmatch(case.name):
            node.fail(f"names like {case.name!r} are kept for generated cases")
        lines[case.name] = node.line
        cases.append(case)

    if "pack" in fields:
        withheld, recorded = _pack(fields["pack"])
        return Fixtures(tuple(cases), lines, data.files(), (), True, withheld, recorded)
    groups = {case.group for case in cases} | {batch.group for batch in batches}
    if not groups:
        fields.get("cases", root).fail("there are no cases, so nothing could be judged")
    for group in points:
        if group and group not in groups:
            fields.get("cases", root).fail(f"the group {group!r} is worth points but has no case")
    return Fixtures(tuple(cases), lines, data.files(), batches)


def _items(fields: Mapping[str, YamlValue], key: str) -> list[YamlValue]:
    return fields[key].items() if key in fields else []


class _CaseData:
    """Reads cases' inputs and answers. A file is read once, however many cases name it."""

    def __init__(self, folder: Path, *, trim: bool) -> None:
        self._folder, self._trim = folder, trim
        self._blobs: dict[Path, Blob] = {}

    def files(self) -> dict[Blob, Path]:
        return {blob: path for path, blob in reversed(self._blobs.items())}

    def read(self, fields: Mapping[str, YamlValue], key: str) -> Blob | None:
        node = fields.get(f"{key}-file")
        if node is None:
            return as_blob(fields[key].text()) if key in fields else None
        if key in fields:
            node.fail(f"give {key} or {key}-file, not both")
        path = self._path(node)
        if path not in self._blobs:
            self._blobs[path] = read_data(path, trim=self._trim)
        return self._blobs[path]

    def _path(self, node: YamlValue) -> Path:
        path = self._folder
        for part in re.split(r"[\\/]", node.name()):
            if part == "..":
                node.fail(f"{node.key} must name a file beside the fixtures, or in a folder there")
            if part != ".":
                found = path / part if (path / part).exists() else find(path, part)
                path = found or node.fail(f"there is no file {node.name()} beside the fixtures")
        return path


def _case(node: YamlValue, points: Mapping[str, float], data: _CaseData) -> Case:
    keys = ("group", "hidden", "input", "input-file", "expect", "expect-file")
    fields = node.fields(*keys, required=("name",), verbatim=("input", "expect", "group"))
    return Case(
        name=fields["name"].name(),
        input=data.read(fields, "input") or "",
        expect=data.read(fields, "expect"),
        group=_group(node, fields, points),
        hidden="hidden" in fields and fields["hidden"].flag(),
    )


def _batch(node: YamlValue, points: Mapping[str, float]) -> Batch:
    fields = node.fields("group", required=("count",), verbatim=("group",))
    return Batch(_group(node, fields, points), fields["count"].integer(1, MAX_GENERATED))


def _group(node: YamlValue, fields: Mapping[str, YamlValue], points: Mapping[str, float]) -> str:
    group = optional_text(fields, "group") or ""
    if group and fields["group"].null and group not in points:  # a group may be named null
        group = ""
    if "" in points or group in points:
        return group
    if not group:
        node.fail(f"points are per group, so this needs a group: {', '.join(points)}")
    return fields["group"].fail(f"the event has no group {group!r}; {suggestion(group, points)}")


def _pack(node: YamlValue) -> tuple[tuple[str, ...], tuple[Mistake, ...]]:
    fields = node.fields("withheld", "mistakes")
    mistakes = []
    for item in _items(fields, "mistakes"):
        mistake = item.fields(required=("name", "hint", "signatures"))
        signatures = {case: each.text() for case, each in mistake["signatures"].mapping().items()}
        mistakes.append(Mistake(mistake["name"].text(), mistake["hint"].text(), None, signatures))
    return tuple(group.text() for group in _items(fields, "withheld")), tuple(mistakes)
