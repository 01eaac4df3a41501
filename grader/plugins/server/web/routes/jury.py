"""The jury's desk, its log, and applying what waits there."""

import time

from flask import Blueprint, redirect, request
from werkzeug.exceptions import BadRequest
from werkzeug.wrappers import Response

from grader.grading import ask_to_apply, judged_elsewhere, rejudging
from grader.model import ActKind, Contestant, Status
from grader.plugins.server.live.submissions import State
from grader.plugins.server.web.acts import as_conflict
from grader.plugins.server.web.guards import for_the_jury, member
from grader.plugins.server.web.paging import page
from grader.plugins.server.web.repeats import once
from grader.plugins.server.web.services import services

_NEWEST_ACTS = 10
_PATIENCE = 45  # seconds, which is within a proxy's

routes = Blueprint("jury", __name__, url_prefix="/jury")
routes.before_request(for_the_jury)


@routes.get("")
def overview() -> Response:
    live = services().round
    everything = live.submissions.attempts()
    unfinished = [
        s for s in (*everything[::-1], *live.submissions.checks()) if s.state is not State.DONE
    ]
    results = [(each, live.submissions.result(each)) for each in everything]
    elsewhere = live.judging.snapshot.recorder.elsewhere
    return page(
        "jury/overview.html",
        count=len(everything),
        queue=sorted(unfinished, key=lambda submission: submission.state is not State.JUDGING),
        unjudged=[
            (submission, result) for submission, result in results if result and result.undecided
        ],
        disputable=[
            (submission, result) for submission, result in results if result and result.plea
        ],
        failing=[each for each in live.submissions.references if each.reference_failures()],
        people=sorted(
            filter(_is_exception, live.contest.contestants.values()),
            key=lambda each: services().names.sort_key(each.id),
        ),
        trouble=live.editor.trouble,
        alarms=live.steward.alarms,
        clock_lead=round(live.clock.lead),
        elsewhere=judged_elsewhere(len(elsewhere)) if elsewhere else "",
        restless=live.steward.restless,
        is_reading=live.editor.is_reading,
        trying=proposal.unjudged if (proposal := live.editor.proposal) else 0,
        rejudge=live.rejudger.running,
        rejudge_error=live.rejudger.error,
        waiting=live.record.log.all_waiting(),
        acts=live.record.log.newest(_NEWEST_ACTS),
    )


def _is_exception(contestant: Contestant) -> bool:
    return contestant.status is not Status.RANKED or bool(contestant.extra_time)


@routes.get("/log")
def log() -> Response:
    record = services().round.record
    return page("jury/log.html", waiting=record.log.all_waiting(), acts=record.log.newest())


@routes.post("/apply")
@once()
def apply() -> Response:
    """The form names the preview that its reader saw, so that nothing else can be applied."""
    live, deadline = services().round, time.monotonic() + _PATIENCE
    if not (identity := request.form.get("waiting", "")[:64]).isalnum():
        raise BadRequest("That form does not say what to apply.")
    with as_conflict():
        if "discard" not in request.form:
            ask_to_apply(live.record, identity, member().name, lambda: time.monotonic() < deadline)
        elif (rejudge := live.record.log.waiting(ActKind.REJUDGE)) and rejudge.id == identity:
            rejudging.discard(live.record, rejudge, member().name)
    return redirect("/jury", 303)


@routes.post("/reload")
def reload() -> Response:
    services().round.steward.read_again()
    return redirect("/jury", 303)
