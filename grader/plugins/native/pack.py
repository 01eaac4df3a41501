"""An event's part of the Competitors' Pack."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from grader.errors import GradeError
from grader.files.data import read_data
from grader.files.reading import MAX_YAML, label, shown
from grader.files.times import format_time
from grader.files.yaml_writer import as_yaml
from grader.model import MIB, Blob, Case, Event, as_blob
from grader.model.names import is_folder_name
from grader.statements import handed_out


def packed_files(event: Event) -> dict[str, Blob]:
    """Its files, by their paths in the pack."""
    if event.rules.validation and event.rules.validation.programs:
        advice = f"take {event.name} out of publish-judges"
        raise GradeError(f"a pack cannot hold a validator of the format {event.format}; {advice}")
    if event.rules.delivery.output_file:
        raise GradeError(f"the format {event.format} must pack {event.name}, for its output file")
    folder = f"events/{event.name}"
    files: dict[str, Blob] = {}
    if plugin := event.rules.plugin:
        files |= {f"{folder}/{name}": data for name, data in plugin.files.items()}
    for language, include in event.includes.items():
        files |= {f"{folder}/include/{language}/{n}": data for n, data in include.files.items()}
    files[f"{folder}/event.yaml"] = as_yaml(_settings(event))
    files[f"expected/{event.name}.yaml"] = _fixtures(event, files)
    statements, images = handed_out(event.statements)
    files |= {f"{folder}/{name}": data for name, data in images.items()}
    for language, text in statements.items():
        suffix = "" if language == "en" else f".{language}"
        files[f"{folder}/statement{suffix}.md"] = as_blob(text)
    return files


def _settings(event: Event) -> dict[str, object]:
    limits = msgspec.structs.asdict(event.rules.limits)
    del limits["counts_stderr"]
    rules, leniency = event.rules, event.rules.leniency
    delivery = msgspec.structs.asdict(rules.delivery)
    del delivery["writable"], delivery["output_file"]  # a package's alone, as is `counts_stderr`
    tolerance = _given(absolute=leniency.absolute, relative=leniency.relative)
    return _given(
        title=event.title,
        division=event.division,
        number=event.number,
        deadline=event.deadline and format_time(event.deadline),
        points=event.points.get("", dict(event.points)),
        input=_given(**delivery),
        compare=rules.compare,
        checker=rules.checker or None,
        tolerance={key: str(value) for key, value in tolerance.items()} or None,
        **{"ignore-case": leniency.ignore_case},
        scoring="each" if rules.each_case_scores else "all",
        objective=rules.objective and rules.objective.value,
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
    own = {
        name: data for name, data in case.environment.files.items() if event.files.get(name) != data
    }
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
