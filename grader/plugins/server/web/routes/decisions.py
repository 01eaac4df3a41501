"""The jury's buttons. Asking for a decision's page previews it, and sending its form makes it."""

from collections.abc import Callable, Mapping
from functools import partial
from urllib.parse import quote

from flask import Blueprint, redirect, request
from werkzeug.exceptions import BadRequest, NotFound
from werkzeug.wrappers import Response

from grader.model import RuledAs, Status
from grader.model.contestant import MOST_MINUTES
from grader.plugins.server.live.decisions import on_people, on_the_round
from grader.plugins.server.live.decisions.deciding import Clash, Decide, Preview
from grader.plugins.server.web.acts import as_conflict
from grader.plugins.server.web.guards import for_the_jury, member
from grader.plugins.server.web.limits import LONGEST_MESSAGE
from grader.plugins.server.web.naming import team_page
from grader.plugins.server.web.paging import page
from grader.plugins.server.web.repeats import once
from grader.plugins.server.web.routes.teams import known_team
from grader.plugins.server.web.sending import own
from grader.plugins.server.web.services import services
from grader.plugins.server.web.sources import difference
from grader.text import as_written

_FIELDS = ("minutes", "keep-length", "attempt", "verdict", "reason", "contestant", "status")

routes = Blueprint("decisions", __name__, url_prefix="/jury/decisions")
routes.before_request(for_the_jury)


@routes.route("/<kind>", methods=["GET", "POST"])
@once()
def decision(kind: str) -> Response:
    if kind not in _KINDS:
        raise NotFound("There is no such decision.")
    decide, deciding = _KINDS[kind](), services().round.deciding
    with as_conflict():
        if request.method != "POST":
            return _shown(deciding.preview(decide), has_clashed=False)
        try:
            deciding.make(decide, request.form.get("basis", ""), member().name)
        except Clash as clash:
            return _shown(clash.preview, has_clashed=True)
    return redirect(_origin(), 303)


def _shown(preview: Preview, *, has_clashed: bool) -> Response:
    given = {key: request.values[key] for key in _FIELDS if key in request.values}
    return page(
        "jury/decision.html",
        status=409 if has_clashed else 200,
        preview=preview,
        # The lines around a change could hold the seed.
        lines=difference(preview.rewrite.before, preview.rewrite.after, context=0),
        given=given,
        subject=services().round.submissions.attempt(given.get("attempt", "")),
        latest=services().round.record.log.newest(3) if has_clashed else None,
        action=request.path,
        origin=_origin(),
    )


def _origin() -> str:
    """The page that has the button."""
    if attempt := request.values.get("attempt"):
        return f"/attempts/{quote(attempt, safe='')}"
    who = request.values.get("contestant")
    return f"/{team_page(who)}" if who else "/jury"


def _minutes(least: int = 1) -> int:
    minutes = request.values.get("minutes", type=int)
    if minutes is None or not least <= minutes <= MOST_MINUTES:
        raise BadRequest(f"Give a whole number of minutes, from {least} to {MOST_MINUTES:,}.")
    return minutes


def _keeps_length() -> bool:
    return "keep-length" in request.values


def _chosen(key: str, choices: list[str]) -> str:
    if (word := request.values.get(key, "")) not in choices:
        raise BadRequest(f"The {key} must be one of {', '.join(choices)}.")
    return word


def _ruling() -> Decide:
    attempt = own(request.values.get("attempt", ""), is_attempt=True).attempt
    word = _chosen("verdict", [*RuledAs, "none"])
    reason = " ".join(request.values.get("reason", "").split())
    if len(reason) > LONGEST_MESSAGE or as_written(reason) != reason:
        raise BadRequest(f"A reason may have up to {LONGEST_MESSAGE:,} visible characters.")
    verdict = None if word == "none" else RuledAs(word)
    return partial(on_people.rule, attempt=attempt, verdict=verdict, reason=reason)


def _team() -> str:
    return known_team(request.values.get("contestant", ""))


# Each reads the request, and gives what decides.
_KINDS: Mapping[str, Callable[[], Decide]] = {
    "start": lambda: partial(on_the_round.start, keeps_length=_keeps_length()),
    "extend": lambda: partial(on_the_round.extend, minutes=_minutes()),
    "end": lambda: on_the_round.end,
    "pause": lambda: partial(on_the_round.pause, minutes=_minutes(), keeps_length=_keeps_length()),
    "resume": lambda: partial(on_the_round.resume, keeps_length=_keeps_length()),
    "freeze": lambda: on_the_round.freeze,
    "thaw": lambda: on_the_round.thaw,
    "publish-references": lambda: partial(on_the_round.publish_references, is_on=True),
    "withhold-references": lambda: partial(on_the_round.publish_references, is_on=False),
    "final": lambda: partial(on_the_round.final, is_on=True),
    "reopen": lambda: partial(on_the_round.final, is_on=False),
    "ruling": _ruling,
    "extra-time": lambda: partial(on_people.give_time, who=_team(), minutes=_minutes(least=0)),
    "status": lambda: partial(
        on_people.set_status, who=_team(), status=Status(_chosen("status", [*Status]))
    ),
}
