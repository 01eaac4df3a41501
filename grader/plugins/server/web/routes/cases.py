"""Every case of an event, for the jury to read or download."""

import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import IO

from flask import Blueprint
from werkzeug.exceptions import NotFound
from werkzeug.utils import secure_filename
from werkzeug.wrappers import Response

from grader.grading import Suite, event_named
from grader.model import Blob, Case
from grader.model.names import is_folder_name
from grader.plugins.server.web.guards import for_the_jury
from grader.plugins.server.web.paging import page
from grader.plugins.server.web.responses import as_download
from grader.plugins.server.web.sending import own
from grader.plugins.server.web.services import services

routes = Blueprint("cases", __name__, url_prefix="/jury")
routes.before_request(for_the_jury)


@routes.get("/events/<name>/cases")
def index(name: str) -> Response:
    suite = _suite(name)
    event = services().round.contest.events[suite.event.name]
    return page("jury/event_cases.html", event=event, cases=suite.cases, files_of=files_of)


@routes.get("/events/<name>/cases/<int:number>")
def one(name: str, number: int) -> Response:
    suite = _suite(name)
    case, event = _case(suite, number), services().round.contest.events[suite.event.name]
    return page("jury/event_case.html", event=event, case=case, number=number, files=files_of(case))


@routes.get("/events/<name>/cases/<int:number>/<path:file>")
def download(name: str, number: int, file: str) -> Response:
    suite = _suite(name)
    if not (data := files_of(_case(suite, number)).get(file)):
        raise NotFound("That case has no such file.")
    with _spooled() as copy:
        copy.writelines(data.chunks())
    plain = file.rpartition("/")[2]
    return as_download(copy, plain if "/" in file else f"{suite.event.name}-{number}-{plain}.txt")


@routes.get("/events/<name>/cases.zip")
def download_all(name: str) -> Response:
    suite = _suite(name)
    with _spooled() as copy:
        _write_zip(copy, suite.cases)
    return as_download(copy, f"{suite.event.name}-cases.zip")


@routes.get("/attempts/<identity>/cases/<int:number>")
def of_attempt(identity: str, number: int) -> Response:
    live, submission = services().round, own(identity, is_attempt=True)
    with live.submissions.lock:
        judged = list(submission.result.judged()) if submission.result else []
        if not 1 <= number <= len(judged):
            raise NotFound("That attempt has no such case.")
        case, outcome = judged[number - 1]
        run = live.judging.run_of(submission, case, outcome) if outcome.verdict.failed else None
    event = live.contest.events[submission.attempt.event]
    limit = live.judging.snapshot.judge.limits(event, submission.attempt.program.language).time
    return page(
        "jury/case.html",
        submission=submission,
        event=event,
        case=case,
        number=number,
        files=files_of(case),
        outcome=outcome,
        run=run,
        limit=limit,
    )


def files_of(case: Case) -> dict[str, Blob]:
    """All of its data, by the names that `grade explain --keep` gives it."""
    files = {"input": case.data} | ({"expected": case.answer} if case.answer else {})
    for folder, given in (("work", case.environment.files), ("expected-files", case.answer_files)):
        files |= {f"{folder}/{name}": given[name] for name in given if not is_folder_name(name)}
    return files


def _suite(name: str) -> Suite:
    live = services().round
    if suite := live.judging.snapshot.suites.get(event_named(name, live.contest.lineup) or ""):
        return suite
    raise NotFound("There is no such event.")


def _case(suite: Suite, number: int) -> Case:
    if 1 <= number <= len(suite.cases):
        return suite.cases[number - 1]
    raise NotFound("That event has no such case.")


def _write_zip(file: IO[bytes], cases: Sequence[Case]) -> None:
    """A case's own name may be any text, so its folder has that made harmless."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, case in enumerate(cases, 1):
            folder = f"{number:0{len(str(len(cases)))}}-{secure_filename(case.name)[:80]}"
            for name, data in files_of(case).items():
                with archive.open(f"{folder}/{name}", "w", force_zip64=True) as member:
                    member.writelines(data.chunks())


@contextmanager
def _spooled() -> Iterator[IO[bytes]]:
    """A download goes by way of a file, since any other answer is held in memory."""
    with ExitStack() as on_failure:
        yield on_failure.enter_context(tempfile.TemporaryFile())
        on_failure.pop_all()
