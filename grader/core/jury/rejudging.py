"""Runs entries afresh. Their outcomes wait in the record, and count only once they are applied."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing

from msgspec.structs import replace

from grader.core.cache import Cache
from grader.core.judging.judge import Judge
from grader.core.judging.recorder import Recorder
from grader.core.jury.stocktaking import Stocktaking
from grader.core.ranking.rulings import as_ruled
from grader.core.ranking.standings import with_standings
from grader.core.record.outcomes import Proposed
from grader.core.record.record import Record
from grader.core.reports.changes import changes_between
from grader.errors import GradeError
from grader.model import Act, ActKind, Attempt, Report, Result, Waiting
from grader.text import plural

OUT_OF_DATE = (
    "the contest has been edited since that rejudge, so it is not applied; "
    "run it again, or drop it with: grade apply --discard"
)


def rerun(
    judge: Judge, recorder: Recorder, attempts: Sequence[Attempt]
) -> tuple[dict[bytes, Proposed], list[Attempt]]:
    """The new outcomes by key, and the attempts that could not be judged, which keep their own."""
    programs = {recorder.key(attempt): attempt for attempt in attempts}
    with judge.together():
        running = {key: recorder.rerun(attempt) for key, attempt in programs.items()}
    proposed = {key: found for key, future in running.items() if (found := future.result())}
    return proposed, [each for each in attempts if recorder.key(each) not in proposed]


def rejudged(
    recorder: Recorder, attempts: Iterable[Attempt], proposed: Mapping[bytes, Proposed]
) -> dict[str, Result]:
    """By file, the results that those outcomes give. Raises GradeError if they no longer can."""
    results, unused = {}, set(proposed)
    for attempt in attempts:
        if found := proposed.get(key := recorder.key(attempt)):
            is_current = found.basis == recorder.basis(attempt.event)
            if result := is_current and recorder.result_from(attempt, found.kept):
                results[attempt.program.file] = result
                unused.discard(key)
    if unused:
        raise GradeError(OUT_OF_DATE)
    return results


def with_results(before: Report, results: Mapping[str, Result]) -> Report:
    """The report as it would be, with its `changes`."""
    ruled = {each.file: each for each in as_ruled(results.values(), before.contest)}
    everything = tuple(
        each if each.pending else ruled.get(each.file, each) for each in before.results
    )
    after = with_standings(replace(before, results=everything))
    return replace(after, changes=changes_between(before, after))


def preview(after: Report, count: int, chosen_by: str, author: str) -> Act:
    """`after` is what `with_results` gave, once so many attempts were run."""
    assert after.changes
    what = f"{plural(count, 'attempt')} run afresh: {chosen_by}"
    return Act(kind=ActKind.REJUDGE, author=author, details=(what,), changes=after.changes)


def propose(record: Record, proposed: Mapping[bytes, Proposed], waiting: Waiting) -> None:
    """It takes the place of any rejudge that is waiting."""
    with record.database.writing():
        record.outcomes.propose(proposed)
        record.log.set_waiting(ActKind.REJUDGE, waiting)


def renew_cache(record: Record, waiting: Waiting, notify: Callable[[str], None]) -> None:
    """Have later runs use its fresh builds, and the answers that the references gave it."""
    with closing(Cache(record.database.root, "", notify, waiting.id)) as cache:
        cache.adopt()


def adopt(recorder: Recorder, waiting: Waiting, after: Report, author: str) -> Act:
    """Make it count. `after` is what `with_results` gave.

    If that changes a result which its preview did not, it gets a new preview, and goes on waiting.
    """
    assert after.changes
    record, asked = recorder.record, waiting.act
    if not after.changes.results.items() <= asked.changes.results.items():
        with record.database.writing():
            _end_wait(record, waiting)
            again = Waiting(secrets.token_hex(8), replace(asked, changes=after.changes))
            record.log.set_waiting(ActKind.REJUDGE, again)
        raise GradeError("that rejudge now changes more than its preview showed; look again")
    details = (*asked.details, f"run by {asked.author}") if asked.author else asked.details
    act = Act(kind=ActKind.REJUDGE, author=author, details=details, changes=after.changes)
    with record.database.writing():
        _end_wait(record, waiting)
        record.outcomes.adopt_proposed()
        Stocktaking(after, recorder).file(act)
    return act


def discard(record: Record, waiting: Waiting, author: str) -> None:
    with record.database.writing():
        _end_wait(record, waiting)
        record.outcomes.propose({})
        record.log.add(Act(kind=ActKind.DISCARD, author=author, details=waiting.act.details))


def _end_wait(record: Record, waiting: Waiting) -> None:
    if not (now := record.log.waiting(ActKind.REJUDGE)) or now.id != waiting.id:
        raise GradeError("that rejudge is no longer the one that is waiting")
    record.log.set_waiting(ActKind.REJUDGE, None)
