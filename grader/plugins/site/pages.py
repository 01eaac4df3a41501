"""Decides which pages the site has."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from functools import cache, partial
from itertools import chain
from operator import attrgetter

from grader.model import Report, Result
from grader.plugins.site.markup import statement
from grader.plugins.site.paths import board_page, contestant_page, event_page
from grader.plugins.site.repeats import DrawnCells, DrawnGroups
from grader.plugins.site.templating import (
    Boards,
    all_boards,
    assets,
    contest_facts,
    new_environment,
    settled_events,
    statement_languages,
)
from grader.reports import Board, Row, as_public, for_everyone, minute_of, public_reasons, roles

Page = tuple[str, str, Mapping[str, object]]  # its path, its template, and what that is told


def render(report: Report) -> dict[str, str]:
    now = datetime.now(UTC)
    is_published = report.contest.publish_references is not False
    references = settled_events(report.contest, now) if is_published else []
    report = as_public(report, now)
    tables = all_boards(report)
    ungraded = public_reasons(report.contest)
    ranked = {place.contestant for place in report.standings}
    unplaced = [who for who in ungraded if who not in ranked]
    environment = new_environment()
    environment.globals |= contest_facts(report, tables, now, references=references) | {
        "ungraded": ungraded,
        "unplaced": unplaced,
        "zone": report.contest.zone,
        "minute_of": partial(minute_of, contest=report.contest),
        "board_page": board_page,
        "contestant_page": cache(contestant_page),
        "event_page": cache(event_page),
    }
    environment.globals["groups_of"] = DrawnGroups(environment)
    environment.globals["shared_cell"] = DrawnCells(environment)
    pages = chain(
        _board_pages(tables),
        _event_pages(report),
        _contestant_pages(report, tables),
        map(_unplaced_page, unplaced),
    )
    site = {
        path: environment.get_template(template).render(root="../" * path.count("/"), **context)
        for path, template, context in pages
    }
    return site | assets()


def _board_pages(tables: Boards) -> Iterator[Page]:
    for kind, each in tables.items():
        for board in each:
            yield board_page(kind, board), "standings.html", {"kind": kind, "board": board}


def _event_pages(report: Report) -> Iterator[Page]:
    for name, event in report.contest.events.items():
        languages = statement_languages(event)
        paths = {code: event_page(name, code) for code in languages}
        paths[languages[0]] = event_page(name)
        rulings = [ruling for ruling in report.contest.rulings if ruling.event == name]
        for code, path in paths.items():
            heading, body = statement(event.statements.get(code, ""))
            text = {"language": code, "heading": heading, "body": body, "translations": paths}
            yield path, "event.html", {"name": name, "rulings": rulings, **text}


def _contestant_pages(report: Report, tables: Boards) -> Iterator[Page]:
    places: defaultdict[str, list[tuple[str, Board, Row]]] = defaultdict(list)
    for kind, each in tables.items():
        for board in each:
            for row in board.rows:
                if row.contestant is not None and (row.rank or kind == "overall"):
                    places[row.contestant].append((kind, board, row))
    sizes = {id(b): sum(bool(row.rank) for row in b.rows) for b in chain(*tables.values())}
    entries = _entries(report)
    for who, ((_, overall, row), *others) in places.items():
        results = {event: entries.get((who, event), []) for event in report.contest.events}
        context = {"overall": overall, "row": row, "places": others, "results": results}
        context["ranked"] = lambda board: sizes[id(board)]
        yield contestant_page(who), "contestant.html", {"who": who, **context}


def _entries(report: Report) -> dict[tuple[str | None, str], list[tuple[Result, str]]]:
    """By contestant and event, what is public of each as they came, with the part that it plays."""
    contest, played = report.contest, roles(report.results, report.contest)
    entries: defaultdict[tuple[str | None, str], list[tuple[Result, str]]] = defaultdict(list)
    for each in sorted(report.results, key=attrgetter("arrival")):
        shown = for_everyone(each, contest.feedback), played.get(each.file, "")
        entries[each.contestant, each.event].append(shown)
    return entries


def _unplaced_page(who: str) -> Page:
    """For a contestant of whose files none was graded."""
    return contestant_page(who), "contestant.html", {"who": who, "row": None, "places": ()}
