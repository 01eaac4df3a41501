"""Reads the jury's solutions in `submissions/`, each with what its folder promises."""

from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from grader.errors import GradeError
from grader.model import Expectation, Level, Solution, Verdict
from grader.plugins.kattis.expectations import AC, RTE, TLE, WA, Expectations
from grader.plugins.kattis.languages import our_name
from grader.plugins.kattis.package import Package
from grader.plugins.kattis.programs import NoProgram, Programs, UnknownLanguage
from grader.plugins.kattis.settings import CURRENT, Settings
from grader.plugins.kattis.tags import TAG, tagged_verdicts

_EXPECTED = {
    "accepted": Verdict.ACCEPTED,
    "partially_accepted": Verdict.PARTIALLY_ACCEPTED,
    "wrong_answer": Verdict.WRONG_ANSWER,
    "time_limit_exceeded": Verdict.TIME_LIMIT,
    "run_time_error": Verdict.RUNTIME_ERROR,
}
# Before 2025-09, a solution is held to its verdict as a whole.
_VERDICTS = {
    "accepted": frozenset([Verdict.ACCEPTED]),
    "partially_accepted": frozenset([Verdict.PARTIALLY_ACCEPTED]),
    "wrong_answer": WA,
    "time_limit_exceeded": TLE,
    "run_time_error": RTE,
}
# DOMjudge's results are coarser than our verdicts, as the format's are.
_ALIKE = {Verdict.WRONG_ANSWER: WA, Verdict.TIME_LIMIT: TLE, Verdict.RUNTIME_ERROR: RTE}
# These two may also meet their fault only after another.
_LATER_FAULTS = {
    "time_limit_exceeded": Expectation(permitted=AC | WA | TLE, required=TLE),
    "run_time_error": Expectation(required=RTE),
}


def read_solutions(
    programs: Programs, settings: Settings, names: Collection[str]
) -> tuple[Solution, ...]:
    """The solutions, with the right ones first. `names` are those of all the groups and cases."""
    package = programs.package
    top = package.find(package.folder, "submissions")
    path = package.find(top, "submissions.yaml") if top else None
    expectations = Expectations(package.yaml(path) if path else None, names)
    is_by_case = settings.version == CURRENT or path is not None
    solutions = []
    for folder in sorted(package.listing(top), key=_order):
        if not folder.is_dir():
            if folder != path:
                package.note(folder, "lies in no verdict's folder, so it was not run")
            continue
        inside = package.listing(folder)
        promises = {
            each: _tags_promise(each, programs, expectations)
            or _promise(each, expectations, is_by_case)
            for each in inside
        }
        if inside and not any(promises.values()):
            _note_unknown(package, folder)
            continue
        for each, solution in promises.items():
            if solution:
                solutions += _with_program(solution, each, programs, expectations)
            else:
                package.note(each, f"was not run, since no {TAG} or rule says what it should get")
    for pattern in expectations.unmatched([each.file.partition("/")[2] for each in solutions]):
        assert path
        package.note(path, f"has the pattern {pattern!r}, which matches nothing")
    return tuple(solutions)


def _note_unknown(package: Package, folder: Path) -> None:
    if (name := folder.name.lower()) in _EXPECTED:
        package.note(folder, f"was not run, since the format spells it {name}", Level.FAIL)
    else:
        package.note(folder, "is no folder that the format knows, so it was not run")


def _order(folder: Path) -> int:
    return [*_EXPECTED, folder.name].index(folder.name)


def _tags_promise(path: Path, programs: Programs, expectations: Expectations) -> Solution | None:
    """As `_promise`, where a tag says something else than the folder, and no rule overrides it."""
    name = f"{path.parent.name}/{path.name}"
    # No tag can say that a solution earns some of the points.
    if expectations.is_mentioned(name) or path.parent.name == "partially_accepted":
        return None
    verdicts = tagged_verdicts(programs, path)
    if verdicts in ([], [_EXPECTED.get(path.parent.name)]):
        return None
    solution = Solution(file=f"submissions/{name}", program=None, expected=" or ".join(verdicts))
    if verdicts == [Verdict.ACCEPTED]:
        return replace(solution, verdicts=frozenset(verdicts), fast_on=("",))
    if Verdict.ACCEPTED in verdicts:  # nothing is required of it, so each case need only be allowed
        return replace(solution, expectations=(Expectation(permitted=AC | _widened(verdicts)),))
    return replace(solution, verdicts=_widened(verdicts))


def _widened(verdicts: Sequence[Verdict]) -> frozenset[Verdict]:
    return frozenset(each for verdict in verdicts for each in _ALIKE.get(verdict, [verdict]))


def _promise(path: Path, expectations: Expectations, is_by_case: bool) -> Solution | None:
    """A solution that is yet to be read, or None if nothing is expected of it."""
    folder, name = path.parent.name, f"{path.parent.name}/{path.name}"
    expected = _EXPECTED.get(folder, folder.replace("_", "-"))
    solution = Solution(file=f"submissions/{name}", program=None, expected=expected)
    rules = list(expectations.rules(name))
    if rules and (is_by_case or folder not in _VERDICTS):
        return replace(
            solution,
            expectations=tuple(rule.expectation for rule in rules),
            fast_on=tuple(p for rule in rules if rule.is_fast for p in rule.expectation.paths),
            slow_on=tuple(p for rule in rules if rule.is_slow for p in rule.expectation.paths),
        )
    if folder not in _VERDICTS:
        if not expectations.is_mentioned(name):
            return None
        return replace(solution, expectations=(Expectation(),))
    return replace(
        solution,
        verdicts=_VERDICTS[folder],
        expectations=(_LATER_FAULTS[folder],) if folder in _LATER_FAULTS else (),
        fast_on=("",) if folder == "accepted" else (),
    )


def _with_program(
    solution: Solution, path: Path, programs: Programs, expectations: Expectations
) -> list[Solution]:
    """The solution, unless what lies there is no program. One that is amiss stops no other."""
    name = solution.file.removeprefix("submissions/")
    language, entry = (expectations.setting(name, key) for key in ("language", "entrypoint"))
    try:
        program = programs.solution(path, language and our_name(language), entry)
        return [replace(solution, program=program)]
    except UnknownLanguage as error:
        return [replace(solution, obstacle=str(error))]
    except NoProgram:
        programs.package.note(path, "is no program, so it was not run")
    except GradeError as error:
        programs.package.note(path, f"was not run: {error}", Level.FAIL)
    return []


def is_reference(solution: Solution) -> bool:
    """Whether it is to be right on every case."""
    if solution.expected != Verdict.ACCEPTED:
        return False
    return all(
        each.permitted in (None, AC) or each.paths != ("",) for each in solution.expectations
    )
