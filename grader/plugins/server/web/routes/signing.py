"""Signing in and out, and registering. Each form's guard is `once`."""

import re

from flask import Blueprint, g, redirect, request
from werkzeug.exceptions import BadRequest, Conflict, Forbidden, HTTPException
from werkzeug.wrappers import Response

from grader.grading import fold
from grader.model import Contestant
from grader.plugins.server.stored.accounts import new_token
from grader.plugins.server.stored.folder import free_folder
from grader.plugins.server.web.guards import account_of, address, set_token
from grader.plugins.server.web.limits import LONGEST_NAME, MOST_ACCOUNTS
from grader.plugins.server.web.nicknames import passes_for, passes_for_the_jury
from grader.plugins.server.web.paging import page
from grader.plugins.server.web.repeats import once
from grader.plugins.server.web.services import services
from grader.text import as_written

_OWN_PATH = re.compile(r"/(?!/)[\w/%.~?=&+-]*", re.ASCII)

routes = Blueprint("signing", __name__)


@routes.route("/sign-in", methods=["GET", "POST"])
@once()
def sign_in() -> Response:
    wanted = request.values.get("next", "")
    onward = wanted if _OWN_PATH.fullmatch(wanted) else ""
    if request.method != "POST":
        return page("sign_in.html", onward=onward, error="")
    try:
        account = account_of(request.form.get("code", ""))
        services().limits.sign_ins.spend(account.name)
    except HTTPException as error:
        return page(
            "sign_in.html", status=error.code or 400, onward=onward, error=error.description
        )
    _begin_session(account.name)
    return redirect(onward or ("/jury" if account.jury else "/events"), 303)


@routes.post("/sign-out")
@once()
def sign_out() -> Response:
    services().accounts.sign_out(g.token)
    set_token(new_token())
    return redirect("/", 303)


@routes.route("/register", methods=["GET", "POST"])
@once()
def register() -> Response:
    if not services().round.contest.open_registration:
        raise Forbidden("This contest is by invitation. Ask its organisers for a code.")
    typed = {key: request.form.get(key, "") for key in ("nickname", "country", "group")}
    if request.method != "POST":
        return page("register.html", typed=typed, error="")
    try:
        services().limits.registrations.spend(address())
        name, code = _new_account(*(_one_line(key, text) for key, text in typed.items()))
    except HTTPException as error:
        return page("register.html", status=error.code or 400, typed=typed, error=error.description)
    _begin_session(name)
    return page("code.html", whose=name, code=code, is_renewed=False)


def _begin_session(name: str) -> None:
    """The token is a new one, so that none from before the sign-in is worth stealing."""
    accounts = services().accounts
    if g.get("account"):
        accounts.sign_out(g.token)
    set_token(accounts.sign_in(name))
    g.account = accounts.by_token(g.token)


def _one_line(label: str, typed: str) -> str:
    text = " ".join(typed.split())
    if len(text) > LONGEST_NAME or as_written(text) != text:
        raise BadRequest(f"The {label} may have up to {LONGEST_NAME} visible characters.")
    return text


def _new_account(nickname: str, country: str, group: str) -> tuple[str, str]:
    live, accounts = services().round, services().accounts
    if not fold(nickname):
        raise BadRequest("Choose a nickname.")
    if passes_for_the_jury(nickname):
        raise BadRequest("That nickname could be taken for the jury's. Choose another.")
    with services().registering:
        names = [each.name for each in accounts.all()]
        if len(names) >= MOST_ACCOUNTS:
            raise Forbidden("The contest is full. Ask its organisers for a code.")
        shown = (each.name for each in live.contest.contestants.values())
        if passes_for(nickname, (*names, *shown)):
            raise Conflict("Somebody has that nickname. If it is you, sign in with your code.")
        services().limits.accounts.spend(address())
        name = free_folder(live.contest.root, nickname, names)
        live.welcome(Contestant(name, nickname, country or None, group or None))
        return name, accounts.create([name])[name]
