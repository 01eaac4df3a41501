"""Has a package's own grader sum a group up. It runs as any job does, in a sandbox."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress

from grader.core.judging.tree.tally import Tally
from grader.core.running.tools import tool_rules
from grader.core.scheduling.jobs import Job
from grader.model import Case, Environment, Group, Outcome, Validation, Verdict
from grader.text import shorten

_VERDICTS = {
    "AC": Verdict.ACCEPTED,
    "WA": Verdict.WRONG_ANSWER,
    "RTE": Verdict.RUNTIME_ERROR,
    "TLE": Verdict.TIME_LIMIT,
}
_CODES = {verdict: code for code, verdict in _VERDICTS.items()} | {Verdict.MEMORY_LIMIT: "RTE"}


def ask_grader(run: Callable[[Job], Outcome], group: Group, children: Sequence[Tally]) -> Tally:
    """What the group's own grader makes of its children. Raises ValueError if that fails."""
    assert group.grader
    lines = [f"{_code(child.verdict)} {float(child.points)}\n" for child in children]
    case = Case("results", "".join(lines), environment=Environment(group.grader_args))
    job = Job(tool_rules(Validation()), group.grader, (case,), answering=True, should_pass=True)
    outcome = run(job)
    if outcome.answer is None:
        raise ValueError(f"its grader failed: {outcome.message}")
    said = outcome.answer.text()
    with suppress(ValueError, KeyError):
        code, points = said.split()
        alike = [child.verdict for child in children if _code(child.verdict) == code]
        if math.isfinite(float(points)):
            return Tally(alike[0] if alike else _VERDICTS[code], float(points))
    raise ValueError(f"its grader printed {shorten(said, 40)!r}, not a verdict and a score")


def _code(verdict: Verdict) -> str:
    return _CODES.get(verdict, "WA")
