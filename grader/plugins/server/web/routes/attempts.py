"""A contestant's own attempts and checks. The jury reads anyone's attempt on the same page."""

from flask import Blueprint, Response

from grader.plugins.server.live.ledger import State
from grader.plugins.server.web.guards import for_members, member
from grader.plugins.server.web.limits import USUAL_UPLOAD
from grader.plugins.server.web.paging import is_refresh, page, visible_events
from grader.plugins.server.web.sending import own
from grader.plugins.server.web.services import services

routes = Blueprint("attempts", __name__)
routes.before_request(for_members)


@routes.get("/attempts")
def index() -> Response:
    ledger, events = services().round.ledger, visible_events()
    sent = [each for each in ledger.attempts(member().name) if each.attempt.event in events]
    return page("attempts.html", live=True, rows=[(each, ledger.result(each)) for each in sent])


@routes.get("/<any(attempts, checks):kind>/<identity>")
def one(kind: str, identity: str) -> Response:
    live, sent = services().round, own(identity, counts=kind == "attempts")
    # A refresh wants only the verdict. A large source is slow to draw, and its author chose it.
    listings = {} if is_refresh() else sent.attempt.program.listings()
    if sum(map(len, listings.values())) > USUAL_UPLOAD and not member().jury:
        services().limits.large_views.spend(member().name)
    with live.ledger.lock:
        result, told = live.ledger.result(sent), live.judging.told(sent)
        settled = sent.state is State.DONE and told is not None
    return page(
        "attempt.html",
        sent=sent,
        listings=listings,
        event=live.contest.events[sent.attempt.event],
        result=result,
        told=told,
        settled=settled,
        path=f"/{kind}/{identity}",
    )
