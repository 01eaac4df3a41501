"""What the jury says: announcements, messages to one team, and answers. Each can be taken back."""

from flask import Blueprint, request
from msgspec.structs import replace
from werkzeug.exceptions import Conflict, NotFound
from werkzeug.wrappers import Response

from grader.model import ActKind
from grader.plugins.server.stored.messages import Message
from grader.plugins.server.web.acts import log_act
from grader.plugins.server.web.guards import for_the_jury, member
from grader.plugins.server.web.paging import onward
from grader.plugins.server.web.repeats import once
from grader.plugins.server.web.routes.questions import chosen_event, typed_message
from grader.plugins.server.web.routes.teams import known_team
from grader.plugins.server.web.services import services

routes = Blueprint("answers", __name__, url_prefix="/jury")
routes.before_request(for_the_jury)


@routes.post("/announcements")
@once(seconds=60)
def announce() -> Response:
    text, to = typed_message(), request.form.get("to", "")
    services().messages.tell(member().name, chosen_event(), text, known_team(to) if to else None)
    log_act(ActKind.MESSAGE, f"to {services().names.of(to) if to else 'everyone'}: {text}")
    return onward("/questions")


@routes.post("/questions/<int(max=2147483647):number>")
@once()
def revise(number: int) -> Response:
    """The form has the `revision` that its writer saw, so that nobody's words are lost unseen."""
    text = None if "withdraw" in request.form else typed_message()
    if not (was := services().messages.numbered(number)):
        raise NotFound("There is no such question.")
    seen = request.form.get("revision", was.revision if was.judge == member().name else 0, int)
    if not (text or was.answer):
        raise Conflict("There is no answer to withdraw.")
    if seen != was.revision or not services().messages.revise(_revised(was, text)):
        raise Conflict(_clash(services().messages.numbered(number) or was))
    if was.answer and not was.withdrawn:
        change = f"was: {was.answer}; now: {text}" if text else f"withdrawn; it was: {was.answer}"
        log_act(ActKind.MESSAGE, f"{_subject(was)}: {change}")
    return onward("/questions")


def _revised(was: Message, text: str | None) -> Message:
    now = replace(was, judge=member().name, answer=text or was.answer, withdrawn=not text)
    if not text or was.question is None:
        return now
    reworded = typed_message("question", least=0) if "question" in request.form else was.reworded
    # Whoever could read the old answer must get its correction.
    is_public = "public" in request.form or (was.public and not was.withdrawn)
    return replace(now, public=is_public, reworded=reworded)


def _subject(message: Message) -> str:
    names = services().names
    if message.question is not None:
        return f"the answer to {names.of(message.author)}"
    return f"a message to {names.of(message.recipient) if message.recipient else 'everyone'}"


def _clash(message: Message) -> str:
    did = "withdrawn this" if message.withdrawn else f"written “{message.answer}”"
    return (
        f"Yours was not sent. Meanwhile, {message.judge or 'another judge'} has {did}. "
        "To put yours in its place, send it again."
    )
