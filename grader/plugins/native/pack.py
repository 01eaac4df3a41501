"""An event's part of the Competitors' Pack."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from grader.errors import GradeError
from grader.files.data import read_data
from grader.files.reading import MAX_YAML, label, shown
from grader.files.times import format_time
from grader.files.yaml_writer import as_yaml
from grader.model import MIB, Blob, Case, Event, Limits, as_blob
from grader.model.names import is_folder_name


def add_event(event: Event, files: dict[str, Blob]) -> None:
    """Add its files, by their paths in the pack."""
    folder = f"events/{event.name}"
    if plugin := event.rules.plugin:
        files |= {f"{folder}/{name}": data for name, data in plugin.files.items()}
    for language, include in event.includes.items():
        files |= {f"{folder}/include/{language}/{n}": data for n, data in include.files.items()}
    files[f"{folder}/event.yaml"] = as_yaml(_settings(event))
    files[f"expected/{event.name}.yaml"] = _fixtures(event, files)
    for language, text in event.statements.items():
        suffix = "" if language == "en" else f".{language}"
        files[f"{folder}/statement{suffix}.md"] = as_blob(text)


def _settings(event: Event) -> dict[str, object]:
    """A newer key is left out at its default, so that an older grader can still read the pack."""
    limits = msgspec.structs.asdict(event.rules.limits)
    del limits["counts_stderr"]  # only a problem package does
    if event.rules.limits.judge == Limits().judge:
        del limits["judge"]
    rules, leniency = event.rules, event.rules.leniency
    delivery = {key: value or None for key, value in msgspec.structs.asdict(rules.delivery).items()}
    tolerance = _given(absolute=leniency.absolute, relative=leniency.relative)
    return _given(
        title=event.title,
        division=event.division,
        number=event.number,
        deadline=event.deadline and format_time(event.deadline),
        points=event.points.get("", dict(event.points)),
        input=_given(**delivery | {"stdin": rules.delivery.stdin}),
        compare=rules.compare,
        tolerance={key: str(value) for key, value in tolerance.items()} or None,
        **{"ignore-case": leniency.ignore_case or None},
        scoring="each" if rules.each_case_scores else None,
        limits=limits,
    )


def _fixtures(event: Event, files: dict[str, Blob]) -> Blob:
    """The event's fixtures. The data files that they name are added to `files`."""
    mistakes = [
        {"name": str(number), "hint": mistake.hint, "signatures": dict(mistake.signatures)}
        for number, mistake in enumerate(event.mistakes, 1)
        if mistake.signatures
    ]
    lacking = _given(lacks=event.rules.withheld or None)
    shared = _named_bytes(event, event.files, files) if event.cases else None
    fixtures = as_yaml(
        {
            **_given(files=shared),
            "cases": [_case(event, case, files) for case in event.cases],
            "pack": {"withheld": list(event.withheld), "mistakes": mistakes} | lacking,
        }
    )
    if fixtures.size > MAX_YAML:
        raise GradeError(
            f"{shown(event.fixtures)}: in a pack, its public cases would pass the limit of "
            f"{MAX_YAML // MIB} MiB; move the large ones into files, with input-file"
        )
    return fixtures


def _case(event: Event, case: Case, files: dict[str, Blob]) -> dict[str, object]:
    fields = _given(name=case.name, group=case.group or None)
    fields |= _given(args=list(case.args) or None, now=case.now and format_time(case.now))
    own = {name: data for name, data in case.scene.files.items() if event.files.get(name) != data}
    for key, given in (("files", own), ("expect-files", case.answer_files)):
        fields |= _given(**{key: _named_bytes(event, given, files)})
    for key, data in (("input", case.data), ("expect", case.answer)):
        if key == "input" and event.rules.delivery.exact:
            fields["input-file"] = _add_bytes(event, case.data, files)
        elif data and data in event.data_files:
            fields[f"{key}-file"] = _add_data(event, event.data_files[data], files)
        elif data:
            fields[key] = data.text()
    return fields


def _named_bytes(
    event: Event, given: Mapping[str, Blob], files: dict[str, Blob]
) -> dict[str, str | None] | None:
    """The value of `files` or `expect-files`, if there is any."""
    named = {
        name: None if is_folder_name(name) else _add_bytes(event, data, files)
        for name, data in given.items()
    }
    return named or None


def _add_bytes(event: Event, data: Blob, files: dict[str, Blob]) -> str:
    """Put a file in the pack once, however many cases have it, and return its name there."""
    stored = f"{event.name}.files/{data.digest[:16]}"
    files[f"expected/{stored}"] = data
    return stored


def _add_data(event: Event, path: Path, files: dict[str, Blob]) -> str:
    """Put a data file in the pack, and return its name there."""
    name, data = label(path, event.fixtures.parent), read_data(path, trim=False)
    if files.setdefault(f"expected/{name}", data) != data:  # an installed event has its own folder
        name = f"{event.name}/{name}"
        files[f"expected/{name}"] = data
    return name


def _given(**fields: object) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value is not None}
