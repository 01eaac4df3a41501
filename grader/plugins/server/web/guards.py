"""Who is asking, and the headers and tokens that keep other sites from asking in their name.

Pages know a person by a cookie, and the API by a code. Neither takes the other's.
"""

import hmac
from collections.abc import Mapping

from flask import Response, g, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Forbidden, RequestEntityTooLarge, Unauthorized

from grader.model import Event
from grader.model.access import visible_events
from grader.plugins.server.stored.accounts import SESSION_SECONDS, Account, new_token
from grader.plugins.server.web.limits import LARGEST_REQUEST, network_of
from grader.plugins.server.web.services import services
from grader.plugins.server.web.views import StandingsView

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def is_api() -> bool:
    return request.path.startswith("/api/")


def identify() -> None:
    """Runs before every request."""
    if is_api():
        g.account = _bearer()
    elif token := request.cookies.get(_cookie_name()):
        g.token, g.account = token, services().accounts.by_token(token)
    if (request.content_length or 0) > LARGEST_REQUEST:
        raise RequestEntityTooLarge


def visitor() -> Account | None:
    account: Account | None = g.get("account")
    return account


def member() -> Account:
    """Whoever is signed in. Anyone else is refused."""
    if account := visitor():
        return account
    if is_api():
        raise _refusal("Send your code in a header: Authorization: Bearer CODE")
    raise Unauthorized("You are not signed in.")


def for_members() -> None:
    member()
    check_origin()


def for_the_jury() -> None:
    if not member().jury:
        raise Forbidden("This page is for the jury.")
    check_origin()


def is_jury() -> bool:
    return bool((account := visitor()) and account.jury)


def view() -> StandingsView:
    """The standings as the reader may see them."""
    return services().views.of(visitor())


def events_in_view() -> Mapping[str, Event]:
    """Those that the reader may know of."""
    live, account = services().round, visitor()
    if account and account.jury:
        return live.contest.events
    return visible_events(live.contest, account.name if account else None, live.clock.now())


def account_of(code: str) -> Account:
    """A right code always works, so that nobody can lock a shared address out."""
    if account := services().accounts.by_code(code):
        if account.disabled:
            raise _refusal("The jury has disabled this account.")
        return account
    services().limits.wrong_codes.spend(address())
    raise _refusal("That code is not known here. Check it, or ask the jury for a new one.")


def wants_json() -> bool:
    return is_api() or request.accept_mimetypes.best == "application/json"


def address() -> str:
    return network_of(request.remote_addr or "")


def form_token() -> str:
    """For a form to send back. It is derived from the cookie, which a visitor is now given too."""
    if "token" not in g:
        set_token(new_token())
    return hmac.new(g.token.encode(errors="replace"), b"form", "sha256").hexdigest()


def set_token(token: str) -> None:
    g.token, g.token_is_new = token, True


def check_origin() -> None:
    """Refuse a form that did not come from one of our own pages."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    if request.headers.get("Sec-Fetch-Site", "same-origin") not in ("same-origin", "none"):
        raise Forbidden("That form came from another site.")
    given = request.form.get("token", "").encode(errors="replace")
    if not hmac.compare_digest(given, form_token().encode()):
        raise Forbidden("That page is out of date. Reload it, and try again.")


def secure(response: Response) -> Response:
    """Runs after every request."""
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    if g.get("token_is_new"):
        response.set_cookie(
            _cookie_name(),
            g.token,
            max_age=SESSION_SECONDS,
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
    return response


def _cookie_name() -> str:
    """With the prefix, a browser lets no other host, and no plain HTTP, set the cookie."""
    return "__Host-grade" if request.is_secure else "grade"


def _bearer() -> Account | None:
    if not (header := request.headers.get("Authorization")):
        return None
    scheme, _, code = header.partition(" ")
    return account_of(code if scheme.lower() == "bearer" else "")


def _refusal(reason: str) -> Unauthorized:
    return Unauthorized(reason, www_authenticate=WWWAuthenticate("Bearer") if is_api() else None)
