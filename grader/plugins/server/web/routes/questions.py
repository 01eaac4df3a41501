"""Questions to the jury, and all that the jury has said."""

from flask import Blueprint, g, request
from werkzeug.exceptions import BadRequest
from werkzeug.wrappers import Response

from grader.plugins.server.web.guards import events_in_view, for_members, member
from grader.plugins.server.web.limits import LONGEST_MESSAGE
from grader.plugins.server.web.paging import is_refresh, onward, page
from grader.plugins.server.web.repeats import once
from grader.plugins.server.web.services import services
from grader.plugins.server.web.status import withheld

routes = Blueprint("questions", __name__)
routes.before_request(for_members)


@routes.get("/questions")
def index() -> Response:
    """Opening it marks the messages as read in this browser. One that is left open marks none."""
    account, accounts, events = member(), services().accounts, events_in_view()
    found = services().messages.visible_to(account, withheld(account, events))
    read_until = accounts.read_until(g.token)
    newest = max((each.answered or 0 for each in found), default=0)
    if newest > read_until and not (account.jury or is_refresh()):
        accounts.mark_read(g.token, newest)
    since = request.args.get("since", read_until, type=float)
    return page("questions.html", messages=found, events=events, since=since)


@routes.post("/questions")
@once(seconds=60)
def ask() -> Response:
    text = typed_message()
    services().limits.questions.spend(member().name)
    services().messages.ask(member().name, chosen_event(), text)
    return onward("/questions")


def chosen_event() -> str | None:
    event = request.form.get("event", "")
    return event if event in events_in_view() else None


def typed_message(field: str = "text", least: int = 1) -> str:
    text = request.form.get(field, "").replace("\r\n", "\n").strip()
    if not least <= len(text) <= LONGEST_MESSAGE:
        raise BadRequest(f"A message has from 1 to {LONGEST_MESSAGE:,} characters.")
    return text
