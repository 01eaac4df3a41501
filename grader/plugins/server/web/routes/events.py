"""The events' pages, and the pack."""

from contextlib import ExitStack
from datetime import datetime
from typing import Any

from flask import Blueprint, request, send_file
from werkzeug.exceptions import NotFound, ServiceUnavailable
from werkzeug.wrappers import Response

from grader.errors import GradeError
from grader.grading import best_first, event_named, labels_of
from grader.model import Contest, Event, Program, Result
from grader.model.access import access, deadline, due, may_start
from grader.plugins.authoring.packing import events_to_pack
from grader.plugins.server.web.admitting import why_closed
from grader.plugins.server.web.attempt_rows import attempt_rows
from grader.plugins.server.web.guards import events_in_view, for_members, is_jury, member, view
from grader.plugins.server.web.own_scores import beside_bests, known_bests, own_score
from grader.plugins.server.web.paging import event_page, is_refresh, page
from grader.plugins.server.web.routes.attempts import readable
from grader.plugins.server.web.sending import own
from grader.plugins.server.web.services import services
from grader.plugins.site.templating import statement_languages

_PACK_PATIENCE = 60
_NO_EVENT = "There is no such event."

routes = Blueprint("events", __name__)
routes.before_request(for_members)


@routes.get("/events")
def index() -> Response:
    submissions = services().round.submissions
    sent, bests = submissions.attempts(member().name), known_bests(submissions.contest)
    results = best_first(
        beside_bests(result, submissions.contest, bests)
        for each in sent
        if each.attempt.event in submissions.contest.events and (result := submissions.result(each))
    )
    best: dict[str, Result] = {event: found[0] for (_, event), found in results.items()}
    account, contest, now = member(), submissions.contest, services().round.clock.now()
    who, events = account.contestant, contest.events
    return page(
        "events.html",
        live=True,
        best=best,
        own={event: own_score(found, contest) for (_, event), found in results.items()},
        bests=bests,
        access={name: access(contest, each, who, now).name for name, each in events.items()},
        deadlines={name: deadline(contest, each, who) for name, each in events.items()},
        end=due(contest, contest.schedule.end, who),
        allowance=_allowance(contest, who, now),
        **_facts(),
    )


@routes.get("/events/<name>")
def event(name: str) -> Response:
    facts, live, found = _facts(), services().round, _event(name)
    if (name := found.name) not in facts["events"]:
        raise NotFound(_NO_EVENT)
    account, now, languages = member(), live.clock.now(), statement_languages(found)
    wanted = request.args.get("language", "")
    language = wanted if wanted in languages else languages[0]
    heading, body = live.judging.snapshot.statement(name, language)
    who = account.contestant
    return page(
        "enter.html",
        name=name,
        language=language,
        heading=heading,
        body=body,
        translations={code: event_page(name, code) for code in languages},
        rulings=[],
        toolchains=live.toolchains.of(live.judging.snapshot, name),
        given=_program_to_edit(),
        refusal=why_closed(live.contest, account, found, now),
        access=access(live.contest, found, who, now).name,
        own_deadline=deadline(live.contest, found, who),
        **_attempts(found),
        **facts,
    )


@routes.get("/events/<name>/attempts")
def own_attempts(name: str) -> Response:
    """This and the languages are parts of an event's page that keep themselves up to date."""
    event = _event(name)
    return page("event_attempts.html", event=event, **_attempts(event))


@routes.get("/events/<name>/languages")
def languages(name: str) -> Response:
    event, live = _event(name), services().round
    toolchains = live.toolchains.of(live.judging.snapshot, event.name)
    return page("languages.html", event=event, toolchains=toolchains)


@routes.get("/pack.zip")
def pack() -> Response:
    live = services().round
    # The jury's is the one that they would hand out.
    events = events_to_pack(live.contest, live.clock.now()) if is_jury() else events_in_view()
    if not (events and (live.contest.publish_pack or is_jury())):
        raise NotFound("There is no pack to be had.")
    waiters = services().pack_waiters
    with live.judging.snapshots.using() as snapshot, ExitStack() as stack:
        if may_wait := waiters.acquire(blocking=False):
            stack.callback(waiters.release)
        try:
            path = snapshot.pack(events).result(_PACK_PATIENCE if may_wait else 0)
            return send_file(path, as_attachment=True)
        except TimeoutError as error:
            raise ServiceUnavailable(
                "The pack is being made. Try again soon.", retry_after=5
            ) from error
        except GradeError as error:
            cause = str(error) if is_jury() else "Tell the jury, who can see why."
            raise ServiceUnavailable(f"The pack cannot be made. {cause}") from error


def _allowance(contest: Contest, who: str | None, now: datetime) -> int | None:
    """The minutes that somebody will have, if they have yet to start their clock."""
    if not (who and contest.schedule.duration and may_start(contest, who, now)):
        return None
    return contest.schedule.duration + contest.person(who).extra_time


def _facts() -> dict[str, Any]:
    return view().boards.recent().facts


def _event(word: str) -> Event:
    events = events_in_view()
    if name := event_named(word, labels_of(events)):
        return events[name]
    raise NotFound(_NO_EVENT)


def _attempts(event: Event) -> dict[str, Any]:
    sent = services().round.submissions.attempts(member().name)
    rows = attempt_rows([each for each in sent if each.attempt.event == event.name])
    results = (each.result for each in rows if each.result)
    return {"rows": rows, "own_score": own_score(results, services().round.contest)}


def _program_to_edit() -> Program | None:
    for kind in ("attempt", "check"):
        if kind in request.args and not is_refresh():
            return readable(own(request.args[kind], is_attempt=kind == "attempt"))
    return None
