"""The default report: the references, the standings, and why each failed entry failed."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from grader.model import Report, Result, Verdict
from grader.model.access import awaits_final
from grader.reports import Page, add_changes, best_first, boards, scores, undecided, wording


def render(report: Report, style: str) -> str:
    page, contest = Page(style), report.contest

    def section(title: str, subject: str, notes: Sequence[tuple[str, str]]) -> None:
        if notes:
            page.heading(title)
            page.notes((subject, "Remark"), notes)

    broken = report.failing_references
    section("References that fail their own fixtures", "Reference", list(_failures(report, broken)))
    section(f"{contest.title}: references", "Event", list(_references(report)))
    caveat = " (provisional)" if report.provisional else ""
    for board in boards(report, report.request.by):
        page.heading(board.title + caveat)
        rows = [(row.rank, row.name, *undecided.marked_cells(board, row)) for row in board.rows]
        if rows:
            page.table(("Rank", board.subject, *board.columns), rows, names=1)
        else:
            page.remark("Nobody is here yet.")
        for legend in undecided.legends(board):
            page.remark(legend)
    if awaits_final(contest, datetime.now(UTC)):
        page.remark(wording.NOT_FINAL)
    counted = [each for each in report.results if each.counts]
    section("Raw values", "Entry", list(_values(report, counted)))
    section("Totals from several attempts", "Of", list(_merged(report)))
    section("Failed entries", "Entry", list(_failures(report, counted)))
    section("Entries that do not count", "Entry", list(_uncounted(report)))
    section("Disqualified", "Contestant", list(_disqualified(report)))
    section("Rulings", "On", list(_rulings(report)))
    section("Not graded", "File", list(_skipped(report)))
    if report.changes:
        add_changes(page, report.changes, contest.contestants)
    return page.text()


def _references(report: Report) -> Iterator[tuple[str, str]]:
    events = report.contest.events
    names = {name: f"{event.label} {name}".strip() for name, event in events.items()}
    longest = max(map(len, names.values()))
    for name in events:
        languages: dict[Verdict, list[str]] = {}
        for result in report.references:
            if result.event == name:
                languages.setdefault(result.verdict, []).append(result.language)
        parts = [f"{verdict} in {', '.join(names)}" for verdict, names in languages.items()]
        yield names[name].ljust(longest), "; ".join(parts) or "it has no reference"


def _values(report: Report, results: Sequence[Result]) -> Iterator[tuple[str, str]]:
    """Of each contestant's best entry in each event that has an objective, the best first."""
    entries = best_first(each for each in results if each.measure)
    best = sorted((own[0] for own in entries.values()), key=lambda each: -each.points)
    for name, event in report.contest.events.items():
        for result in best:
            if result.event == name and result.measure:
                named = wording.whose(result.file, report.contest.contestants)
                told = scores.beside_best(result.measure, event.rules.objective)
                yield wording.short_path(result.file), named + told


def _merged(report: Report) -> Iterator[tuple[str, str]]:
    for place in report.standings:
        named = wording.whose(place.contestant, report.contest.contestants)
        for event, score in place.scores.items():
            if score.is_merged:
                told = f"{score.points} = {scores.made_up(score)}"
                yield f"{place.contestant}, {event}", named + told


def _failures(report: Report, results: Sequence[Result]) -> Iterator[tuple[str, str]]:
    for result in results:
        if result.verdict is not Verdict.ACCEPTED:
            named = wording.whose(result.file, report.contest.contestants)
            yield wording.short_path(result.file), named + wording.reason(result)
            if result.hint:
                yield "", f"Known mistake: {result.hint}"


def _uncounted(report: Report) -> Iterator[tuple[str, str]]:
    for result in report.results:
        if result.uncounted:
            named = wording.whose(result.file, report.contest.contestants)
            told = wording.reason(result) if result.verdict.failed else result.verdict
            yield wording.short_path(result.file), f"{named}{result.uncounted}; {told}"


def _disqualified(report: Report) -> Iterator[tuple[str, str]]:
    for who, contestant in report.contest.contestants.items():
        if report.contest.is_disqualified(who):
            yield who, f"{contestant.name} is left out of the standings"


def _rulings(report: Report) -> Iterator[tuple[str, str]]:
    for contestant, event, words in wording.all_rulings(report.contest):
        first, *further = words.split("\n")
        named = wording.whose(contestant, report.contest.contestants)
        yield f"{contestant}, {event}", named + first
        yield from (("", line) for line in further)


def _skipped(report: Report) -> Iterator[tuple[str, str]]:
    for each in report.contest.skipped:
        named = wording.whose(each.file, report.contest.contestants)
        yield wording.short_path(each.file), named + wording.why_skipped(each)
