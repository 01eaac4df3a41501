"""Starting one's own clock, in a contest that has a duration."""

from datetime import datetime

from flask import Blueprint, redirect
from werkzeug.exceptions import Forbidden
from werkzeug.wrappers import Response

from grader.files.times import format_time
from grader.grading import in_utc
from grader.model.access import due, may_start
from grader.plugins.server.web.guards import for_members, member
from grader.plugins.server.web.responses import as_json
from grader.plugins.server.web.services import services

routes = Blueprint("clock", __name__)


@routes.post("/start")
def start() -> Response:
    for_members()
    _start()
    return redirect("/events", 303)


@routes.post("/api/start")
def start_by_api() -> Response:
    started, contest = _start(), services().round.contest
    end = due(contest, contest.schedule.end, member().name)
    return as_json({"started": in_utc(started), "deadline": end and in_utc(end)})


def _start() -> datetime:
    """When the reader's clock started. Asking again changes nothing."""
    account, live = member(), services().round
    contest, now = live.contest, live.clock.now().replace(microsecond=0)
    if account.jury or not contest.schedule.duration:
        raise Forbidden("You have no clock of your own to start.")
    if started := contest.schedule.start_of(contest.contestants.get(account.name)):
        return started
    if contest.schedule.start and contest.schedule.is_early(now):
        raise Forbidden(f"The contest starts at {format_time(contest.schedule.start)}.")
    if not may_start(contest, account.name, now):
        is_out = contest.is_disqualified(account.name)
        raise Forbidden("You are disqualified." if is_out else "The contest is over.")
    if pause := contest.schedule.pause_at(now):  # or they could solve it all in minute 0
        raise Forbidden(f"The contest is paused until {format_time(pause.end)}. Start then.")
    return live.start_clock(account.name, now)
