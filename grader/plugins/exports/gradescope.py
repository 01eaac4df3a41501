"""`--format gradescope`: one contestant's `results.json`. The contestant gets to read it."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import PurePath

from grader.errors import BadSubmission, GradeError
from grader.model import Contest, Event, GroupScore, Report, Result, Ruling, Skipped, Verdict, total
from grader.reports import best_first, dump, for_contestant, scores, wording
from grader.text import as_written, as_written_lines, plural

Test = dict[str, object]

_NOT_YOUR_FAULT = "This is not your fault. Tell the course staff, who can have it graded again."
_EMPTY_FILE = hashlib.sha256().hexdigest()


def render(report: Report) -> str:
    contest, who = report.contest, _only_contestant(report)
    entries = best_first(
        for_contestant(r, contest.feedback_on(r.uncounted)) for r in report.results
    )
    rulings = {} if contest.is_disqualified(who) else {r.event: r for r in contest.rulings}
    # A file that is checked by itself belongs to no submission, so the other events are not owed.
    events = [e for e in contest.events.values() if contest.contestants or (who, e.name) in entries]
    score = total(place.points for place in report.standings)
    worths = [event.worth for event in events if not (event.practice and contest.contestants)]
    points = f"{score:,} of {plural(total(worths), 'point')}"
    summary = list(_summary(report, who, points))
    summary += _values(report, [own[0] for own in entries.values()])
    if not entries and not rulings:
        summary += _nothing_submitted(contest.events, ())
    tests: list[Test] = []
    for event in events:
        tests += _tests(event, entries.get((who, event.name), []), rulings.get(event.name))
    return _results(score, summary, tests)


def _summary(report: Report, who: str, points: str) -> Iterator[str]:
    """The lines above the tests: the score, and all that qualifies it."""
    contest = report.contest
    open_events = {name for place in report.standings for name in place.undecided}
    undecided = [event.title for name, event in contest.events.items() if name in open_events]
    yield f"{who}: {points}{' so far' if undecided else ''}"
    if contest.is_disqualified(who):
        yield "You are disqualified, so no entry counts."
    for place in report.standings:
        if place.totals.keys() != {"points"}:
            totals = ", ".join(f"{name} {value}" for name, value in place.totals.items())
            cells = (f"{name} {each.text or each.points}" for name, each in place.scores.items())
            yield f"{totals.capitalize()}: {', '.join(cells)}"
            yield from filter(None, [contest.ranker.legend])
    for ruling in contest.attempt_rulings:
        yield f"Ruling: {wording.overruled(ruling)}"
    if undecided:
        yield f"This score is provisional: {', '.join(undecided)} could not be judged in full."
        yield _NOT_YOUR_FAULT
    elif report.provisional:
        yield "This score is provisional: some cases could not be judged."
    if report.sandbox == "none":
        yield "It ran with no sandbox, so it could have read the answers."
    for skipped in contest.skipped:
        if skipped.file.split("/")[1] == who:
            yield _not_graded(skipped)


def _values(report: Report, results: Iterable[Result]) -> Iterator[str]:
    for result in results:
        event = report.contest.events[result.event]
        if result.measure:
            yield f"{event.title}: {scores.beside_best(result.measure, event.rules.objective)}"
        if event.rules.objective and result.points:
            others = any(each.event == event.name for each in report.rivals)
            basis = "the best entry so far" if others else "no other entry, since none counts"
            yield f"The points for {event.title} come from comparing it with {basis}."


def render_refusal(lines: Iterable[str], own_fault: bool) -> str:
    """The file for a submission that was not run. With none, Gradescope shows no reason."""
    ours = () if own_fault else ("The autograder has a problem.", _NOT_YOUR_FAULT)
    return _results(0, ["This submission was not graded.", *ours, *lines], [])


def require_somebody(contest: Contest) -> None:
    if not contest.contestants:
        reason = "a gradescope report is for one contestant, and this contest has none"
        raise BadSubmission(reason, *_nothing_submitted(contest.events, contest.skipped))


def _nothing_submitted(events: Collection[str], strays: Iterable[Skipped]) -> list[str]:
    """What to tell somebody who has no entry at all."""
    return [*map(_not_graded, strays), "No file to grade was found.", wording.how_to_enter(events)]


def _not_graded(skipped: Skipped) -> str:
    return f"Not graded: {PurePath(skipped.file).name}: {wording.why_skipped(skipped)}"


def _results(score: float, summary: Iterable[str], tests: Sequence[Test]) -> str:
    return dump(
        {
            "score": score,
            "output": _text(summary),
            "output_format": "text",
            "test_output_format": "text",
            "test_name_format": "text",
            "visibility": "visible",
            "stdout_visibility": "hidden",
            "tests": tests,
        }
    )


def _only_contestant(report: Report) -> str:
    people = {*report.contest.contestants, *(result.contestant or "" for result in report.results)}
    if len(people) != 1:
        raise GradeError(
            f"a gradescope report is for one contestant, and this contest has {len(people):,}; "
            "choose one with --contestant FOLDER"
        )
    return people.pop()


def _tests(event: Event, results: Sequence[Result], ruling: Ruling | None) -> Iterator[Test]:
    """One event's tests. What does not count is 0 of 0, so that they add up to the score."""
    if ruling:
        reason = as_written_lines(ruling.reason)
        lines = f"A ruling replaces the points for this event: {reason}".split("\n")
        full = ruling.points >= event.worth
        yield _test(f"{event.title}: ruling", ruling.points, event.worth, full, lines)
    elif not (event.practice or any(each.counts for each in results)):
        missing = [f"No entry for {event.name} was found.", wording.how_to_enter([event.name])]
        lines = [f"No entry for {event.name} counts."] if results else missing
        yield _test(event.title, 0, event.worth, False, lines)
    for result in results:
        counts = not ruling and result.counts and result is results[0]
        for group in result.groups:
            name = f"{event.title}: {group.name}" if group.name else event.title
            remarks = [PurePath(result.file).name]
            if _is_undecided(result, group):
                remarks.append("not judged")
            if not counts:
                remarks.append("not counted")
            name += f" ({', '.join(remarks)})"
            points, worth = (group.points, group.worth) if counts else (0, 0)
            yield _test(name, points, worth, group.passed, _feedback(result, group))


def _is_undecided(result: Result, group: GroupScore) -> bool:
    outcomes = [outcome for _, outcome in result.judged_in(group)]
    return result.undecided and (not result.cases or any(o.verdict.undecided for o in outcomes))


def _feedback(result: Result, group: GroupScore) -> Iterator[str]:
    if not result.cases:  # the contest tells only the verdict
        yield wording.spoken(result.verdict).capitalize() + (
            f": {result.note}" if result.note else ""
        )
        return
    if not group.places:
        yield "This group could not be judged: the pack does not hold its hidden cases."
        return
    yield wording.tally(result, group)
    if not group.passed and result.sha256 == _EMPTY_FILE:
        yield "The file is empty. Save your work, and submit it again."
    if not group.passed and result.note:
        yield f"{wording.spoken(result.verdict).capitalize()}: {result.note}"
    said = result.outcomes[0].evidence
    if result.verdict is Verdict.COMPILE_ERROR and said and group is result.groups[0]:
        yield from said.errors.splitlines()
    if not group.passed and result.hint:
        yield wording.known_mistake(result)
    measured = result.measured()
    for case, outcome in result.judged_in(group):
        if case.name in measured:
            yield f"{case.name}: {scores.beside_best(measured[case.name])}"
        elif outcome.verdict is not Verdict.ACCEPTED:
            line = f"{case.name}: {wording.spoken(outcome.verdict)}"
            yield line if outcome.message in ("", result.note) else f"{line}: {outcome.message}"


def _test(name: str, points: float, worth: float, passed: bool, lines: Iterable[str]) -> Test:
    return {
        "name": as_written(name),
        "score": points,
        "max_score": worth,
        "status": "passed" if passed else "failed",
        "output": _text(lines),
    }


def _text(lines: Iterable[str]) -> str:
    return "\n".join(map(as_written, lines))
