"""Reads `expected/<event>.yaml`."""

import re
from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from grader.errors import suggestion
from grader.files.case_files import CaseData, check_arguments, joined
from grader.files.yaml_parser import read_yaml
from grader.files.yaml_values import YamlValue, optional_text
from grader.model import Batch, Blob, Case, Environment, Mistake, Rules
from grader.model.names import is_folder_name
from grader.model.problem import INTERACTOR, JUDGE

MAX_GENERATED = 100_000
_KEYS = (
    *("group", "hidden", "input", "input-file", "expect", "expect-file"),
    *("args", "now", "files", "expect-files"),
)
GENERATED_NAME = re.compile(r"(.+-)?generated-\d+")


class Fixtures(Struct, frozen=True):
    cases: tuple[Case, ...]
    lines: Mapping[str, int]
    data_files: Mapping[Blob, Path]
    files: Mapping[str, Blob]
    batches: tuple[Batch, ...] = ()
    in_pack: bool = False
    withheld: tuple[str, ...] = ()
    recorded: tuple[Mistake, ...] = ()
    lacks: str = ""  # see `Rules.withheld`


def read_fixtures(path: Path, points: Mapping[str, float], rules: Rules) -> Fixtures:
    root = read_yaml(path)
    fields = root.fields("files", "cases", "generate", "pack")
    batches = tuple(_batch(node, points) for node in _items(fields, "generate"))
    if sum(batch.count for batch in batches) > MAX_GENERATED:
        fields["generate"].fail(f"more generated cases than the limit of {MAX_GENERATED:,}")

    cases: list[Case] = []
    lines: dict[str, int] = {}
    reader = _CaseReader(path.parent, fields.get("files"), points, rules)
    for node in _items(fields, "cases"):
        case = reader.read(node)
        if case.name in lines:
            node.fail(f"duplicate case name {case.name!r}, first given on line {lines[case.name]}")
        if batches and GENERATED_NAME.fullmatch(case.name):
            node.fail(f"names like {case.name!r} are kept for generated cases")
        lines[case.name] = node.line
        cases.append(case)

    written = Fixtures(tuple(cases), lines, reader.data.origins(), reader.shared)
    if "pack" in fields:
        return _as_packed(written, fields["pack"])
    groups = {case.group for case in cases} | {batch.group for batch in batches}
    if not groups:
        fields.get("cases", root).fail("there are no cases, so nothing could be judged")
    for group in points:
        if group and group not in groups:
            fields.get("cases", root).fail(f"the group {group!r} is worth points but has no case")
    return replace(written, batches=batches)


def _items(fields: Mapping[str, YamlValue], key: str) -> list[YamlValue]:
    return fields[key].items() if key in fields else []


class _CaseReader:
    """Reads the items of `cases`. `shared` are the files that every case gives."""

    def __init__(
        self, folder: Path, shared: YamlValue | None, points: Mapping[str, float], rules: Rules
    ) -> None:
        self.data = CaseData(folder)
        self.shared = self.data.files(shared)
        self._points = points
        self._trim_answers = rules.compare != "exact"
        self._trim_inputs = None if rules.delivery.exact else self._trim_answers

    def read(self, node: YamlValue) -> Case:
        fields = node.fields(*_KEYS, required=("name",), verbatim=("input", "expect", "group"))
        wanted = self.data.files(fields.get("expect-files"))
        if wanted and all(map(is_folder_name, wanted)):
            fields["expect-files"].fail("expect-files names no file, and folders are not judged")
        return Case(
            name=fields["name"].name(),
            input=self.data.text(fields, "input", trim=self._trim_inputs) or "",
            expect=self.data.text(fields, "expect", trim=self._trim_answers),
            group=_group(node, fields, self._points),
            hidden="hidden" in fields and fields["hidden"].flag(),
            environment=self._environment(fields),
            answer_files={name: wanted[name] for name in wanted if not is_folder_name(name)},
        )

    def _environment(self, fields: Mapping[str, YamlValue]) -> Environment:
        args: tuple[str, ...] = ()
        files = self.shared
        if "args" in fields:
            with fields["args"].blamed():
                args = check_arguments(tuple(each.text() for each in fields["args"].items()))
        if "files" in fields:
            with fields["files"].blamed():
                files = joined(files, self.data.files(fields["files"]))
        return Environment(args, files, fields["now"].time() if "now" in fields else None)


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


def _as_packed(fixtures: Fixtures, node: YamlValue) -> Fixtures:
    fields = node.fields("withheld", "mistakes", "lacks")
    mistakes = []
    for item in _items(fields, "mistakes"):
        mistake = item.fields(required=("name", "hint", "signatures"))
        signatures = {case: each.text() for case, each in mistake["signatures"].mapping().items()}
        mistakes.append(Mistake(mistake["name"].text(), mistake["hint"].text(), None, signatures))
    return replace(
        fixtures,
        in_pack=True,
        withheld=tuple(group.text() for group in _items(fields, "withheld")),
        recorded=tuple(mistakes),
        lacks=fields["lacks"].choice(JUDGE, INTERACTOR) if "lacks" in fields else "",
    )
