"""Reads an event's folder."""

import re
from collections.abc import Mapping
from pathlib import Path

from grader.entries.programs import first_comment, read_program
from grader.errors import GradeError, suggestion
from grader.files.reading import (
    MAX_FIXTURE,
    MAX_SOURCE,
    find,
    find_yaml,
    listing,
    name_text,
    read_bytes,
    read_text,
    shown,
    subfolder,
)
from grader.files.yaml_parser import read_yaml
from grader.files.yaml_values import YamlValue, optional_text
from grader.formats.layout import event_name
from grader.formats.native.fixtures import read_fixtures
from grader.model import Delivery, Event, Limits, Mistake, Program, Rules
from grader.plugins import Plugins

MAX_POINTS = 1_000_000
_STATEMENT = re.compile(r"statement(?:\.([\w-]+))?\.md", re.IGNORECASE)
_REFERENCE = re.compile(r"reference([-_.].*)?\.\w+", re.IGNORECASE)


def read_event(folder: Path, root: Path, plugins: Plugins) -> Event:
    name = event_name(folder)
    settings = find_yaml(folder, "event")
    if settings is None:
        raise GradeError(f"{shown(folder)} has no event.yaml")
    fields = read_yaml(settings).fields(
        "division", "number", "deadline", "points", "input", "compare", "limits",
        required=("title",),
    )  # fmt: skip
    compare = (optional_text(fields, "compare") or "lines").lower()
    if compare not in plugins.comparisons:
        advice = suggestion(compare, plugins.comparisons)
        fields["compare"].fail(f"no comparison is named {compare!r}; {advice}")
    points = _points(fields["points"]) if "points" in fields else {"": 1}
    path = _fixtures_file(folder, root)
    fixtures = read_fixtures(path, points, exact=compare == "exact")
    return Event(
        name=name,
        folder=folder,
        fixtures=path,
        title=fields["title"].name(),
        division=optional_text(fields, "division"),
        number=fields["number"].integer(0, 9999) if "number" in fields else None,
        deadline=fields["deadline"].time() if "deadline" in fields else None,
        points=points,
        rules=Rules(
            event=name,
            delivery=_delivery(fields["input"]) if "input" in fields else Delivery(),
            compare=compare,
            limits=_limits(fields["limits"]) if "limits" in fields else Limits(),
            code=_code(folder),
        ),
        cases=fixtures.cases,
        lines=fixtures.lines,
        public_data=fixtures.public_data,
        batches=fixtures.batches,
        references=_references(folder, root, plugins),
        mistakes=fixtures.recorded or _mistakes(folder, root, plugins),
        statements=_statements(folder),
        withheld=fixtures.withheld,
    )


def _fixtures_file(folder: Path, root: Path) -> Path:
    # An installed event brings fixtures of its own, which the contest's replace.
    for home in (root, folder.parent.parent):
        if path := find_yaml(subfolder(home, "expected"), folder.name):
            return path
    wanted = shown(root / "expected" / f"{folder.name}.yaml")
    raise GradeError(f"{wanted} is missing, so the event {folder.name} has no cases")


def _points(node: YamlValue) -> Mapping[str, float]:
    if not isinstance(node.value, dict):
        return {"": node.number(0, MAX_POINTS)}
    if not node.value or "" in node.value:
        node.fail("points must be a number, or name each group with its points")
    return {group: worth.number(0, MAX_POINTS) for group, worth in node.value.items()}


def _delivery(node: YamlValue) -> Delivery:
    fields = node.fields("stdin", "file", "variable")
    file, variable = optional_text(fields, "file"), optional_text(fields, "variable")
    if variable and not re.fullmatch(r"[A-Za-z_]\w*", variable, re.ASCII):
        fields["variable"].fail(f"{variable!r} is not a plain name; leave out any $ or @")
    if file and not re.search(r"(^|[\\/:])(?!\.+$)[^\\/:\0-\x1f]{1,100}$", file):
        fields["file"].fail(f"{file!r} names no file; put a Windows path in single quotes")
    stdin = fields["stdin"].flag() if "stdin" in fields else not (file or variable)
    if not (stdin or file or variable):
        node.fail("the input must arrive somehow: by stdin, file or variable")
    return Delivery(stdin, file, variable)


def _limits(node: YamlValue) -> Limits:
    fields = node.fields("time", "memory", "output", "disk", "processes")
    default = Limits()

    def limit(key: str, most: int) -> float:
        return fields[key].number(0.001, most) if key in fields else getattr(default, key)

    return Limits(
        time=limit("time", 3600),
        memory=limit("memory", 65_536),
        output=limit("output", 1024),
        disk=limit("disk", 65_536),
        processes=fields["processes"].integer(1, 1024)
        if "processes" in fields
        else default.processes,
    )


def _code(folder: Path) -> Mapping[str, bytes]:
    """`plugin.py`, and every file that it could import or read."""
    plugin = find(folder, "plugin.py")
    if plugin is None:
        return {}
    pending = [
        path
        for path in listing(folder)
        if path.name.lower() not in ("event.yaml", "event.yml", "mistakes")
        and not _STATEMENT.fullmatch(path.name)
    ]
    code = {}
    for path in pending:
        if path.is_dir() and not path.is_symlink():
            pending += listing(path)
            continue
        name = "plugin.py" if path == plugin else path.relative_to(folder).as_posix()
        try:
            code[name] = read_bytes(path, MAX_FIXTURE)
        except ValueError as error:
            raise GradeError(f"{shown(path)}: {error}") from error
    return code


def _program(path: Path, root: Path, plugins: Plugins) -> Program:
    try:
        return read_program(path, root, plugins)
    except ValueError as error:
        raise GradeError(f"{shown(path)}: {error}") from error


def _references(folder: Path, root: Path, plugins: Plugins) -> tuple[Program, ...]:
    paths = [path for path in listing(folder) if _REFERENCE.fullmatch(path.name)]
    paths.sort(key=lambda path: path.name.lower() != "reference.py")
    return tuple(_program(path, root, plugins) for path in paths)


def _mistakes(folder: Path, root: Path, plugins: Plugins) -> tuple[Mistake, ...]:
    mistakes = []
    for path in listing(subfolder(folder, "mistakes")):
        program = _program(path, root, plugins)
        hint = first_comment(program.source, plugins.languages[program.language].comment)
        mistakes.append(Mistake(name_text(path.name), hint, program))
    return tuple(mistakes)


def _statements(folder: Path) -> Mapping[str, str]:
    return {
        (match[1] or "en").lower().replace("_", "-"): read_text(path, MAX_SOURCE).strip() + "\n"
        for path in listing(folder)
        if (match := _STATEMENT.fullmatch(path.name))
    }
