"""What has changed between two gradings, as against the JSON report that `--since` names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.core.reports.scores import beside_best
from grader.core.reports.wording import short_path, spoken, whose
from grader.errors import GradeError
from grader.files.reading import MAX_DATA, read_text, shown
from grader.model import Changes, Contestant, Mark, Measure, Place, Report, Result
from grader.text import plural

if TYPE_CHECKING:
    from grader.core.reports.terminal.page import Page


class _Result(Struct):
    contestant: str
    event: str
    file: str
    verdict: str
    points: int | float
    value: int | float | None = None
    best: int | float | None = None


class _Standing(Struct):
    contestant: str
    rank: int | None
    points: int | float


class Earlier(Struct):
    """The part of a JSON report that is compared. Every release has written these keys."""

    format: int
    results: list[_Result]
    standings: list[dict[str, Any]]  # each is a `_Standing`, with its ranking's totals


def read_earlier(path: Path) -> Earlier:
    try:
        earlier = msgspec.json.decode(read_text(path, MAX_DATA), type=Earlier)
        msgspec.convert(earlier.standings, list[_Standing])
    except (msgspec.DecodeError, RecursionError) as error:
        advice = "give a file that `grade events/ --format json` wrote"
        raise GradeError(f"{shown(path)}: it is no report ({error}); {advice}") from error
    if earlier.format != 1:
        raise GradeError(f"{shown(path)}: its format is {earlier.format}, and only 1 is known here")
    return earlier


def changes_since(earlier: Earlier, report: Report) -> Changes:
    """The results and the places that differ from an earlier report's.

    What this run leaves out is not compared, and nor are the ranks in part of a contest.
    """
    contest, everyone = report.contest, report.request.contestant is None
    was = {
        each.file: Mark(each.verdict, each.points, each.value, each.best)
        for each in earlier.results
        if covers(report, each.contestant, each.event)
    }
    results = _changed(was, report.results)
    if not (everyone and contest.events.keys() >= report.request.all_events):
        return Changes(results, {})
    stood = {
        each["contestant"]: _earlier_place(each, contest.ranker.columns)
        for each in earlier.standings
    }
    return Changes(results, _moved(stood, report))


def changes_between(before: Report, after: Report) -> Changes:
    return Changes(
        _changed(_marks_of(before.results), after.results),
        _moved(_places_of(before), after),
    )


def covers(report: Report, contestant: str, event: str) -> bool:
    """Whether a grading took in this contestant's entries for this event, if there are any."""
    events, request = report.contest.events, report.request
    has_event = event in events or events.keys() >= request.all_events
    return has_event and request.contestant in (None, contestant)


def _marks_of(results: Iterable[Result]) -> dict[str, Mark]:
    return {
        each.file: Mark(each.verdict, each.points, each.measure.value, each.measure.best)
        if each.measure
        else Mark(each.verdict, each.points)
        for each in results
    }


def _changed(
    was: Mapping[str, Mark], results: Iterable[Result]
) -> dict[str, tuple[Mark | None, Mark | None]]:
    """A new best is no news of an entry whose value and points stay as they were."""
    return {
        file: (old, new)
        for file, (old, new) in differing(was, _marks_of(results)).items()
        if not (old and new) or replace(old, best=new.best) != new
    }


def _moved(
    stood: Mapping[str, Place], report: Report
) -> dict[str, tuple[Place | None, Place | None]]:
    """Those who have entered nothing are moved by everyone else, which is no news."""
    idle = {each.contestant for each in report.standings if not each.scores}
    return {
        who: (was, now)
        for who, (was, now) in differing(stood, _places_of(report)).items()
        if who not in idle or (was and any(was.totals.values()))
    }


def _places_of(report: Report) -> dict[str, Place]:
    return {
        each.contestant: Place(each.rank, each.points, each.totals) for each in report.standings
    }


def _earlier_place(fields: Mapping[str, Any], columns: Sequence[str]) -> Place:
    """Its totals are its other numbers, which may be those of another ranking than today's."""
    numbers = (name for name, value in fields.items() if type(value) in (int, float))
    totals = [name for name in numbers if name not in ("rank", "points")]
    names = columns if {*columns} - {"points"} == {*totals} else totals or ["points"]
    return Place(fields["rank"], fields["points"], {name: fields[name] for name in names})


def differing[T](
    was: Mapping[str, T], now: Mapping[str, T]
) -> dict[str, tuple[T | None, T | None]]:
    pairs = {key: (was.get(key), now.get(key)) for key in {**now, **was}}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def add_changes(
    page: Page, changes: Changes, people: Mapping[str, Contestant], *, is_preview: bool = False
) -> None:
    page.heading("What would change" if is_preview else "What changed")
    list_changes(page, changes, people)
    if not (changes.results or changes.places):
        page.remark("Nothing would change." if is_preview else "Nothing has changed.")


def list_changes(page: Page, changes: Changes, people: Mapping[str, Contestant]) -> None:
    for subject, found in (("Entry", _results(changes)), ("Contestant", rank_changes(changes))):
        if notes := [(path, whose(path, people) + change) for path, change in found]:
            page.notes((subject, "Change"), notes)


def _results(changes: Changes) -> Iterator[tuple[str, str]]:
    def spelt(mark: Mark | None) -> str | None:
        if mark is None:
            return None
        value = "" if mark.value is None else f", {beside_best(Measure(mark.value, mark.best))}"
        return f"{spoken(mark.verdict)}, {plural(mark.points, 'point')}{value}"

    for file, (was, now) in changes.results.items():
        yield short_path(file), _change(spelt(was), spelt(now))


def rank_changes(changes: Changes) -> Iterator[tuple[str, str]]:
    def spelt(place: Place | None) -> str | None:
        if place is None:
            return None
        (main, value), *others = place.totals.items()
        first = plural(value, "point") if main == "points" else f"{value} {main}"
        rank = f"rank {place.rank}" if place.rank else "unranked"
        return ", ".join([rank, first, *(f"{name} {n}" for name, n in others)])

    for who, (was, now) in changes.places.items():
        if spelt(was) != spelt(now):  # a ranking may not show points
            yield who, _change(spelt(was), spelt(now))


def _change(was: str | None, now: str | None) -> str:
    return f"was {was}; now {now or 'gone'}" if was else f"new: {now}"
