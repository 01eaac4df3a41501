"""Says whether a jury's solution got what its folder, its tag or `submissions.yaml` promises."""

from grader.model import Expectation, Result, Solution, Verdict
from grader.model.groups import covers
from grader.model.points import ROUNDING
from grader.plugins.authoring.verification import first_failure

_NEVER_EXPECTED = (Verdict.COMPILE_ERROR, Verdict.JUDGE_ERROR, Verdict.UNAVAILABLE)


def has_its_verdict(solution: Solution, result: Result) -> bool:
    """A right solution may lack some points, where a validator scores how good its answers are."""
    if Verdict.ACCEPTED in solution.verdicts:
        is_right = not any(case.hidden for case, _ in result.failures())
        return result.verdict is Verdict.ACCEPTED or (result.passes and is_right)
    if Verdict.PARTIALLY_ACCEPTED in solution.verdicts:
        return result.passes and result.verdict is not Verdict.ACCEPTED
    return result.verdict in solution.verdicts


def unmet(solution: Solution, result: Result) -> str:
    """The first of its expectations that a run on every case does not meet, if there is one."""
    if any(outcome.verdict in _NEVER_EXPECTED for outcome in result.outcomes):
        return first_failure(result)
    return next(filter(None, (_unmet(each, result) for each in solution.expectations)), "")


def _unmet(expectation: Expectation, result: Result) -> str:
    judged = [pair for pair in result.judged() if covers(expectation.paths, pair[0].name)]
    if not judged:
        return ""
    where = "" if expectation.paths == ("",) else f" of {', '.join(expectation.paths[:3])}"
    for case, outcome in judged:
        if expectation.permitted is not None and outcome.verdict not in expectation.permitted:
            cause = f": {outcome.message}" if outcome.message else ""
            return f"{outcome.verdict} on {case.name} is not permitted{cause}"
    required = expectation.required
    if required is not None and required.isdisjoint(outcome.verdict for _, outcome in judged):
        names = [each for each in Verdict if each in required - {Verdict.OUTPUT_LIMIT}]
        return f"no case{where} gets {' or '.join(names)}"
    if expectation.message and all(expectation.message not in o.judge_message for _, o in judged):
        return f"the validator says {expectation.message!r} of no case{where}"
    return _unmet_score(expectation, result)


def _unmet_score(expectation: Expectation, result: Result) -> str:
    if expectation.points is None:
        return ""
    least, most = expectation.points
    for path in expectation.paths:
        points = result.group_points.get(path) if path or result.passes else 0
        if points is not None and not least - ROUNDING <= points <= most + ROUNDING:
            wanted = f"{least:g}" if least == most else f"{least:g} to {most:g}"
            return f"it earns {points:g}{f' in {path}' if path else ''}, not {wanted}"
    return ""
