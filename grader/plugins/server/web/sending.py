"""Takes an attempt or a check, from a page or from the API, or says why not."""

from flask import request
from werkzeug.exceptions import (
    BadRequest,
    Forbidden,
    NotFound,
    RequestEntityTooLarge,
    TooManyRequests,
)

from grader.model import Attempt, Program
from grader.plugins.server.live.submissions import KEPT_CHECKS, State, Submission
from grader.plugins.server.stored.folder import read_upload, stored_size
from grader.plugins.server.web.admitting import event_meant, quoted, why_closed
from grader.plugins.server.web.guards import address, events_in_view, member
from grader.plugins.server.web.limits import (
    ARRIVAL,
    LARGEST_UPLOAD,
    MOST_STORED,
    TOO_LARGE,
    USUAL_UPLOAD,
)
from grader.plugins.server.web.services import services
from grader.text import MIB, decode, printable

_LONGEST_RECEIPT = 64
_LOST_CHECK = "That check is lost, as all are when the server restarts. Check your program again."


def send(
    event_name: str,
    file: str,
    data: bytes,
    *,
    is_attempt: bool,
    receipt: str = "",
    given: str | None = None,
) -> Submission:
    """Take a program in. Its time is the second in which it came, however long it has waited.

    A check runs on the input that is `given`, if one is.
    """
    account, live = member(), services().round
    instant = live.clock.at(request.environ[ARRIVAL])
    now = instant.replace(microsecond=0)
    # Whoever never heard our answer sends the attempt again, which must cost no second try.
    token = printable(receipt[:_LONGEST_RECEIPT])
    if is_attempt and (known := live.sent_with(account.name, token)):
        return known
    event = event_meant(live.contest, account, event_name, file, now)
    if is_attempt and (refusal := why_closed(live.contest, account, event, instant)):
        raise Forbidden(refusal)
    if len(data) > LARGEST_UPLOAD:
        raise RequestEntityTooLarge(TOO_LARGE)
    if not data.strip():
        raise BadRequest("That is empty. Paste your code, or choose its file.")
    if not is_attempt and given is None and all(case.hidden for case in event.cases):
        raise BadRequest(f"{event.name} has no public case to check on.")
    (services().limits.attempts if is_attempt else services().limits.checks).spend(account.name)
    try:
        program = read_upload(event, file, data, live.judging.snapshot.judge.plugins)
    except ValueError as error:
        raise BadRequest(f"{quoted(file)} was not taken: {error}") from error
    if _size(program) > LARGEST_UPLOAD:
        raise RequestEntityTooLarge(TOO_LARGE)
    if refusal := event.admission.refusal(program.language):
        raise BadRequest(f"{quoted(file)} was not taken: {refusal}.")
    if not live.judging.snapshot.can_run(event.name, program.language):
        # Taking it would make the board provisional at a contestant's wish.
        offered = ", ".join(live.judging.snapshot.languages(event.name))
        raise BadRequest(f"This server cannot run {program.language}. It takes {offered}.")
    # A program of the usual size is never refused for what a classmate has sent.
    if live.contest.open_registration and (size := max(len(data), _size(program))) > USUAL_UPLOAD:
        services().limits.large_programs.spend(address(), size)
    attempt = Attempt(account.name, event.name, program, now)
    if not is_attempt:
        waiting = sum(
            each.state is not State.DONE for each in live.submissions.checks(account.name)
        )
        if waiting >= KEPT_CHECKS:
            raise TooManyRequests(f"{KEPT_CHECKS} of your checks are still waiting.", retry_after=5)
        return live.check(attempt, address(), given)
    with services().storing:  # or several at once would each find room
        if known := live.sent_with(account.name, token):
            return known
        _check_room(attempt, len(data))
        return live.enter(attempt, data, address(), token)


def own_input() -> str | None:
    """What the form gives a program to read, typed or as a file."""
    if file := request.files.get("input"):
        data = file.read()
    elif "input" in request.form:
        data = request.form["input"].encode(errors="replace")
    else:
        return None
    try:
        return decode(data)
    except ValueError as error:
        raise BadRequest(f"The input was not taken: {error}.") from error


def own(identity: str, *, is_attempt: bool) -> Submission:
    """What the reader sent, or for the jury, anyone's attempt. Another's does not exist."""
    account, submissions = member(), services().round.submissions
    checks = (each for each in submissions.checks(account.name) if each.id == identity)
    submission = submissions.attempt(identity) if is_attempt else next(checks, None)
    may_read = submission and (account.jury or submission.owner == account.name)
    if submission and may_read and submission.attempt.event in events_in_view():
        return submission
    raise NotFound("You have no such attempt." if is_attempt else _LOST_CHECK)


def _check_room(attempt: Attempt, size: int) -> None:
    """A zip is stored whole, with the files that are no part of its program, and unpacked too."""
    live, who = services().round, attempt.contestant or ""
    earlier = (each.attempt for each in live.submissions.attempts(who))
    unpacked = sum(_size(each.program) for each in (attempt, *earlier))
    if max(unpacked, stored_size(live.contest.root, who) + size) > MOST_STORED:
        raise RequestEntityTooLarge(f"Your attempts may come to {MOST_STORED // MIB} MiB in all.")


def _size(program: Program) -> int:
    return sum(data.size for data in program.files.values())
