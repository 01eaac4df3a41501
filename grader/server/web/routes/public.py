"""The pages that need no sign-in: the standings, and the status line."""

from urllib.parse import quote

from flask import Blueprint, Response
from werkzeug.exceptions import NotFound

from grader.ranking.boards import Board
from grader.reports.site import paths
from grader.server.web.content import rendered
from grader.server.web.guards import is_jury
from grader.server.web.paging import event_page, framed, is_refresh, status_line
from grader.server.web.services import services

_STALE = 4  # seconds by which a board that refreshes itself may lag, so that all share one drawing

routes = Blueprint("public", __name__)


@routes.get("/")
@routes.get("/standings/<name>")
def standings(name: str = "") -> Response:
    jury = is_jury()
    view = services().views.of(jury=jury, stale=_STALE if is_refresh() else 0)
    with view.lock:
        if name not in view.pages:
            tables, facts = view.drawn()
            boards = {_path(kind, each): (kind, each) for kind in tables for each in tables[kind]}
            if (path := name and f"standings/{name}") not in boards:
                raise NotFound("There is no such board.")
            kind, board = boards[path]
            context = facts | {"kind": kind, "board": board, "board_page": _path, "jury": jury}
            context |= {"event_page": event_page, "contestant_page": jury and _attempts_page}
            view.pages[name] = rendered(services().templates, "board.html", context)
    return framed(view.pages[name], live=True)


@routes.get("/status")
def status() -> Response:
    return framed(status_line())


def _path(kind: str, board: Board) -> str:
    return "" if kind == "overall" else paths.board_page(kind, board).removesuffix(".html")


def _attempts_page(who: str) -> str:
    return f"jury/attempts?contestant={quote(who)}"
