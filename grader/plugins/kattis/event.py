"""Reads a problem package as an event."""

import math
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cache

from msgspec.structs import replace

from grader import EventFolder
from grader.errors import GradeError
from grader.files.reading import shown
from grader.model import (
    Admission,
    Blob,
    Case,
    Delivery,
    Event,
    Group,
    Leniency,
    Level,
    LimitOrigin,
    Objective,
    Program,
    Rules,
    ValidatorTests,
    total,
)
from grader.model.groups import Aggregate
from grader.plugins.kattis.data import DataReader
from grader.plugins.kattis.flags import TokenFlags
from grader.plugins.kattis.groups import read_groups
from grader.plugins.kattis.includes import read_includes
from grader.plugins.kattis.languages import our_name
from grader.plugins.kattis.pack import as_packed, is_pack
from grader.plugins.kattis.package import Package
from grader.plugins.kattis.programs import Programs
from grader.plugins.kattis.settings import Settings, read_settings
from grader.plugins.kattis.solutions import is_reference, read_solutions
from grader.plugins.kattis.statements import read_statements, stated_title
from grader.plugins.kattis.validators import input_validators, output_validators
from grader.plugins.kattis.variants import PACKAGE_PYTHON, is_chosen, package_python_kind

_RELATIVE_WORTH = 100  # where less is better, the package's own scores cannot be the points
_NO_PYPY = (
    "problem packages are timed for PyPy, but their Python runs on CPython here; install pypy3, or "
    "confirm it in contest.yaml with languages: {python: {program: python3}}"
)


def read_package(source: EventFolder) -> Event:
    """Faults that stop no grading go into the folder's notices, and the event's `findings`."""
    folder, name, plugins, notices = source.path, source.name, source.plugins, source.notices
    package = Package(source)
    settings = read_settings(package)
    package.constants = settings.constants
    programs = Programs(package, source.root, plugins)
    from_a_pack = is_pack(package)
    if from_a_pack:  # with no sample to judge, it has no validator
        settings = replace(settings, needs_validator=False)
    validators = output_validators(programs, settings)
    data = DataReader(package, settings, has_validator=bool(validators))
    folders = data.judged()
    if not validators:
        settings = replace(settings, validator_scores=False)
    groups = read_groups(folders, settings, cache(lambda: _grader(programs)))
    cases = _in_their_groups(groups, data.cases)
    tests = _validator_tests(data, [case for case in cases if not case.hidden])
    names = [each.name for each in folders.walk() if each.name] + [case.name for case in cases]
    solutions = read_solutions(programs, settings, names)
    statement_files = package.files(package.find(folder, "statement", "problem_statement"))
    if not statement_files and (exported := package.find(folder, "problem.pdf")):  # by DOMjudge
        statement_files = package.files(exported)
    constants = dict(settings.constants)
    if settings.timing.origin is not LimitOrigin.PENDING:
        constants.setdefault("timelimit", f"{settings.limits.time:g}")
    admission, python = _admission(settings), plugins.languages.get("python")
    takes_python = "python" in (admission.languages or ["python"])
    rules = _rules(settings, validators, cases)
    event = Event(
        fixtures=folder / "data",
        title=settings.title or stated_title(statement_files) or name,
        points={"": _RELATIVE_WORTH} if rules.objective else _points(groups),
        rules=rules,
        cases=cases,
        includes=read_includes(programs, name),
        references=tuple(each.program for each in solutions if each.program and is_reference(each)),
        statements=read_statements(statement_files, constants),
        timing=settings.timing,
        groups=groups,
        subtasks=() if rules.objective else _subtasks(groups),
        unbounded=not (rules.objective or math.isfinite(groups.worth)),
        admission=admission,
        python=package_python_kind(python) if python and takes_python else "",
        attachments=package.files(package.find(folder, "attachments")),
        examples=tuple(data.examples),
        solutions=solutions,
        input_validators=input_validators(programs, data.input_validator_args),
        validator_tests=tests,
    )
    if from_a_pack:
        return as_packed(event, package)
    if not any(case.hidden for case in cases):
        package.note(folder / "data/secret", "has no case", Level.FAIL)
    if python and event.python == "CPython" and not is_chosen(python) and _NO_PYPY not in notices:
        notices.append(_NO_PYPY)
    notices += dict.fromkeys(package.warnings)
    return replace(event, findings=tuple(dict.fromkeys(package.findings)))


def _grader(programs: Programs) -> Program | None:
    folder = programs.package.find(programs.package.folder, "graders")
    graders = programs.tools_in(folder)
    if folder and len(graders) > 1:
        raise GradeError(f"{shown(folder)} has {len(graders)} programs, and may have only one")
    return graders[0] if graders else None


def _in_their_groups(group: Group, cases: Mapping[str, Case]) -> tuple[Case, ...]:
    """In the order in which they are judged. A case's folder need not be a group."""
    found: list[Case] = []
    for child in group.children:
        if isinstance(child, Group):
            found += _in_their_groups(child, cases)
        else:
            found.append(cases[child].changed(group=group.name))
    return tuple(found)


def _validator_tests(data: DataReader, samples: Iterable[Case]) -> ValidatorTests:
    def cases(*spellings: str) -> tuple[Case, ...]:
        folders = filter(None, map(data.folder, spellings))
        return tuple(data.cases[name] for folder in folders for name in folder.cases())

    def outputs(cases: Iterable[Case]) -> tuple[tuple[Case, Blob], ...]:
        return tuple((case, data.outputs[case.name]) for case in cases if case.name in data.outputs)

    return ValidatorTests(
        cases("invalid_input", "invalid_inputs"),
        outputs(cases("invalid_output", "invalid_outputs")),
        outputs([*samples, *cases("valid_output", "valid_outputs")]),
    )


def _parts(root: Group) -> Iterator[Group]:
    for top in root.subgroups:
        is_divided = top.name == "secret" and len(top.subgroups) == len(top.children)
        yield from top.subgroups if is_divided else [top]


def _subtasks(root: Group) -> tuple[str, ...]:
    """Those whose sum the whole is, even where `_points` cannot list what they are worth."""
    parts = tuple(each.name for each in _parts(root))
    above = [root, *(top for top in root.subgroups if top.name not in parts)]
    is_sum = all(each.aggregate is Aggregate.SUM and not each.grader for each in above)
    return parts if is_sum else ()


def _points(root: Group) -> Mapping[str, float]:
    """What each subtask is worth, where the whole is their sum."""
    if not math.isfinite(root.worth):
        return {"": 0}
    points = {each.name: 0 if each.name == root.ignored else each.worth for each in _parts(root)}
    # Parts that had to be rounded may not add up to the whole.
    if len(points) > 2 and total(total([each]) for each in points.values()) == total([root.worth]):
        return {name: total([worth]) for name, worth in points.items()}
    return {"": total([root.worth])}


def _rules(settings: Settings, validators: tuple[Program, ...], cases: tuple[Case, ...]) -> Rules:
    """`compare` and `leniency` judge nothing here. They tell readers how output is compared."""
    leniency = Leniency()
    flags = {case.validator_args for case in cases}
    if not validators and len(flags) == 1:
        parsed = TokenFlags.parse(flags.pop())
        tolerances = parsed.absolute, parsed.relative
        absolute, relative = (Decimal(str(each)) if each else None for each in tolerances)
        leniency = Leniency(absolute, relative, not parsed.case_sensitive)
    return Rules(
        delivery=Delivery(exact=True, writable=True),
        compare="tokens",
        leniency=leniency,
        limits=settings.limits,
        checker="kattis-output" if validators else "kattis-default",
        by_content=True,
        validation=replace(settings.validation, programs=validators),
        objective=Objective.MIN if settings.is_scoring and settings.objective == "min" else None,
    )


def _admission(settings: Settings) -> Admission:
    languages = frozenset(map(our_name, settings.languages)) if settings.languages else None
    return Admission(languages, settings.code_size, {"python": PACKAGE_PYTHON})
