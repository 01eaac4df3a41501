"""What the templates are told, on the site and on the server alike."""

import math
from base64 import b64encode
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from jinja2 import BaseLoader, ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from msgspec.structs import replace

from grader.addresses import in_public
from grader.files.times import format_time
from grader.model import (
    Blob,
    Contest,
    Contestant,
    Event,
    FeedbackLevel,
    Report,
    Status,
    signature_of,
    total,
)
from grader.model.access import awaits_final, hides_results, is_over, last_deadline
from grader.model.stamps import without_stamp
from grader.plugins.site.markup import exactly, verbatim
from grader.plugins.site.names import country_aliases, language_name
from grader.plugins.site.paths import case_anchor
from grader.plugins.site.rates import share_of, solve_rates
from grader.reports import (
    KINDS,
    Board,
    cases,
    country_names,
    display_names,
    group_names,
    public_part,
    scores,
    shown_cases,
    wording,
)
from grader.text import plural

Boards = Mapping[str, Sequence[Board]]

_PACKAGE = "grader.plugins.site"
# Each is one file on the site, joined from these. A page on disk cannot import modules.
_ASSETS = {
    "site.css": ("site.css", "prose.css", "standings.css", "jury.css"),
    "site.js": (
        "site.js",
        "copying.js",
        "search.js",
        "columns.js",
        "wide.js",
        "own_row.js",
        "refreshing.js",
        "standings.js",
    ),
}


class _Person(NamedTuple):
    """What is public of a profile. Extra time is not, since it may tell of somebody's health."""

    affiliation: str | None
    members: tuple[str, ...]
    is_unranked: bool


class _RuledAttempt(NamedTuple):
    event: str
    language: str
    verdict: str
    reason: str


def new_environment(*preferred: BaseLoader) -> Environment:
    """The site's templates, less any that a `preferred` loader has too."""
    environment = Environment(
        loader=ChoiceLoader([*preferred, PackageLoader(_PACKAGE)]),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "spoken": wording.spoken,
        "titled": wording.titled,
        "plural": plural,
        "brief": _brief,
        "time": format_time,
        "exactly": exactly,
        "verbatim": verbatim,
        "download": _download,
        "entry_name": _entry_name,
        "language_name": language_name,
    }
    environment.globals |= {
        "case_anchor": cache(case_anchor),
        "not_final": wording.NOT_FINAL,
        "tally": wording.tally,
        "beside_best": scores.beside_best,
        "out_of": lambda points, *rest: scores.out_of(_brief(points), *rest),
        "raw_value": scores.raw,
        "terms": wording.terms,
        "given_parts": cases.given_parts,
        "expected_files": cases.expected_files,
        "share_of": share_of,
        "signature_of": signature_of,
        "drawn": lambda row, draw: draw(row),  # a server keeps the rows that it has drawn
    }
    return environment


def assets() -> dict[str, str]:
    folder = files(_PACKAGE) / "assets"
    return {
        asset: "\n".join((folder / part).read_text("utf-8") for part in parts)
        for asset, parts in _ASSETS.items()
    }


def all_boards(report: Report) -> Boards:
    """By kind, those that have somebody on them. The overall one is always there."""
    tables = {kind: [each for each in make(report) if each.rows] for kind, make in KINDS.items()}
    tables["overall"] = tables["overall"] or KINDS["overall"](report)
    return tables


def contest_facts(
    report: Report, tables: Boards, now: datetime, *, references: Collection[str]
) -> dict[str, object]:
    """What every template is told, in place of a report with hidden cases, sources and the seed.

    It has the `references` of those events alone.
    """
    contest, schedule = report.contest, report.contest.schedule
    countries = country_names(contest)
    frozen = schedule.is_frozen(now) or any(schedule.is_frozen(r.received) for r in report.results)
    return {
        "contest_title": contest.title,
        "provisional": report.provisional,
        "starts": schedule.start if schedule.is_early(now) else None,
        "frozen_since": schedule.freeze if frozen else None,
        "hides_results": hides_results(contest, now),
        "ends": schedule.end,
        "awaits_final": awaits_final(contest, now),
        "is_final": report.is_final,
        "ranker": contest.ranker,
        "rules": contest.ranker.rules.replace("{penalty}", str(contest.penalty)),
        "entry_count": sum(each.counts for each in report.results),
        "events": {
            name: _published(each, name in references) for name, each in contest.events.items()
        },
        "best_values": {
            name: scores.best_so_far(contest.events[name], bests)
            for name, bests in report.bests.items()
        },
        "tells_groups": contest.feedback is not FeedbackLevel.VERDICT,
        "rates": solve_rates(report),
        "tables": tables,
        "overruled": _overruled(report),
        "names": display_names(contest),
        "people": {who: _introduced(each) for who, each in contest.contestants.items()},
        "countries": countries,
        "aliases": country_aliases(set(countries.values())),
        "groups": group_names(contest),
    }


def settled_events(contest: Contest, now: datetime) -> list[str]:
    """Those whose references may show. Ask this of the whole contest, which has every clock.

    Until the thaw, the jury may yet extend a round that ended in the freeze.
    """
    return [
        name
        for name, event in contest.events.items()
        if is_over(contest, event, now)
        and not contest.schedule.is_frozen(last_deadline(contest, event))
    ]


def _introduced(contestant: Contestant) -> _Person:
    return _Person(contestant.affiliation, contestant.members, contestant.status is Status.UNRANKED)


def _overruled(report: Report) -> dict[str, list[_RuledAttempt]]:
    """By contestant, the rulings on their attempts."""
    found: dict[str, list[_RuledAttempt]] = {}
    rulings = report.contest.rulings_by_file
    for result in report.results if rulings else ():
        if (ruling := rulings.get(result.file)) and not result.pending:
            ruled = _RuledAttempt(ruling.event, result.language, ruling.verdict, ruling.reason)
            found.setdefault(ruling.contestant, []).append(ruled)
    return found


def statement_languages(event: Event) -> list[str]:
    """English comes first."""
    return sorted(event.statements, key=lambda code: (code != "en", code)) or ["en"]


def _as_text(value: object) -> object:
    """Everything that a template prints passes through here, and is then escaped."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return in_public(value)
    return value


def _brief[T](points: T) -> T | float:
    """Five digits fit a cell. They are cut and not rounded, so that only full points look full."""
    if not isinstance(points, float):
        return points
    places = max(5 - len(str(int(abs(points)))), 2)
    return total([math.trunc(round(points * 10**places, 4)) / 10**places])


def _entry_name(file: str) -> Markup:
    """A file's name without its time, since `event@time.py` would pass for an address."""
    return Markup("<bdi>{}</bdi>").format(_as_text(without_stamp(file)))


def _download(data: Blob) -> Markup:
    """A file as an address, since a site is made of texts. Browsers save it, and never show it."""
    return Markup("data:application/octet-stream;base64," + b64encode(data.read()).decode())


def _published(event: Event, with_references: bool) -> Event:
    references = event.references if with_references else ()
    return replace(public_part(event), cases=tuple(shown_cases(event)), references=references)
