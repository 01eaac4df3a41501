"""The scoreboard's rows, worked out from the submissions alone, as any reader will do it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from grader.errors import GradeError
from grader.model import Report
from grader.plugins.contest_package.roster import Roster
from grader.plugins.contest_package.submissions import Judgement, Submission
from grader.plugins.contest_package.values import Json, relative
from grader.reports import fold


class _Cell(NamedTuple):
    judged: int
    pending: int
    minute: int | None  # of the solve


class _Total(NamedTuple):
    """It sorts the best first."""

    unsolved: int
    penalty: int
    last_solve: int


def rows(
    report: Report, submissions: Iterable[Submission], roster: Roster, problems: Mapping[str, Json]
) -> list[Json]:
    """Raises GradeError unless they are the report's own standings."""
    sent: defaultdict[tuple[str, str], list[Submission]] = defaultdict(list)
    for submission in submissions:
        sent[submission.contestant, submission.event].append(submission)
    ours = {each.contestant: each for each in report.standings if each.rank is not None}
    if not ours:
        raise GradeError("nobody is ranked, so a contest package would have no scoreboard")
    cells = {who: [_cell(sent[who, event]) for event in problems] for who in ours}
    totals = {who: _total(cells[who], report.contest.penalty) for who in ours}
    order = sorted(ours, key=lambda who: (totals[who], fold(roster.names[who])))
    ranks: dict[_Total, int] = {}
    found = []
    for place, who in enumerate(order, 1):
        total, standing = totals[who], ours[who]
        rank, solved = ranks.setdefault(total, place), len(problems) - total.unsolved
        told = {"solved": solved, "penalty": total.penalty}
        if rank != standing.rank or any(standing.totals.get(k, n) != n for k, n in told.items()):
            raise GradeError(
                f"the ranking {report.contest.ranking} departs from the ICPC's rules, by which "
                f"a resolver would give {who} rank {rank}, with {solved} solved and a penalty "
                f"of {total.penalty}; a contest package needs ranking: icpc"
            )
        score = {
            "num_solved": solved,
            "total_time": relative(60 * total.penalty),
            "time": relative(60 * total.last_solve) if solved else None,
        }
        own = list(map(_problem_data, problems.values(), cells[who], strict=False))
        found.append({"rank": rank, "team_id": roster.ids[who], "score": score, "problems": own})
    return found


def _cell(submissions: Iterable[Submission]) -> _Cell:
    judged = pending = 0
    for each in submissions:
        if each.judgement is Judgement.AC:
            return _Cell(judged + 1, pending, int(each.seconds // 60))
        if each.judgement is None:
            pending += 1
        elif each.judgement.has_penalty:
            judged += 1
    return _Cell(judged, pending, None)


def _total(cells: Sequence[_Cell], penalty: int) -> _Total:
    solves = [(each.minute, each.judged) for each in cells if each.minute is not None]
    return _Total(
        len(cells) - len(solves),
        sum(minute + penalty * (judged - 1) for minute, judged in solves),
        max((minute for minute, _ in solves), default=0),
    )


def _problem_data(problem: Json, cell: _Cell) -> Json:
    return {
        "problem_id": problem["id"],
        "num_judged": cell.judged,
        "num_pending": cell.pending,
        "solved": cell.minute is not None,
        **({} if cell.minute is None else {"time": relative(60 * cell.minute)}),
    }
