"""The standings in each of their forms, as tables that any report can draw."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import chain, groupby
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.core.ranking.countries import fold
from grader.core.ranking.names import country_names, display_names, group_names
from grader.core.ranking.standings import ranked, standings
from grader.model import Event, Report, Result, Ruling, Score, Standing, Status, total

Cell = float | str | None


class Row(Struct, frozen=True):
    """`score` is the last cell as a number, and `rulings` are those that count towards it.

    `standing` is set where the row is a person's. A group of unknown size has no rank or score,
    and an unranked contestant has no rank.
    `undecided` are the events in which the row's points may yet rise, since we could not judge or
    may not tell.
    """

    rank: int | None
    name: str
    cells: tuple[Cell, ...]
    score: float | None
    rulings: tuple[Ruling, ...] = ()
    undecided: tuple[str, ...] = ()
    standing: Standing | None = None

    @property
    def contestant(self) -> str | None:
        return self.standing.contestant if self.standing else None


class Board(Struct, frozen=True):
    """`subject` heads the names, and `columns` the cells. The last column decides the rank.

    On a board of people the first columns are `events`, and a `language` admits only its entries.
    """

    title: str
    subject: str
    columns: tuple[str, ...]
    rows: Sequence[Row]
    events: tuple[str, ...] = ()
    division: str | None = None
    language: str | None = None
    legend: str = ""  # how to read its cells


def boards(report: Report, by: str) -> list[Board]:
    """The boards of one kind. `by` is a key of `KINDS`."""
    return KINDS[by](report)


class _Rows(Sequence[Row]):
    """Rows that are ranked only when they are read, since a page links to boards that it hides."""

    def __init__(self, ranked: Callable[[], list[Row]]) -> None:
        self._ranked = cache(ranked)

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return len(self._ranked())

    def __iter__(self) -> Iterator[Row]:
        return iter(self._ranked())

    def __getitem__(self, place: Any) -> Any:
        return self._ranked()[place]


def _people(
    report: Report,
    title: str,
    events: Sequence[str],
    division: str | None = None,
    language: str | None = None,
) -> Board:
    """Ranks the contestants on some events, by their entries in one language or in all.

    Only the overall board has those who have entered nothing.
    """
    contest, ranker, wanted = report.contest, report.contest.ranker, frozenset(events)
    if division or language:
        has_rows = any(_is_among(each, wanted, language) for each in report.results)
        ruled = (each for each in contest.rulings if not contest.is_disqualified(each.contestant))
        has_rows |= not language and any(each.event in wanted for each in ruled)
    else:
        has_rows = bool(report.standings)
    ranking = partial(_ranked_people, report, events, language, is_part=bool(division or language))
    rows = _Rows(ranking) if has_rows else ()
    headings = (contest.events[event].short_name for event in events)
    # The main total goes last, where it is always in view.
    columns = (*headings, *map(str.capitalize, ranker.columns[::-1]))
    relative = [each for name in events if (each := contest.events[name]).rules.objective]
    legend = f"{ranker.legend} {_relative(relative)}".strip() if rows else ""
    return Board(title, "Contestant", columns, rows, (*events,), division, language, legend)


def _relative(events: Sequence[Event]) -> str:
    names = ", ".join(each.short_name for each in events)
    return names and f"Points in {names} are relative to the best entry, so they can fall."


def _is_among(result: Result, events: Collection[str], language: str | None) -> bool:
    return result.event in events and language in (None, result.language) and result.counts


def _ranked_people(
    report: Report, events: Sequence[str], language: str | None, *, is_part: bool
) -> list[Row]:
    contest, wanted = report.contest, frozenset(events)
    results = [r for r in report.results if _is_among(r, wanted, language)]
    entered = {(result.contestant, result.event) for result in results} if language else set()
    rulings: defaultdict[str, list[Ruling]] = defaultdict(list)
    for each in contest.rulings:
        if each.event in wanted and (not language or (each.contestant, each.event) in entered):
            rulings[each.contestant].append(each)
    counted = tuple(chain.from_iterable(rulings.values()))
    places = report.standings
    is_whole = (len(results), len(counted)) == (len(report.results), len(contest.rulings))
    if is_part and not (is_whole and all(place.scores for place in places)):
        entrants = {
            who: replace(each, has_profile=False) for who, each in contest.contestants.items()
        }
        places = standings(results, replace(contest, rulings=counted, contestants=entrants))
    names, totals = display_names(contest), contest.ranker.columns[::-1]
    rows = []
    for place in places:
        who, figures = place.contestant, [place.totals[name] for name in totals]
        cells = (*map(_cell, map(place.scores.get, events)), *figures)
        own = tuple(rulings.get(who, ()))
        undecided = tuple(sorted(place.undecided, key=events.index))
        rows.append(Row(place.rank, names.get(who, who), cells, figures[-1], own, undecided, place))
    # Ties go by the name that is shown, since a folder from intake has a meaningless one.
    runs = groupby(rows, key=lambda row: row.rank or row.contestant)
    return [row for _, tied in runs for row in sorted(tied, key=lambda row: fold(row.name))]


def _cell(score: Score | None) -> Cell:
    return None if score is None else score.text or score.points


def _languages(report: Report, events: Sequence[str]) -> list[str]:
    wanted = frozenset(events)
    return sorted({result.language for result in report.results if _is_among(result, wanted, None)})


def _overall(report: Report) -> list[Board]:
    return [_people(report, "Standings", list(report.contest.counted_events))]


def _by_division(report: Report) -> list[Board]:
    """Each division as a whole, and then in each language, as the Games ran them."""
    divisions: defaultdict[str, list[str]] = defaultdict(list)
    for event in report.contest.counted_events.values():
        divisions[(event.division or "no division").capitalize()].append(event.name)
    return [
        _people(report, f"{division}, {language or 'all languages'}", events, division, language)
        for division, events in sorted(divisions.items())
        for language in (None, *_languages(report, events))
    ]


def _by_language(report: Report) -> list[Board]:
    events = list(report.contest.counted_events)
    return [
        _people(report, f"In {each}", events, None, each) for each in _languages(report, events)
    ]


def _by_country(report: Report) -> list[Board]:
    country, main = country_names(report.contest), report.contest.ranker.columns[0]
    members: defaultdict[str, list[Standing]] = defaultdict(list)
    for place in report.standings:
        if place.contestant in country and place.rank and place.scores:
            members[country[place.contestant]].append(place)
    totals = {name: total(each.totals[main] for each in own) for name, own in members.items()}
    sign = -1 if main in report.contest.ranker.least_wins else 1
    rows = tuple(
        Row(
            rank=rank,
            name=name,
            cells=(len(members[name]), totals[name]),
            score=totals[name],
            rulings=tuple(r for r in report.contest.rulings if country.get(r.contestant) == name),
            undecided=tuple(sorted({e for each in members[name] for e in each.undecided})),
        )
        for rank, name in ranked({name: sign * each for name, each in totals.items()})
    )
    return [Board("Countries", "Country", ("Contestants", main.capitalize()), rows)]


def _by_group(report: Report) -> list[Board]:
    sizes, group = report.contest.user_groups, group_names(report.contest)
    sent = {entry.contestant for entry in report.contest.attempts if not entry.uncounted}
    entrants = {who for who in sent if report.contest.status(who) is Status.RANKED}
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
