"""The jury's list of all attempts, and rejudging those that it shows."""

from collections.abc import Mapping

from flask import Blueprint, redirect, request
from werkzeug.wrappers import Response

from grader.grading import event_named, spoken
from grader.model import Result, Verdict
from grader.plugins.server.live.submissions import Submission
from grader.plugins.server.web.acts import as_conflict
from grader.plugins.server.web.attempt_rows import attempt_rows
from grader.plugins.server.web.guards import for_the_jury, member
from grader.plugins.server.web.paging import page
from grader.plugins.server.web.repeats import once
from grader.plugins.server.web.sending import own
from grader.plugins.server.web.services import services
from grader.text import as_written, shorten

_PER_PAGE = 100
_FILTERS = ("q", "contestant", "event", "language", "verdict")
_NOT_ACCEPTED = "not-accepted"

routes = Blueprint("judging", __name__, url_prefix="/jury")
routes.before_request(for_the_jury)


@routes.get("/attempts")
def attempts() -> Response:
    live, wanted = services().round, _filters()
    found, first = _matching(wanted), max(request.args.get("from", 0, type=int), 0)
    languages = {each.attempt.program.language for each in live.submissions.attempts()}
    return page(
        "jury/attempts.html",
        live=True,
        rows=attempt_rows(found[first : first + _PER_PAGE]),
        found=len(found),
        first=first,
        per_page=_PER_PAGE,
        wanted=wanted,
        teams=sorted(live.contest.contestants, key=services().names.sort_key),
        languages=sorted(languages),
        verdicts=[_NOT_ACCEPTED, *(each for each in Verdict if each is not Verdict.NOT_RUN)],
    )


@routes.post("/rejudge")
@once(seconds=5)
def rejudge() -> Response:
    """Of one `attempt`, or of all that the filters show. Its preview waits on the Jury page."""
    live, names = services().round, services().names
    if "attempt" in request.form:
        chosen = [one := own(request.form["attempt"], is_attempt=True)]
        chosen_by = f"{one.attempt.program.file.rpartition('/')[2]} of {names.of(one.owner)}"
    else:
        chosen = _matching(wanted := _filters())
        wanted["contestant"] = names.of(wanted["contestant"])
        wanted["verdict"], wanted["search"] = spoken(wanted["verdict"]), wanted.pop("q")
        given = ", ".join(f"{key} {value}" for key, value in wanted.items() if value)
        chosen_by = as_written(shorten(given, 200)) or "the whole contest"
    with as_conflict():
        judged = [each.attempt for each in chosen if each.result]
        live.rejudger.start(judged, chosen_by, member().name)
    return redirect("/jury", 303)


@routes.post("/rejudge/<identity>/cancel")
def cancel(identity: str) -> Response:
    services().round.rejudger.cancel(identity)
    return redirect("/jury", 303)


def _filters() -> dict[str, str]:
    wanted = {key: request.values.get(key, "") for key in _FILTERS}
    lineup = services().round.contest.lineup
    return wanted | {"event": event_named(wanted["event"], lineup) or wanted["event"]}


def _matching(wanted: Mapping[str, str]) -> list[Submission]:
    table = services().round.submissions
    sent = table.attempts(wanted["contestant"] or None)
    owners = {each.owner for each in sent}
    if wanted["q"]:
        owners = {who for who in owners if services().names.matches(who, wanted["q"])}
    return [
        each
        for each in sent
        if each.owner in owners
        and wanted["event"] in ("", each.attempt.event)
        and wanted["language"] in ("", each.attempt.program.language)
        and (not wanted["verdict"] or _has_verdict(table.result(each), wanted["verdict"]))
    ]


def _has_verdict(result: Result | None, wanted: str) -> bool:
    if result is None:
        return False
    return result.verdict.failed if wanted == _NOT_ACCEPTED else result.verdict == wanted
