"""Answers with a page: its content, in a frame that is the reader's own."""

from urllib.parse import quote

from flask import Response, request

from grader.model import ActKind, Event, signature_of
from grader.plugins.server.stored.accounts import Account
from grader.plugins.server.web.content import Content, rendered
from grader.plugins.server.web.guards import form_token, is_jury, visitor
from grader.plugins.server.web.services import services


def is_refresh() -> bool:
    """Whether a page that is open asks for its own content again."""
    return "X-Refresh" in request.headers


def page(template: str, *, live: bool = False, status: int = 200, **context: object) -> Response:
    """A `live` page keeps itself up to date."""
    return framed(content(template, **context), live=live, status=status)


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
        contest_title=services().round.contest.title,
    )
    return Response(html, status)


def status_line() -> Content:
    """The countdown, and word of anything that the reader has yet to see."""
    contest, account, now = services().round.contest, visitor(), services().round.clock.now()
    early = contest.schedule.is_early(now)
    target = contest.schedule.start if early else contest.schedule.end
    over = bool(target and not early and target.timestamp() < now.timestamp())
    return content(
        "status.html",
        stage="before" if early else "after" if over else "during",
        revision=_revision(account) if account and visible_events() else "",
        target=None if over else target,
        waiting=services().messages.waiting_for(account) if account else 0,
        trouble=_trouble() if is_jury() else "",
    )


def _revision(account: Account) -> str:
    """Changes when the reader's open pages may be out of date.

    For a contestant it rests only on what they may see, since a count of the edits could tell them
    of a ruling on a rival's frozen attempt.
    """
    live = services().round
    if account.jury:
        return str(live.submissions.edits)
    results = filter(None, map(live.submissions.result, live.submissions.attempts(account.name)))
    marks = [(each.verdict, each.points, each.ruling) for each in results]
    closed = [event.is_late(live.clock.now()) for event in live.contest.events.values()]
    shown = live.judging.snapshot.public_digest, live.contest.schedule.freeze, closed
    return signature_of(f"{shown} {marks}")


def _trouble() -> str:
    live = services().round
    if live.editor.trouble:
        return "An edit was not taken"
    if kinds := live.record.log.waiting_ids():
        return "An edit is waiting" if ActKind.EDIT in kinds else "A rejudge is waiting"
    if any(each.reference_failures() for each in live.submissions.references):
        return "A reference fails"
    return "The server's data was replaced" if live.steward.alarms else ""


def visible_events() -> dict[str, Event]:
    """Before the start, only the jury may know of any."""
    contest = services().round.contest
    early = contest.schedule.is_early(services().round.clock.now())
    return {} if early and not is_jury() else dict(contest.events)


def event_page(event: str, language: str | None = None) -> str:
    return f"events/{quote(event, safe='')}{f'?language={quote(language)}' if language else ''}"
