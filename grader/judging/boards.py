"""The standings in each of their forms, as tables that any report can draw."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from grader.judging.countries import Countries, fold
from grader.judging.standings import ranked, standings
from grader.model import Contest, Report, Standing, total

Cell = float | str | None


class Row(Struct, frozen=True):
    """`contestant` is set where the row is a person's. A group of unknown size has no rank."""

    rank: int | None
    name: str
    cells: tuple[Cell, ...]
    contestant: str | None = None


class Board(Struct, frozen=True):
    """`subject` heads the names, and `columns` the cells. The last column decides the rank."""

    title: str
    subject: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]


def boards(report: Report, by: str) -> list[Board]:
    return KINDS[by](report)


def display_names(contest: Contest) -> dict[str, str]:
    """Anyone may pick any nickname, so those that two contestants share get the folder's name."""
    people = contest.contestants.values()
    uses = Counter(fold(each.name) for each in people)
    return {
        each.id: each.name
        if uses[fold(each.name)] == 1 or each.name == each.id
        else f"{each.name} ({each.id})"
        for each in people
    }


def _people(report: Report, title: str, events: Sequence[str], places: Sequence[Standing]) -> Board:
    names = display_names(report.contest)
    rows = (
        Row(p.rank, names[p.contestant], (*map(p.events.get, events), p.points), p.contestant)
        for p in places
    )
    return Board(title, "Contestant", (*events, "Points"), tuple(rows))


def _part(report: Report, title: str, events: Sequence[str], language: str | None) -> Board:
    results = [r for r in report.results if r.event in events and language in (None, r.language)]
    entered = {(result.contestant, result.event) for result in results}
    rulings = [
        ruling
        for ruling in report.contest.rulings
        if ruling.event in events and (not language or (ruling.contestant, ruling.event) in entered)
    ]
    return _people(report, title, events, standings(results, rulings))


def _languages(report: Report, events: Sequence[str]) -> list[str]:
    return sorted({result.language for result in report.results if result.event in events})


def _overall(report: Report) -> list[Board]:
    return [_people(report, "Standings", list(report.contest.events), report.standings)]


def _by_division(report: Report) -> list[Board]:
    """Each division as a whole, and then in each language, as the Games ran them."""
    divisions: defaultdict[str, list[str]] = defaultdict(list)
    for event in report.contest.events.values():
        divisions[(event.division or "no division").capitalize()].append(event.name)
    return [
        _part(report, f"{division}, {language or 'all languages'}", events, language)
        for division, events in sorted(divisions.items())
        for language in (None, *_languages(report, events))
    ]


def _by_language(report: Report) -> list[Board]:
    events = list(report.contest.events)
    return [_part(report, f"In {each}", events, each) for each in _languages(report, events)]


def _by_country(report: Report) -> list[Board]:
    countries = Countries()
    spellings: dict[str, str] = {}
    points: defaultdict[str, list[float]] = defaultdict(list)
    for place in report.standings:
        if written := report.contest.contestants[place.contestant].country:
            name = countries.known(written) or spellings.setdefault(fold(written), written)
            points[name].append(place.points)
    totals = {name: total(each) for name, each in points.items()}
    rows = (Row(rank, name, (len(points[name]), totals[name])) for rank, name in ranked(totals))
    return [Board("Countries", "Country", ("Contestants", "Points"), tuple(rows))]


def _by_group(report: Report) -> list[Board]:
    sizes = report.contest.user_groups
    spellings = {fold(name): name for name in sizes}
    entered: Counter[str] = Counter()
    for who in sorted({entry.contestant for entry in report.contest.entries}):
        if written := report.contest.contestants[who].group:
            entered[spellings.setdefault(fold(written), written)] += 1
    shares = {name: min(Fraction(entered[name], size), Fraction(1)) for name, size in sizes.items()}
    rows = [
        Row(rank, name, (entered[name], sizes[name], f"{float(shares[name]):.1%}"))
        for rank, name in ranked(shares)
    ]
    rows += [Row(None, name, (entered[name], None, None)) for name in sorted({*entered} - {*sizes})]
    return [
        Board("User Group Challenge", "User group", ("Entered", "Members", "Share"), tuple(rows))
    ]


KINDS: Mapping[str, Callable[[Report], list[Board]]] = {
    "overall": _overall,
    "division": _by_division,
    "language": _by_language,
    "country": _by_country,
    "group": _by_group,
}
