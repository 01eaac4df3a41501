"""The pages that need no sign-in: the standings, and the status line."""

from flask import Blueprint, Response, request
from werkzeug.exceptions import NotFound

from grader.plugins.server.web.guards import view, visitor
from grader.plugins.server.web.paging import framed, is_refresh, status_line

routes = Blueprint("public", __name__)


@routes.get("/")
@routes.get("/standings/<name>")
def standings(**_: str) -> Response:
    """Somebody who has just had a verdict expects to find it on the board that they open."""
    cached = view().boards
    boards = cached.exact() if visitor() and not is_refresh() else cached.recent()
    if board := boards.page(request.path.removeprefix("/")):
        return framed(board, live=True, shared=True)
    raise NotFound("There is no such board.")


@routes.get("/status")
def status() -> Response:
    return framed(status_line())
