"""Attempts as a list shows them."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.grading import minute_of, pending_result, roles
from grader.model import Result, signature_of
from grader.plugins.server.live.submissions import Submission
from grader.plugins.server.web.services import services


class AttemptRow(NamedTuple):
    submission: Submission
    result: Result | None
    minute: int | None
    role: str


def attempt_rows(listed: Sequence[Submission]) -> list[AttemptRow]:
    """What part one plays rests on its sender's others at that event, whether listed or not."""
    table = services().round.submissions
    contest, subjects = table.contest, {(each.owner, each.attempt.event) for each in listed}
    related = (s for who in {who for who, _ in subjects} for s in table.attempts(who))
    results = {
        each: table.result(each) or pending_result(each.attempt)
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
        )
        for each in listed
        if (result := results.get(each))
    ]


def mark_of(submission: Submission, result: Result) -> str:
    """Changes whenever its sender should be told of the attempt again."""
    told = submission.id, result.verdict, result.points, result.ruling, result.uncounted
    return signature_of(repr(told))
