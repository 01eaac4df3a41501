"""Attempts as a list shows them."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.grading import minute_of, pending_result, roles, with_told_values
from grader.model import Contest, Measure, Result, signature_of
from grader.plugins.server.live.submissions import Submission
from grader.plugins.server.web.guards import is_jury
from grader.plugins.server.web.own_scores import beside_bests, known_bests
from grader.plugins.server.web.services import services


class AttemptRow(NamedTuple):
    submission: Submission
    result: Result | None
    minute: int | None
    role: str
    measure: Measure | None  # as far as the reader may see it
    is_compared: bool  # whether its points allow for others' entries, where they must


def attempt_rows(listed: Sequence[Submission]) -> list[AttemptRow]:
    """What part one plays rests on its sender's others at that event, whether listed or not."""
    table = services().round.submissions
    contest, subjects = table.contest, {(each.owner, each.attempt.event) for each in listed}
    related = (s for who in {who for who, _ in subjects} for s in table.attempts(who))
    bests = known_bests(contest)
    results = {
        each: beside_bests(table.result(each) or pending_result(each.attempt), contest, bests)
        for each in (*related, *listed)
        if (each.owner, each.attempt.event) in subjects and each.attempt.event in contest.events
    }
    played = roles(results.values(), contest)
    return [
        AttemptRow(
            each,
            None if result.pending else result,
            minute_of(result, contest),
            played.get(result.file, ""),
            told_values(each, result, contest).measure,
            bool(bests.get(result.event)),
        )
        for each in listed
        if (result := results.get(each))
    ]


def told_values(submission: Submission, result: Result, contest: Contest) -> Result:
    """With the raw values that the reader may see. Nothing else is taken out."""
    # A check meets no hidden case.
    if not (result.bests and submission.is_attempt) or is_jury():
        return result
    return with_told_values(result, contest.feedback_on(result.uncounted))


def mark_of(submission: Submission, result: Result) -> str:
    """Changes whenever its sender should be told of the attempt again."""
    told = submission.id, result.verdict, result.own_points, result.ruling, result.uncounted
    return signature_of(repr(told))
