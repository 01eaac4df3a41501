"""The audit's findings, for the jury."""

from flask import Blueprint, redirect
from werkzeug.exceptions import NotFound
from werkzeug.wrappers import Response

from grader.model import Attempt
from grader.plugins.audit.reports.as_html import facts, pair_facts
from grader.plugins.audit.reports.wording import LEAD
from grader.plugins.server.live.submissions import Submission
from grader.plugins.server.web.guards import for_the_jury
from grader.plugins.server.web.paging import page
from grader.plugins.server.web.services import services

routes = Blueprint("audit", __name__, url_prefix="/jury/audit")
routes.before_request(for_the_jury)


@routes.get("")
def findings() -> Response:
    """The first visit starts an audit."""
    live = services().round
    is_busy, done = live.auditor.is_busy, live.auditor.latest
    if not done:
        live.auditor.start()
    return page(
        "jury/audit.html",
        done=done,
        is_busy=is_busy or not done,
        is_stale=done and done.version != live.submissions.version,
        id_of=lambda attempt: Submission.of(attempt).id,
        facts=facts(done.audit, _name_of) if done and done.audit else None,
    )


@routes.post("")
def start() -> Response:
    services().round.auditor.start()
    return redirect("/jury/audit", 303)


@routes.get("/pairs/<first>/<second>")
def pair(first: str, second: str) -> Response:
    done = services().round.auditor.latest
    if done and done.audit:
        for place, each in enumerate(done.audit.similar):
            if [Submission.of(attempt).id for attempt in each.attempts] == [first, second]:
                sides = pair_facts(done.audit, place, _name_of)
                return page(
                    "jury/pair.html", pair=each, sides=sides, ids=(first, second), lead=LEAD
                )
    raise NotFound("The latest audit has no such pair.")


def _name_of(attempt: Attempt) -> str:
    contest = services().round.contest
    event = (
        contest.events[attempt.event].short_name
        if attempt.event in contest.events
        else attempt.event
    )
    time = f", {attempt.received.astimezone(contest.zone):%H:%M:%S}" if attempt.received else ""
    return f"{services().names.of(attempt.contestant or '')} ({event}{time})"
