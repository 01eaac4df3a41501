"""Puts the Flask application together."""

import secrets
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from importlib.resources import files
from urllib.parse import quote

from flask import Flask, redirect, request
from jinja2 import Environment, PackageLoader
from werkzeug.exceptions import (
    BadRequest,
    Conflict,
    HTTPException,
    NotFound,
    RequestEntityTooLarge,
    ServiceUnavailable,
    Unauthorized,
)
from werkzeug.wrappers import Response

from grader.errors import GradeError
from grader.files.database import StorageError
from grader.grading import act_effect, act_files, act_title, rank_changes, reason
from grader.model.contestant import MOST_MINUTES
from grader.model.stamps import stamp_time
from grader.plugins.server.live.round import Round
from grader.plugins.server.stored.accounts import Accounts
from grader.plugins.server.stored.messages import Messages
from grader.plugins.server.web import guards, limits
from grader.plugins.server.web.attempt_rows import mark_of
from grader.plugins.server.web.caching import CachedResponse
from grader.plugins.server.web.naming import Names, team_page
from grader.plugins.server.web.paging import event_page, is_refresh, page
from grader.plugins.server.web.repeats import SentForms
from grader.plugins.server.web.responses import as_json
from grader.plugins.server.web.routes import (
    answers,
    api,
    attempts,
    audit,
    cases,
    clock,
    decisions,
    entering,
    events,
    judging,
    jury,
    public,
    questions,
    signing,
    teams,
)
from grader.plugins.server.web.services import Services
from grader.plugins.server.web.sources import listing
from grader.plugins.server.web.uploads import LenientRequest
from grader.plugins.server.web.views import Views
from grader.plugins.site.templating import assets, new_environment

_PACKAGE = "grader.plugins.server.web"
_ADDED = {
    "site.css": ("server.css", "code.css"),
    "site.js": (
        *("clock.js", "morph.js", "live.js", "news.js", "drafts.js", "forms.js"),
        *("editor.js", "entering.js", "server.js"),
    ),
}
_ROUTES = (
    *(api, public, signing, clock, events, entering, attempts, questions),
    *(jury, decisions, judging, teams, cases, answers, audit),
)
_TYPES = {"site.css": "text/css", "site.js": "text/javascript"}
_TOO_LARGE, _INSUFFICIENT_STORAGE = 413, 507


def create_app(live: Round, rate: int, notify: Callable[[str], None]) -> Flask:
    """A contestant may send `rate` attempts a minute, and as many checks."""
    app = Flask(__name__, static_folder=None)
    app.request_class = LenientRequest
    app.config.update(
        MAX_CONTENT_LENGTH=limits.LARGEST_REQUEST,
        MAX_FORM_MEMORY_SIZE=limits.LARGEST_REQUEST,
        MAX_FORM_PARTS=20,
    )
    joined = _assets()
    names, version = Names(live.submissions), "-".join(each.tag for each in joined.values())
    templates = _templates(version, live.clock.now, names)
    views = Views(live.submissions, live.clock, templates)
    live.judging.listeners.append(views.public.json.prepare)
    app.extensions["grader"] = Services(
        round=live,
        accounts=Accounts(live.database),
        messages=Messages(live.database),
        limits=limits.RateLimits(rate),
        views=views,
        names=names,
        templates=templates,
    )
    app.extensions["sent forms"] = SentForms()
    app.before_request(guards.identify)
    app.after_request(guards.secure)
    for module in _ROUTES:
        app.register_blueprint(module.routes)
    app.add_url_rule("/assets/<name>", "asset", partial(_asset, joined))
    app.register_error_handler(HTTPException, _refusal)
    app.register_error_handler(GradeError, partial(_contest_trouble, notify))
    for trouble in (OSError, StorageError):
        app.register_error_handler(trouble, partial(_disk_trouble, notify))
    return app


def _templates(version: str, now: Callable[[], datetime], names: Names) -> Environment:
    environment = new_environment(PackageLoader(_PACKAGE))
    environment.filters |= {
        "quoted": partial(quote, safe=""),
        "moment": partial(datetime.fromtimestamp, tz=UTC),
        "reason": reason,
        "act_title": act_title,
        "act_files": act_files,
        "act_effect": act_effect,
        "rank_changes": rank_changes,
        "stamp_time": stamp_time,
        "name_of": names.of,
    }
    environment.globals |= {
        "root": "/",
        "version": version,
        "now": now,
        "limits": limits,
        "event_page": event_page,
        "team_page": team_page,
        "most_minutes": MOST_MINUTES,
        "listing": listing,
        "mark_of": mark_of,
        "nonce": partial(secrets.token_hex, 16),
        "ungraded": {},
        "unplaced": (),
    }
    return environment


def _assets() -> dict[str, CachedResponse]:
    folder = files(_PACKAGE) / "assets"
    joined = {}
    for name, text in assets().items():
        added = ((folder / part).read_text("utf-8") for part in _ADDED[name])
        joined[name] = CachedResponse("\n".join([text, *added]).encode(), _TYPES[name])
    return joined


def _asset(joined: dict[str, CachedResponse], name: str) -> Response:
    """A page asks for it with its version, so it may be kept."""
    if name not in joined:
        raise NotFound
    response = joined[name].response(shared=True)
    response.cache_control.max_age = 24 * 60 * 60
    return response


def _refusal(error: HTTPException) -> Response:
    if isinstance(error, Unauthorized) and request.method == "GET" and not _wants_json():
        return redirect(f"/sign-in?next={quote(_address(), safe='')}", 303)
    message = error.description or error.name
    if message == RequestEntityTooLarge.description:
        message = limits.TOO_LARGE
    title = "That was not done" if isinstance(error, BadRequest | Conflict) else error.name
    response = _error(error.code or 500, title, message)
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response


def _address() -> str:
    return f"{quote(request.path)}?{request.query_string.decode(errors='replace')}".rstrip("?")


def _contest_trouble(notify: Callable[[str], None], error: GradeError) -> Response:
    """As when a plugin's ranking fails. Its message could quote a frozen result."""
    notify(f"Error: {request.method} {request.path} failed: {error}")
    cause = str(error) if guards.is_jury() else "Tell the jury, who can see why."
    return _refusal(ServiceUnavailable(f"That cannot be shown. {cause}"))


def _disk_trouble(notify: Callable[[str], None], error: Exception) -> Response:
    notify(f"Error: {request.method} {request.path} failed: {error}")
    cause = (
        error.strerror if isinstance(error, OSError) and error.strerror else "its storage failed"
    )
    outcome = "Nothing was saved" if request.method == "POST" else "That could not be read"
    message = f"{outcome}, since the server is in trouble: {cause}. Tell the jury, and try again."
    return _error(_INSUFFICIENT_STORAGE, "The server is in trouble", message)


def _error(status: int, title: str, message: str) -> Response:
    if _wants_json():
        return as_json({"error": message}, status)
    # With no script, nothing else has kept what was typed. Another site's words are not shown.
    is_ours = request.headers.get("Sec-Fetch-Site") == "same-origin" and status != _TOO_LARGE
    typed = is_ours and (request.form.get("text") or request.form.get("source"))
    return page("error.html", status=status, title=title, message=message, typed=typed)


def _wants_json() -> bool:
    return guards.wants_json() or is_refresh()
