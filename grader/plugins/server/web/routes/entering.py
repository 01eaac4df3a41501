"""Takes the form of an event's page, with which a program is checked, run or submitted."""

from pathlib import Path

from flask import Blueprint, request
from werkzeug.wrappers import Response

from grader.grading import without_txt
from grader.model import signature_of
from grader.plugins.server.web.guards import for_members, member
from grader.plugins.server.web.paging import onward
from grader.plugins.server.web.repeats import once
from grader.plugins.server.web.sending import own_input, send
from grader.plugins.server.web.services import services

routes = Blueprint("entering", __name__)
routes.before_request(for_members)


@routes.post("/events/<name>")
@once(seconds=2)
def enter(name: str) -> Response:
    """The same code counts once, unless it comes with another `receipt`, on purpose."""
    file, data = _program()
    if (action := request.form.get("action")) != "submit":
        given = own_input() or "" if action == "run" else None
        return onward(f"/checks/{send(name, file, data, is_attempt=False, given=given).id}")
    sent = name, Path(file).suffix, data.hex(), request.form.get("receipt", "")
    receipt = signature_of(" ".join(sent))
    if known := services().round.sent_with(member().name, receipt):
        return onward(f"/attempts/{known.id}", repeated=True)
    return onward(f"/attempts/{send(name, file, data, is_attempt=True, receipt=receipt).id}")


def _program() -> tuple[str, bytes]:
    """A file is sent in the language that the page shows. A zip's own files tell its language."""
    ending, file = request.form.get("language", ""), request.files.get("file")
    if not (file and file.filename):
        source = request.form.get("source", "").replace("\r\n", "\n")
        return f"code{ending}", source.encode(errors="replace")
    plugins = services().round.judging.snapshot.judge.plugins
    own = without_txt(Path(file.filename), plugins).suffix.lower()
    is_as_named = own == ".zip" or plugins.extensions.get(own) is plugins.extensions.get(ending)
    return f"code{ending}" if ending and not is_as_named else file.filename, file.read()
