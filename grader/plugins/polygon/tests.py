"""Reads a testset: its tests as cases, and how to make those that the package does not hold."""

import re
import shlex
from pathlib import PurePath
from typing import NamedTuple

from grader import Case
from grader.formats import Recipe
from grader.plugins.polygon.data import read_if_there
from grader.plugins.polygon.descriptor import Element
from grader.plugins.polygon.programs import Programs

UNGROUPED = "tests"  # what the name of a test in no group starts with
_GROUP = re.compile(r"[^/\x00-\x1f]{1,100}")
_MOST_TESTS = 100_000


class Test(NamedTuple):
    """Its case is yet to be given its place in the tree of groups."""

    case: Case
    group: str  # as Polygon names it
    points: float | None
    recipe: Recipe | None


def read_tests(testset: Element, programs: Programs) -> list[Test]:
    listed = testset.all("tests/test")
    if len(listed) > _MOST_TESTS:
        testset.fail(f"has more tests than the limit of {_MOST_TESTS:,}")
    if (count := testset.first("test-count")) and count.number() != len(listed):
        testset.fail(f"lists {len(listed):,} tests, and its <test-count> is {count.number():,}")
    inputs, answers = testset.one("input-path-pattern"), testset.one("answer-path-pattern")
    tests = []
    for number, test in enumerate(listed, 1):
        if (group := test.get("group")) and not _GROUP.fullmatch(group):
            test.fail(f"is in the group {group!r}, and such a name is not supported")
        path = inputs.numbered_path(number)
        data = read_if_there(test.folder, path)
        case = Case(
            f"{group_name(group) or UNGROUPED}/{number:0{max(len(str(len(listed))), 2)}}",
            input=data or "",
            expect=read_if_there(test.folder, answers.numbered_path(number)),
            hidden=not test.flag("sample"),
        )
        points = test.number("points") if test.get("points") else None
        recipe = None if data else _recipe(test, number, path, programs)
        tests.append(Test(case, group, points, recipe))
    return tests


def group_name(theirs: str) -> str:
    """A bare number would be lost among the points beside it."""
    return f"group{theirs}" if theirs.isdigit() else theirs


def _recipe(test: Element, number: int, path: str, programs: Programs) -> Recipe:
    if not test.get("cmd"):
        test.fail(f"has no generator, and {path} is missing")
    try:
        name, *args = shlex.split(test.get("cmd"))
    except ValueError as error:
        test.fail(f"has a cmd that cannot be read: {error}")
    program = programs.generator(PurePath(name).name, args)
    if program is None:
        test.fail(f"calls {name}, whose source is not among the <executables>")
    # A generator of several tests writes each under its number, with or without leading zeros.
    file = test.get("from-file")
    files = (file, *(zeros + str(number) for zeros in ("", "0", "00"))) if file else ()
    return Recipe(program, tuple(args), files)
