"""A package's part of the Competitors' Pack, which is a package again, with only its samples.

`pack.yaml` marks it as one, and says what the whole is worth.
"""

from pathlib import PurePath

from msgspec.structs import replace

from grader.files.yaml_values import optional_text
from grader.files.yaml_writer import as_yaml
from grader.model import Blob, Case, Event, Objective, as_blob
from grader.plugins.kattis.languages import their_name
from grader.plugins.kattis.package import Package
from grader.plugins.kattis.settings import CURRENT
from grader.plugins.kattis.values import number, words

_MARK = "pack.yaml"


def packed_files(event: Event) -> dict[str, Blob]:
    """Its files in the pack, by path. The event must hold only what contestants may have."""
    mark = {
        "points": dict(event.points),
        "withheld": list(event.withheld),
        "unbounded": event.unbounded,
        "lacks": event.rules.withheld,
        "python": event.python,
        "counts-stderr": event.rules.limits.counts_stderr,
    }
    if event.rules.objective:
        mark["objective"] = event.rules.objective.value
    files = {"problem.yaml": as_yaml(_settings(event)), _MARK: as_yaml(mark)}
    for case in (*event.cases, *event.examples):
        parts = _case_files(case, is_run=case not in event.examples)
        files |= {f"data/{case.name}{ending}": data for ending, data in parts.items()}
    for language, text in event.statements.items():
        files[f"statement/problem.{language}.md"] = as_blob(text)
    for language, include in event.includes.items():
        files |= {f"include/{their_name(language)}/{n}": data for n, data in include.files.items()}
    files |= {f"attachments/{name}": data for name, data in event.attachments.items()}
    files |= _validator_files(event)
    return {f"events/{event.name}/{name}": data for name, data in files.items()}


def _validator_files(event: Event) -> dict[str, Blob]:
    """The output validators' files, less those with a leading dot, which we added."""
    validation = event.rules.validation
    return {
        f"output_validators/{PurePath(program.file).stem}/{name}": data
        for program in (validation.programs if validation and event.cases else ())
        for name, data in program.files.items()
        if not name.startswith(".")
    }


def is_pack(package: Package) -> bool:
    data = package.find(package.folder, "data")
    has_secrets = data and package.find(data, "secret")
    return bool(package.find(package.folder, _MARK)) and not has_secrets


def as_packed(event: Event, package: Package) -> Event:
    """The event with the points of the whole, which its samples could not tell."""
    fields = package.yaml(package.folder / _MARK).fields(
        "lacks",
        "python",
        "counts-stderr",
        "objective",
        required=("points", "withheld", "unbounded"),
    )
    points = {group: number(node, 0) for group, node in fields["points"].mapping().items()}
    if not ("" in points or all(case.group in points for case in event.cases)):
        points = {"": sum(points.values())}
    counts_stderr = "counts-stderr" in fields and fields["counts-stderr"].flag()
    limits = replace(event.rules.limits, counts_stderr=counts_stderr)
    objective = Objective(fields["objective"].choice(*Objective)) if "objective" in fields else None
    lacks = optional_text(fields, "lacks") or ""
    return replace(
        event,
        rules=replace(event.rules, limits=limits, withheld=lacks, objective=objective),
        python=optional_text(fields, "python") or "",
        points=points,
        groups=None,
        withheld=words(fields["withheld"]),
        unbounded=fields["unbounded"].flag(),
    )


def _settings(event: Event) -> dict[str, object]:
    rules, validation, admission = event.rules, event.rules.validation, event.admission
    assert validation
    limits = {
        "time_limit": rules.limits.time,
        "memory": rules.limits.memory,
        "output": rules.limits.output,
        "code": admission.code_size,
        "validation_time": validation.time,
        "validation_memory": validation.memory,
        "validation_output": validation.output,
        "validation_passes": validation.passes if validation.passes > 1 else None,
    }
    kinds = {
        "pass-fail": True,
        "interactive": validation.interactive,
        "multi-pass": validation.passes > 1,
    }
    return {
        "problem_format_version": CURRENT,
        "name": event.title,
        "type": [kind for kind in kinds if kinds[kind]],
        "languages": sorted(map(their_name, admission.languages)) if admission.languages else "all",
        "limits": {key: value for key, value in limits.items() if value is not None},
    }


def _case_files(case: Case, *, is_run: bool) -> dict[str, Blob]:
    """By what follows the case's name."""
    parts: dict[str, Blob | None] = {}
    if is_run:
        parts = {".in": case.data, ".ans": case.answer or as_blob("")}
        parts |= {f".files/{name}": data for name, data in case.environment.files.items()}
        args = {"args": list(case.args), "output_validator_args": list(case.validator_args)}
        if any(args.values()):
            parts[".yaml"] = as_yaml(args)
    if example := case.example:
        parts[".interaction" if example.is_dialogue else ".in.statement"] = example.given
        parts[".ans.statement"] = example.answer or (None if example.is_dialogue else as_blob(""))
    return {ending: data for ending, data in parts.items() if data is not None}
