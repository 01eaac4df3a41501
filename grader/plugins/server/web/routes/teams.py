"""The jury's pages of teams and their accounts."""

from flask import Blueprint, redirect, request
from werkzeug.exceptions import BadRequest, Conflict, NotFound
from werkzeug.wrappers import Response

from grader.errors import GradeError
from grader.files.database import StorageError
from grader.model import ActKind
from grader.plugins.server.roster.naming import account_named, is_spreadsheet
from grader.plugins.server.stored.accounts import Account
from grader.plugins.server.web.acts import log_act, sentence
from grader.plugins.server.web.attempt_rows import attempt_rows
from grader.plugins.server.web.guards import for_the_jury, member
from grader.plugins.server.web.naming import team_page
from grader.plugins.server.web.paging import page
from grader.plugins.server.web.repeats import once
from grader.plugins.server.web.services import services

_NEWEST_ATTEMPTS = 20

routes = Blueprint("teams", __name__, url_prefix="/jury")
routes.before_request(for_the_jury)


@routes.get("/accounts")
def index() -> Response:
    return _index()


@routes.get("/teams/<who>")
def team(who: str) -> Response:
    live, accounts = services().round, services().accounts
    holder = accounts.by_name(who)
    sent = [] if holder and holder.jury else live.submissions.attempts(known_team(who))
    return page(
        "jury/team.html",
        live=True,
        person=live.contest.person(who),
        holder=holder,
        code_mark=accounts.code_mark(who),
        rows=attempt_rows(sent[:_NEWEST_ATTEMPTS]),
        count=len(sent),
    )


@routes.post("/accounts")
@once()
def give_code() -> Response:
    name, accounts = request.form.get("name", "").strip(), services().accounts
    with services().registering:
        if "renew" in request.form:
            _account(name)
            if request.form.get("mark", mark := accounts.code_mark(name)) != mark:
                raise Conflict("They have had a new code since that page, and it still works.")
            codes = accounts.renew([name])
        else:
            try:
                name = _uninvited(name)
                codes = accounts.create([name])
            except StorageError:
                raise
            except GradeError as error:
                return _index(typed=name, error=sentence(error))
    is_renewed, shown = "renew" in request.form, services().names.of(name)
    log_act(ActKind.ACCOUNT, f"{shown} was given {'a new code' if is_renewed else 'an account'}")
    return page("code.html", whose=name, code=codes[name], is_renewed=is_renewed)


@routes.route("/accounts/<name>/<any(disable, enable):change>", methods=["GET", "POST"])
def set_disabled(name: str, change: str) -> Response:
    holder, disabled = _account(name), change == "disable"
    if disabled and name == member().name:
        raise BadRequest("You cannot disable your own account.")
    if request.method != "POST":
        return page("jury/disabling.html", holder=holder, disabled=disabled)
    if holder.disabled != disabled:
        services().accounts.set_disabled(name, disabled)
        log_act(ActKind.ACCOUNT, f"the account of {services().names.of(name)} was {change}d")
    return redirect(f"/{team_page(name)}", 303)


def known_team(who: str) -> str:
    """A contestant with a folder, an account, or both."""
    holder = services().accounts.by_name(who)
    if who in services().round.contest.contestants or (holder and not holder.jury):
        return who
    raise NotFound("There is no such team.")


def _account(name: str) -> Account:
    if holder := services().accounts.by_name(name):
        return holder
    raise NotFound("There is no such account.")


def _uninvited(typed: str) -> str:
    if is_spreadsheet(typed):
        raise GradeError("that looks like a spreadsheet, which only `grade invite --from` reads")
    accounts = services().accounts.all()
    name = account_named(typed, services().round.contest.contestants, accounts)
    if any(each.name == name for each in accounts):
        raise GradeError("that team has an account already, and its page can give it a new code")
    return name


def _index(typed: str = "", error: str = "") -> Response:
    names, query = services().names, request.args.get("q", "")
    accounts = {each.name: each for each in services().accounts.all()}
    everyone = {*accounts, *services().round.contest.contestants}
    found = [who for who in everyone if names.matches(who, query or typed)]
    found.sort(key=lambda who: (who in accounts and accounts[who].jury, names.sort_key(who), who))
    return page(
        "jury/accounts.html",
        status=400 if error else 200,
        found=found,
        count=len(everyone),
        accounts=accounts,
        query=query or typed,
        typed=typed,
        error=error,
    )
