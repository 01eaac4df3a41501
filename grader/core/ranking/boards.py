"""The standings in each of their forms, as tables that any report can draw."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from grader.core.ranking.countries import fold
from grader.core.ranking.names import country_names, display_names, group_names
from grader.core.ranking.standings import ranked, standings
from grader.model import Contest, Ranking, Report, Ruling, Standing, Tries, total

Cell = float | str | None


class Row(Struct, frozen=True):
    """`score` is the last cell as a number, and `rulings` are those that count towards it.

    `contestant` is set where the row is a person's. A group of unknown size has no rank or score.
    `undecided` are the events in which the row's points may yet rise, since we could not judge or
    may not tell. Under ICPC ranking, a person's row also has their `tries` and their `penalty`.
    """

    rank: int | None
    name: str
    cells: tuple[Cell, ...]
    score: float | None
    contestant: str | None = None
    rulings: tuple[Ruling, ...] = ()
    undecided: tuple[str, ...] = ()
    points: Mapping[str, float] = {}  # a person's, by event
    tries: Mapping[str, Tries] = {}  # by event
    penalty: int | None = None


class Board(Struct, frozen=True):
    """`subject` heads the names, and `columns` the cells. The last column decides the rank.

    On a board of people the first columns are `events`, and a `language` admits only its entries.
    """

    title: str
    subject: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    events: tuple[str, ...] = ()
    division: str | None = None
    language: str | None = None


def boards(report: Report, by: str) -> list[Board]:
    """The boards of one kind. `by` is a key of `KINDS`."""
    return KINDS[by](report)


def _people(
    report: Report,
    title: str,
    events: Sequence[str],
    division: str | None = None,
    language: str | None = None,
) -> Board:
    """Ranks the contestants on some events, by their entries in one language or in all."""
    results = [r for r in report.results if r.event in events and language in (None, r.language)]
    entered = {(result.contestant, result.event) for result in results}
    rulings: defaultdict[str, list[Ruling]] = defaultdict(list)
    for each in report.contest.rulings:
        if each.event in events and (not language or (each.contestant, each.event) in entered):
            rulings[each.contestant].append(each)
    names = display_names(report.contest)
    unjudged = {(each.contestant, each.event) for each in results if each.undecided or each.pending}
    contest = replace(report.contest, rulings=(*chain.from_iterable(rulings.values()),))
    rows = []
    for place in standings(results, contest):
        who = place.contestant
        cells = (*map(place.events.get, events), place.points)
        own_rulings = tuple(rulings.get(who, ()))
        settled = {each.event for each in own_rulings} | _with_full_marks(contest, place)
        undecided = tuple(e for e in events if (who, e) in unjudged and e not in settled)
        name = names.get(who, who)
        row = Row(place.rank, name, cells, place.points, who, own_rulings, undecided, place.events)
        rows.append(_with_tries(row, place, events) if contest.ranking is Ranking.ICPC else row)
    # Ties go by the name that is shown, since a folder from intake has a meaningless one.
    rows.sort(key=lambda row: (row.rank, fold(row.name)))
    totals = ("Penalty", "Solved") if contest.ranking is Ranking.ICPC else ("Points",)
    columns = (*events, *totals)
    return Board(title, "Contestant", columns, tuple(rows), tuple(events), division, language)


def _with_tries(row: Row, place: Standing, events: Sequence[str]) -> Row:
    tries = {event: place.tries[event] for event in events if event in place.tries}
    cells = (_spelt(tries[event]) if event in tries else None for event in events)
    return replace(
        row,
        cells=(*cells, place.penalty, place.solved),
        score=place.solved,
        undecided=tuple(event for event, each in tries.items() if each.waiting),
        tries=tries,
        penalty=place.penalty,
    )


def _spelt(tries: Tries) -> str:
    """As in `2/47*`: the tries, the minute of the solve, and a star for the first."""
    minute = "-" if tries.minute is None else tries.minute
    return f"{tries.judged}/{minute}{'*' if tries.first else ''}"


def _with_full_marks(contest: Contest, place: Standing) -> set[str]:
    return {name for name, points in place.events.items() if points == contest.events[name].worth}


def _languages(report: Report, events: Sequence[str]) -> list[str]:
    return sorted({result.language for result in report.results if result.event in events})


def _overall(report: Report) -> list[Board]:
    return [_people(report, "Standings", list(report.contest.events))]


def _by_division(report: Report) -> list[Board]:
    """Each division as a whole, and then in each language, as the Games ran them."""
    divisions: defaultdict[str, list[str]] = defaultdict(list)
    for event in report.contest.events.values():
        divisions[(event.division or "no division").capitalize()].append(event.name)
    return [
        _people(report, f"{division}, {language or 'all languages'}", events, division, language)
        for division, events in sorted(divisions.items())
        for language in (None, *_languages(report, events))
    ]


def _by_language(report: Report) -> list[Board]:
    events = list(report.contest.events)
    return [
        _people(report, f"In {each}", events, None, each) for each in _languages(report, events)
    ]


def _by_country(report: Report) -> list[Board]:
    country = country_names(report.contest)
    points: defaultdict[str, list[float]] = defaultdict(list)
    by_solves = report.contest.ranking is Ranking.ICPC
    for place in report.standings:
        if place.contestant in country:
            points[country[place.contestant]].append(place.solved if by_solves else place.points)
    totals = {name: total(each) for name, each in points.items()}
    undecided: defaultdict[str, set[str]] = defaultdict(set)
    for row in _overall(report)[0].rows:
        if row.contestant in country:
            undecided[country[row.contestant]].update(row.undecided)
    rows = tuple(
        Row(
            rank=rank,
            name=name,
            cells=(len(points[name]), totals[name]),
            score=totals[name],
            rulings=tuple(r for r in report.contest.rulings if country.get(r.contestant) == name),
            undecided=tuple(sorted(undecided[name])),
        )
        for rank, name in ranked(totals)
    )
    columns = ("Contestants", "Solved" if by_solves else "Points")
    return [Board("Countries", "Country", columns, rows)]


def _by_group(report: Report) -> list[Board]:
    sizes, group = report.contest.user_groups, group_names(report.contest)
    entrants = {entry.contestant for entry in report.contest.attempts}
    entered = Counter(name for who, name in group.items() if who in entrants)
    shares = {name: min(Fraction(entered[name], size), Fraction(1)) for name, size in sizes.items()}
    rows = []
    for rank, name in ranked(shares):
        share = float(shares[name])
        rows.append(Row(rank, name, (entered[name], sizes[name], f"{share:.1%}"), share))
    for name in sorted({*entered} - {*sizes}):
        rows.append(Row(None, name, (entered[name], None, None), None))
    columns = ("Entered", "Members", "Share")
    return [Board("User Group Challenge", "User group", columns, tuple(rows))]


KINDS: Mapping[str, Callable[[Report], list[Board]]] = {
    "overall": _overall,
    "division": _by_division,
    "language": _by_language,
    "country": _by_country,
    "group": _by_group,
}
