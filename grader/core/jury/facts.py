"""The parts of a contest that the log follows, so that it can say what an edit did."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import PurePath
from typing import NamedTuple

from grader.core.judging.recorder import Recorder
from grader.core.record.filing import digest, plain
from grader.core.reports.wording import overruled, ruled
from grader.files.times import format_time, parse_time
from grader.model import Contest, Event, Report, Status
from grader.text import as_written, plural

_NONE = "none"


class Fact(NamedTuple):
    """How a part stands, as `text`, with a `digest` of what that leaves out.

    Only a ruling has a `contestant`.
    """

    text: str
    digest: bytes = b""
    contestant: str = ""
    event: str = ""


def facts_of(report: Report, recorder: Recorder) -> dict[str, Fact]:
    """By subject."""
    contest = report.contest
    facts = dict(_settings(contest))
    facts["the events"] = Fact(", ".join(sorted({*report.request.all_events, *contest.events})))
    for event in contest.events.values():
        for subject, fact in _parts(event, contest, recorder):
            facts[subject] = fact._replace(event=event.name)
    for who, person in contest.contestants.items():
        if person.status is not Status.RANKED:
            facts[f"the status of {who}"] = Fact(person.status.value, b"", who)
        if person.extra_time:
            facts[f"the extra time of {who}"] = Fact(plural(person.extra_time, "minute"), b"", who)
    for ruling in contest.rulings:
        subject = f"the ruling on {ruling.event} for {ruling.contestant}"
        facts[subject] = Fact(ruled(ruling), b"", ruling.contestant, ruling.event)
    for each in contest.attempt_rulings:
        subject = f"the ruling on {PurePath(each.file).name} for {each.contestant}"
        facts[subject] = Fact(overruled(each), b"", each.contestant, each.event)
    return facts


def difference(subject: str, was: Fact | None, now: Fact | None, contest: Contest) -> str:
    """In a sentence. An event's parts come and go with the event, and need none of their own."""
    if was and now:
        change = f"was {was.text}; now {now.text}" if was.text != now.text else "changed"
        change += _meaning(subject, was.text, now.text)
    elif now and now.contestant:
        change = now.text
    elif was and was.contestant:
        change = f"withdrawn; it was {was.text}"
    else:
        return ""
    who = next(each.contestant for each in (now, was) if each)
    subject = subject.removesuffix(who) + contest.name_of(who)
    return as_written(" ".join(f"{subject}: {change}".split()))


def _meaning(subject: str, was: str, now: str) -> str:
    if subject == "freeze" and now == _NONE:
        return ", which thaws the board"
    if subject == "end" and _NONE not in (was, now):
        minutes = round((parse_time(now).timestamp() - parse_time(was).timestamp()) / 60)
        if minutes > 0:
            return f", which extends the contest by {plural(minutes, 'minute')}"
    return ""


def _settings(contest: Contest) -> Iterator[tuple[str, Fact]]:
    schedule = contest.schedule
    shown = {
        "title": "none" if contest.title == contest.root.name else contest.title,
        "start": _time(schedule.start),
        "freeze": _time(schedule.freeze),
        "end": _time(schedule.end),
        "duration": plural(schedule.duration, "minute") if schedule.duration else "none",
        "pauses": ", ".join(f"{_time(p.start)} to {_time(p.end)}" for p in schedule.pauses)
        or "none",
        "upsolve": str(contest.upsolve).lower(),
        "final": str(contest.final).lower(),
        "allowed-languages": ", ".join(sorted(contest.allowed_languages or ["all"])),
        "ranking": contest.ranking,
        "penalty": str(contest.penalty),
        "feedback": contest.feedback.value,
        "registration": "open" if contest.open_registration else "invited",
        "publish-pack": str(contest.publish_pack).lower(),
        "publish-references": str(contest.publish_references).lower(),
        "publish-judges": ", ".join(sorted(contest.publish_judges)) or "none",
    }
    yield from ((key, Fact(text)) for key, text in shown.items())
    yield "languages", Fact("", digest(plain(contest.languages)))
    yield "user-groups", Fact("", digest(contest.user_groups))


def _parts(event: Event, contest: Contest, recorder: Recorder) -> Iterator[tuple[str, Fact]]:
    has_own_deadline = event.practice or event.deadline != contest.schedule.end
    name, filing = event.name, recorder.filing(event.name)
    yield f"the cases of {name}", Fact(plural(len(filing.cases), "case"), digest(filing.cases))
    yield f"the limits or the judging of {name}", Fact("", filing.rules)
    scoring = digest(plain(event.points), event.rules.each_case_scores)
    objective = f", with the objective {event.rules.objective}" if event.rules.objective else ""
    yield f"the points of {name}", Fact(plural(event.worth, "point") + objective, scoring)
    yield f"the deadline of {name}", Fact(_time(event.deadline) if has_own_deadline else "the end")
    yield f"the start of {name}", Fact(_time(event.start))
    yield f"the label of {name}", Fact(event.label or "none")
    yield f"the role of {name}", Fact("practice" if event.practice else "counted")
    yield f"the statement of {name}", Fact("", digest(ascii((event.title, event.statements))))
    attachments = sorted((file, data.digest) for file, data in event.attachments.items())
    yield f"the attachments of {name}", Fact("", digest(ascii(attachments)))


def _time(time: datetime | None) -> str:
    return format_time(time) if time else _NONE
