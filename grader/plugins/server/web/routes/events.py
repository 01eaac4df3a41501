"""The events' pages, from which programs are sent, and the pack."""

from contextlib import ExitStack
from typing import Any

from flask import Blueprint, redirect, request, send_file
from werkzeug.exceptions import NotFound, ServiceUnavailable
from werkzeug.wrappers import Response

from grader.errors import GradeError
from grader.grading import best_first
from grader.model import Result
from grader.plugins.server.live.submissions import Submission
from grader.plugins.server.web.guards import for_members, is_jury, member, view
from grader.plugins.server.web.paging import event_page, page, visible_events
from grader.plugins.server.web.routes.api import as_json
from grader.plugins.server.web.sending import send
from grader.plugins.server.web.services import services
from grader.plugins.site.templating import statement_languages

_PACK_PATIENCE = 60

routes = Blueprint("events", __name__)
routes.before_request(for_members)


@routes.get("/events")
def index() -> Response:
    submissions = services().round.submissions
    own = submissions.attempts(member().name)
    results = best_first(result for each in own if (result := submissions.result(each)))
    best: dict[str, Result] = {event: found[0] for (_, event), found in results.items()}
    return page("events.html", live=True, best=best, **_facts())


@routes.get("/events/<name>")
def event(name: str) -> Response:
    facts, live = _facts(), services().round
    if not (found := visible_events().get(name)):
        raise NotFound("There is no such event.")
    languages = statement_languages(found)
    wanted = request.args.get("language", "")
    language = wanted if wanted in languages else languages[0]
    heading, body = live.judging.snapshot.statement(name, language)
    own_attempts = [
        each for each in live.submissions.attempts(member().name) if each.attempt.event == name
    ]
    return page(
        "enter.html",
        name=name,
        language=language,
        heading=heading,
        body=body,
        translations={code: event_page(name, code) for code in languages},
        rulings=[],
        choices=live.judging.snapshot.languages(name),
        python=live.judging.snapshot.python(name),
        is_open=not found.is_late(live.clock.now()),
        latest=own_attempts[0] if own_attempts else None,
        **facts,
    )


@routes.post("/events/<name>")
def enter(name: str) -> Response:
    counts = request.form.get("action") == "submit"
    identity = _send(name, counts).id
    path = f"/{'attempts' if counts else 'checks'}/{identity}"
    if request.accept_mimetypes.best == "application/json":
        return as_json({"page": path}, 201)
    return redirect(path, 303)


@routes.get("/pack.zip")
def pack() -> Response:
    live = services().round
    if not (visible_events() and (live.contest.publish_pack or is_jury())):
        raise NotFound("There is no pack to be had.")
    waiters = services().pack_waiters
    with live.judging.snapshots.using() as snapshot, ExitStack() as stack:
        if may_wait := waiters.acquire(blocking=False):
            stack.callback(waiters.release)
        try:
            path = snapshot.pack().result(_PACK_PATIENCE if may_wait else 0)
            return send_file(path, as_attachment=True)
        except TimeoutError as error:
            raise ServiceUnavailable(
                "The pack is being made. Try again soon.", retry_after=5
            ) from error
        except GradeError as error:
            cause = str(error) if is_jury() else "Tell the jury, who can see why."
            raise ServiceUnavailable(f"The pack cannot be made. {cause}") from error


def _facts() -> dict[str, Any]:
    return view().boards.recent().facts


def _send(event: str, counts: bool) -> Submission:
    if (file := request.files.get("file")) and file.filename:
        return send(event, file.filename, file.read(), counts=counts)
    source = request.form.get("source", "").replace("\r\n", "\n").encode(errors="replace")
    return send(event, f"code{request.form.get('language', '')}", source, counts=counts)
