"""Reads an event's folder."""

from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path

from msgspec.structs import replace

from grader import EventFolder
from grader.errors import GradeError
from grader.files.reading import (
    find_yaml,
    listing,
    shown,
    subfolder,
)
from grader.files.yaml_parser import read_yaml
from grader.files.yaml_values import YamlValue, optional_text
from grader.formats import event_folders
from grader.model import Event, LimitOrigin, Timing
from grader.model.points import MAX_POINTS
from grader.plugins.native.fixtures import read_fixtures
from grader.plugins.native.includes import read_includes
from grader.plugins.native.plugin_code import read_plugin_code
from grader.plugins.native.rules import RULE_KEYS, gives_time_limit, read_rules
from grader.plugins.native.solutions import Solutions
from grader.plugins.native.statements import read_statements


def read_event(source: EventFolder) -> Event:
    folder, root, plugins, notices = source.path, source.root, source.plugins, source.notices
    settings = find_yaml(folder, "event")
    assert settings
    fields = read_yaml(settings).fields(
        "division", "number", "deadline", "points", *RULE_KEYS, required=("title",)
    )
    points = _points(fields["points"]) if "points" in fields else {"": 1}
    path = _fixtures_file(folder, root)
    rules = read_rules(fields, plugins)
    fixtures = read_fixtures(path, points, rules)
    plugin = read_plugin_code(folder, in_pack=fixtures.in_pack)
    solutions = Solutions(folder, root, plugins, notices)
    return Event(
        fixtures=path,
        title=fields["title"].name(),
        division=optional_text(fields, "division"),
        number=fields["number"].integer(0, 9999) if "number" in fields else None,
        deadline=fields["deadline"].deadline(notices) if "deadline" in fields else None,
        points=points,
        rules=replace(rules, plugin=plugin, withheld=fixtures.lacks),
        files=fixtures.files,
        includes=read_includes(folder, plugins, notices),
        cases=fixtures.cases,
        lines=fixtures.lines,
        data_files=fixtures.data_files,
        batches=fixtures.batches,
        references=solutions.references(),
        mistakes=fixtures.recorded or solutions.mistakes(),
        statements=read_statements(folder, notices),
        withheld=fixtures.withheld,
        timing=Timing(
            origin=LimitOrigin.GIVEN if gives_time_limit(fields) else LimitOrigin.DEFAULT
        ),
    )


def _fixtures_file(folder: Path, root: Path) -> Path:
    # An installed event brings fixtures of its own, which the contest's replace.
    for home in (root, folder.parent.parent):
        if path := find_yaml(subfolder(home, "expected"), folder.name):
            return path
    wanted = shown(root / "expected" / f"{folder.name}.yaml")
    fault = f"{wanted} is missing, so the event {folder.name} has no cases"
    events = event_folders(root)
    spare = [p.name for p in listing(subfolder(root, "expected")) if p.stem.lower() not in events]
    if close := get_close_matches(f"{folder.name}.yaml", spare, n=1, cutoff=0.8):
        fault += f"; if {close[0]} is meant for it, rename that"
    raise GradeError(fault)


def _points(node: YamlValue) -> Mapping[str, float]:
    if not isinstance(node.value, dict):
        return {"": node.number(0, MAX_POINTS)}
    if not node.value or "" in node.value:
        node.fail("points must be a number, or name each group with its points")
    return {group: worth.number(0, MAX_POINTS) for group, worth in node.value.items()}
