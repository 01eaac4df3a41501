"""Reads a Polygon package as an event."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from grader import Case, Event, EventFolder, Limits, Rules
from grader.formats import (
    Delivery,
    Example,
    Finding,
    Level,
    Program,
    Validation,
    Verdict,
    as_blob,
    total,
)
from grader.plugins.polygon.descriptor import Element, read_descriptor
from grader.plugins.polygon.groups import read_scoring
from grader.plugins.polygon.pack import as_packed
from grader.plugins.polygon.programs import Programs
from grader.plugins.polygon.solutions import read_solutions
from grader.plugins.polygon.statements import read_examples, read_statements, read_title
from grader.plugins.polygon.tests import Test, read_tests
from grader.plugins.polygon.validators import Validators

_MIB = 1 << 20
_OUTPUT = 256  # MiB. Polygon states no limit, so this one only stops a flood.
_FILE_NAME = re.compile(r"\w[\w .+-]{0,99}")
_GIVES_POINTS = re.compile(rb"quitp|\b_points\b")
_NOT_SHOWN = Example(as_blob("(the interactor keeps this case's input to itself)\n"))


def read_package(folder: EventFolder) -> Event:
    problem = read_descriptor(folder)
    judging, programs = problem.one("judging"), Programs(problem)
    judging.choice("run-count", "1")
    testset, *other_testsets = _testsets(judging)
    is_interactive = bool(problem.first("assets/interactor"))
    tests = read_tests(testset, programs)
    tests = list(_with_examples(tests, read_examples(problem), is_interactive))
    in_percent = judging.flag("treat-points-from-checker-as-percent")
    validation = _validation(problem, programs)
    may_award = any(map(_may_award, validation.programs))
    scoring = read_scoring(testset, tests, in_percent=in_percent, may_award=may_award)
    name = testset.get("name")
    solutions = read_solutions(problem, name, programs, unbounded=scoring.unbounded)
    right = [s.program for s in solutions if s.program and s.expected == Verdict.ACCEPTED]
    validators = Validators(problem, name, tests, programs)
    unused = (f"the testset {each.get('name')} is not judged" for each in other_testsets)
    attachments = (each.path() for each in problem.all("files/attachments/file"))
    event = Event(
        title=read_title(problem),
        statements=read_statements(problem),
        attachments={PurePath(path).name: folder.file(path) for path in attachments},
        cases=scoring.cases,
        recipes={test.case.name: test.recipe for test in tests if test.recipe},
        needs_answers=True,
        groups=scoring.root,
        points=scoring.points,
        unbounded=scoring.unbounded,
        rules=Rules(
            delivery=_delivery(judging, is_interactive),
            limits=_limits(testset),
            checker="testlib-points" if scoring.has_points else "testlib",
            validation=validation,
            by_content=True,
        ),
        references=right[:1],
        solutions=solutions,
        input_validators=validators.validators,
        validator_tests=validators.tests,
        findings=(*validators.findings, *(Finding(Level.NOTE, text) for text in unused)),
    )
    return as_packed(event, problem)


def _testsets(judging: Element) -> list[Element]:
    """With the one that is judged first. Others, such as `pretests`, serve Codeforces' rounds."""
    testsets = sorted(judging.all("testset"), key=lambda each: each.get("name") != "tests")
    if len(testsets) != 1 and not (testsets and testsets[0].get("name") == "tests"):
        judging.fail('needs a <testset name="tests">')
    return testsets


def _with_examples(
    tests: Sequence[Test], examples: Sequence[Example], is_interactive: bool
) -> Iterator[Test]:
    is_one_each = len(examples) == sum(not test.case.hidden for test in tests)
    shown = iter(examples if is_one_each else ())
    for test in tests:
        if not test.case.hidden:
            example = next(shown, _NOT_SHOWN if is_interactive else None)
            if is_interactive or not _is_as_judged(example, test.case):
                test = test._replace(case=test.case.changed(example=example))
        yield test


def _is_as_judged(example: Example | None, case: Case) -> bool:
    return example is None or (example.given, example.answer) == (case.data, case.answer)


def _delivery(judging: Element, is_interactive: bool) -> Delivery:
    given, written = (
        _file_name(judging, f"{way}-file", stream)
        for way, stream in (("input", "stdin"), ("output", "stdout"))
    )
    if is_interactive:  # the names are then those of the interactor's own files
        given = written = None
    return Delivery(stdin=not given, file=given, exact=True, writable=True, output_file=written)


def _file_name(judging: Element, attribute: str, stream: str) -> str | None:
    if (name := judging.get(attribute)) in ("", stream):
        return None
    if not _FILE_NAME.fullmatch(name):
        judging.fail(f"has {attribute}={name!r}, and only a plain file name is supported")
    return name


def _limits(testset: Element) -> Limits:
    seconds = testset.one("time-limit").number() / 1000
    memory = testset.one("memory-limit").number() / _MIB
    return Limits(total([seconds]), total([memory]), output=_OUTPUT, disk=3 * _OUTPUT)


def _validation(problem: Element, programs: Programs) -> Validation:
    checker, interactor = problem.one("assets/checker"), problem.first("assets/interactor")
    checker.choice("type", "testlib")
    if interactor and len(interactor.all("runs/run")) > 1:
        interactor.fail("has several <runs>, which is not supported")
    tools = () if problem.first("pack[@lacks]") else filter(None, (checker, interactor))
    return Validation(tuple(map(programs.tool, tools)), bool(interactor), output=_OUTPUT)


def _may_award(tool: Program) -> bool:
    """One that uses testlib has only these ways to give points."""
    own = (data.read() for name, data in tool.files.items() if name != "testlib.h")
    return "testlib.h" not in tool.files or any(map(_GIVES_POINTS.search, own))
