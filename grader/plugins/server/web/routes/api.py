"""The JSON API, for `grade submit` and for other programs."""

from collections.abc import Mapping

from flask import Blueprint, Response, request
from werkzeug.exceptions import BadRequest

from grader.grading import (
    Usage,
    counting_fields,
    for_remote_contestant,
    in_utc,
    pending_result,
    result_measure_fields,
)
from grader.plugins.server.live.feedback import DrawnFeedback, OwnRun
from grader.plugins.server.live.submissions import State, Submission
from grader.plugins.server.web.attempt_rows import told_values
from grader.plugins.server.web.guards import member, view
from grader.plugins.server.web.own_scores import beside_bests, known_bests
from grader.plugins.server.web.responses import as_json
from grader.plugins.server.web.sending import own, own_input, send
from grader.plugins.server.web.services import services

_LISTED = 10

routes = Blueprint("api", __name__, url_prefix="/api")


@routes.get("/standings")
def standings() -> Response:
    return view().json.exact().response(shared=True)


@routes.post("/<any(attempts, checks):kind>")
def create(kind: str) -> Response:
    member()  # before a stranger's body is read
    if (file := request.files.get("file")) is None:
        raise BadRequest("Send a multipart form, with the fields event and file.")
    if (given := own_input()) is not None and kind == "attempts":
        raise BadRequest("Only a check takes an input of your own. Send it to /api/checks.")
    submission = send(
        request.form.get("event", ""),
        file.filename or "",
        file.read(),
        is_attempt=kind == "attempts",
        receipt=request.form.get("receipt", ""),
        given=given,
    )
    response = as_json({"id": submission.id, "event": submission.attempt.event}, 201)
    response.location = f"/api/{kind}/{submission.id}"
    return response


@routes.get("/<any(attempts, checks):kind>/<identity>")
def read(kind: str, identity: str) -> Response:
    return as_json(_fields(own(identity, is_attempt=kind == "attempts")))


def _fields(submission: Submission) -> dict[str, object]:
    live, attempt = services().round, submission.attempt
    with live.submissions.lock:
        result, drawn = live.submissions.result(submission), live.judging.drawn(submission)
        state = State.JUDGING if submission.state is State.DONE and not drawn else submission.state
    event = live.contest.events[attempt.event]
    if result and result.ruling:
        drawn = DrawnFeedback.of(event, for_remote_contestant(result, live.contest.feedback))
    values: Mapping[str, object] = {}
    if result and event.rules.objective and submission.input is None:
        result = beside_bests(result, live.contest, known_bests(live.contest))
        told = result_measure_fields(told_values(submission, result, live.contest))
        values = {"objective": event.rules.objective, **told}
    return {
        "id": submission.id,
        "event": attempt.event,
        "language": attempt.program.language,
        "received": in_utc(attempt.received) if attempt.received else None,
        "state": state,
        "verdict": result.verdict if result else None,
        "points": result.points if result else None,
        **values,
        **(counting_fields(result or pending_result(attempt)) if submission.is_attempt else {}),
        "worth": None if event.unbounded else event.worth,
        **_feedback_fields(drawn or DrawnFeedback()),
        **(_run_fields(drawn.run) if drawn and drawn.run else {}),
    }


def _feedback_fields(drawn: DrawnFeedback) -> dict[str, object]:
    feedback = drawn.feedback
    failures = [
        {"name": case.name, "hidden": case.hidden, "verdict": each.verdict, "message": each.message}
        for case, each in (feedback.listed[:_LISTED] if feedback else ())
    ]
    return {
        "feedback": drawn.text,
        "note": (feedback and feedback.note) or None,
        "hint": (feedback and feedback.hint) or None,
        "failures": failures,
        "smallest": drawn.smallest,
        **_usage_fields(feedback.usage if feedback else None),
    }


def _run_fields(run: OwnRun) -> dict[str, object]:
    printed = {"output": run.output, "stderr": run.stderr}
    return {"verdict": run.verdict, "note": run.note or None, **printed, **_usage_fields(run.usage)}


def _usage_fields(usage: Usage | None) -> dict[str, object]:
    return {"seconds": usage and usage.seconds, "memory": usage and usage.memory}
