"""A contestant's own attempts and checks. The jury reads anyone's attempt on the same page."""

import io
import zipfile
from pathlib import PurePath

from flask import Blueprint, Response

from grader.grading import Usage
from grader.model import Program
from grader.plugins.server.live.submissions import State, Submission
from grader.plugins.server.web.attempt_rows import attempt_rows, told_values
from grader.plugins.server.web.guards import events_in_view, for_members, member
from grader.plugins.server.web.limits import USUAL_UPLOAD
from grader.plugins.server.web.own_scores import beside_bests, known_bests
from grader.plugins.server.web.paging import is_refresh, page
from grader.plugins.server.web.responses import as_download
from grader.plugins.server.web.sending import own
from grader.plugins.server.web.services import services
from grader.plugins.server.web.sources import difference

routes = Blueprint("attempts", __name__)
routes.before_request(for_members)


@routes.get("/attempts")
def index() -> Response:
    sent, events = services().round.submissions.attempts(member().name), events_in_view()
    rows = attempt_rows([each for each in sent if each.attempt.event in events])
    return page("attempts.html", live=True, rows=rows)


@routes.get("/<any(attempts, checks):kind>/<identity>")
def one(kind: str, identity: str) -> Response:
    live, submission = services().round, own(identity, is_attempt=kind == "attempts")
    # A refresh wants only the verdict. A large source is slow to draw, and its author chose it.
    listings = {} if is_refresh() else readable(submission).listings()
    with live.submissions.lock:
        result, drawn = live.submissions.result(submission), live.judging.drawn(submission)
        settled = submission.state is State.DONE and drawn is not None
    bests = known_bests(live.contest)
    result = result and beside_bests(result, live.contest, bests)
    previous = _previous(submission) if member().jury and listings else None
    return page(
        "attempt.html",
        submission=submission,
        listings=listings,
        event=live.contest.events[submission.attempt.event],
        result=result,
        valued=result and told_values(submission, result, live.contest),
        is_compared=bool(bests.get(submission.attempt.event)),
        row=next(iter(attempt_rows([submission])), None) if submission.is_attempt else None,
        drawn=drawn,
        settled=settled,
        usage=Usage.of(result.outcomes) if result and member().jury else None,
        previous=previous,
        changes=previous and difference(_whole(previous), _whole(submission)),
        path=f"/{kind}/{identity}",
    )


@routes.get("/<any(attempts, checks):kind>/<identity>/source")
def source(kind: str, identity: str) -> Response:
    program = readable(own(identity, is_attempt=kind == "attempts"))
    data, name = io.BytesIO(), program.main
    if len(program.files) == 1:
        data.write(program.files[program.main].read())
    else:
        name = f"{PurePath(program.file).stem}.zip"
        with zipfile.ZipFile(data, "w") as archive:
            for file, content in program.files.items():
                archive.writestr(file, content.read())
    return as_download(data, PurePath(name).name)


def readable(submission: Submission) -> Program:
    """Its program, unless that is large and the reader has looked at too many such."""
    program = submission.attempt.program
    if sum(each.size for each in program.files.values()) > USUAL_UPLOAD and not member().jury:
        services().limits.large_views.spend(member().name)
    return program


def _previous(submission: Submission) -> Submission | None:
    sent = services().round.submissions.attempts(submission.owner)
    same = [each for each in sent if each.attempt.event == submission.attempt.event]
    return next(iter(same[same.index(submission) + 1 :]), None) if submission in same else None


def _whole(submission: Submission) -> str:
    program = submission.attempt.program
    if len(program.files) == 1:
        return program.source
    names = sorted((program.main, *program.other_sources))
    return "\n".join(f"==> {name} <==\n{program.files[name].text()}" for name in names)
