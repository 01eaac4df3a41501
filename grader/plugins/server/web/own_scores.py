"""The reader's own results and scores, beside the best values that they may know of."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from operator import attrgetter

from grader.errors import GradeError
from grader.grading import blamed_on, compared, score_of
from grader.model import Contest, History, Result, Score
from grader.model.objective import Bests
from grader.plugins.server.web.guards import view


def known_bests(contest: Contest) -> Mapping[str, Bests]:
    """Those of the reader's board, so nothing that is frozen or hidden has a part in them."""
    if contest.events_with_objective:
        with suppress(GradeError):  # a broken ranking must not hide a verdict
            return view().bests()
    return {}


def beside_bests(result: Result, contest: Contest, bests: Mapping[str, Bests]) -> Result:
    return compared(result, contest.events[result.event], bests.get(result.event, {}))


def own_score(results: Iterable[Result], contest: Contest) -> Score | None:
    """What one contestant's attempts at one event come to, with those that the freeze hides."""
    own = sorted((each for each in results if each.counts), key=attrgetter("arrival"))
    if not own or "points" not in contest.ranker.columns:
        return None
    subject = own[0].contestant, own[0].event
    if any((each.contestant, each.event) == subject for each in contest.rulings):
        return None  # its points may be for the board to tell, after the freeze
    with suppress(GradeError), blamed_on(f"the ranking {contest.ranking}"):
        return score_of(History(contest, own[0].event, own, None))
    return None
