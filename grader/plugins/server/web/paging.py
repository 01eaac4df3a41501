"""Answers with a page: its content, in a frame that is the reader's own."""

from urllib.parse import quote

from flask import Response, redirect, request
from werkzeug.wrappers import Response as BaseResponse

from grader.plugins.server.web.content import Content, rendered
from grader.plugins.server.web.guards import form_token, visitor, wants_json
from grader.plugins.server.web.responses import as_json
from grader.plugins.server.web.services import services
from grader.plugins.server.web.status import status_facts


def is_refresh() -> bool:
    """Whether a page that is open asks for its own content again."""
    return "X-Refresh" in request.headers


def page(template: str, *, live: bool = False, status: int = 200, **context: object) -> Response:
    """A `live` page keeps itself up to date."""
    return framed(content(template, **context), live=live, status=status)


def onward(path: str, **more: object) -> BaseResponse:
    """After a form. Our script sends one by itself, and decides where to show that page."""
    if wants_json():
        return as_json({"page": path, **more}, 201)
    return redirect(path, 303)


def content(template: str, **context: object) -> Content:
    shared = {"account": visitor(), "form_token": form_token, "contest": services().round.contest}
    return rendered(services().templates, template, shared | context)


def framed(
    own: Content, *, live: bool = False, status: int = 200, shared: bool = False
) -> Response:
    """A whole page, or for a refresh only its content. `shared` content is the same for all."""
    if is_refresh():
        return own.fragment.response(shared=shared)
    frame = services().templates.get_template("frame.html")
    html = frame.render(
        own=own,
        status=status_line(),
        live=live,
        path=request.path,
        account=visitor(),
        form_token=form_token,
        contest=services().round.contest,
    )
    return Response(html, status)


def status_line() -> Content:
    return content("status.html", **status_facts())


def event_page(event: str, language: str | None = None) -> str:
    return f"events/{quote(event, safe='')}{f'?language={quote(language)}' if language else ''}"
