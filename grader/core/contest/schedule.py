"""Reads from `contest.yaml` when a contest runs, and how it is ranked and served."""

from collections.abc import Mapping
from itertools import pairwise

from msgspec.structs import replace

from grader.core.loading import Plugins
from grader.errors import suggestion
from grader.files.times import format_time
from grader.files.yaml_values import YamlValue
from grader.model import Contest, Event, FeedbackLevel, Schedule
from grader.model.contestant import MOST_MINUTES
from grader.model.schedule import Pause, earliest

_TIMES = ("start", "end", "freeze")
_FLAGS = ("publish-pack", "publish-references", "upsolve", "final")
ROUND_KEYS = (
    *(*_TIMES, "duration", "pauses"),
    *("ranking", "penalty", "feedback", "registration", *_FLAGS),
)
_MOST_PENALTY = 100_000
_MOST_PAUSES = 100


def with_round(contest: Contest, fields: Mapping[str, YamlValue], plugins: Plugins) -> Contest:
    """The contest as these keys leave it."""
    notices = list(contest.notices)
    schedule = _schedule(fields, notices)
    contest = replace(contest, schedule=schedule, notices=tuple(notices))
    name = node.name().lower() if (node := fields.get("ranking")) else contest.ranking
    if node and name not in plugins.rankings:
        node.fail(f"no ranking is named {name}; {suggestion(name, plugins.rankings)}")
    ranker = plugins.rankings.get(name, contest.ranker)
    if node and ranker.needs_start and not (schedule.start or schedule.duration):
        advice = "add one, as in start: 2026-12-25 12:00 UTC"
        node.fail(f"{name} counts minutes from the start; {advice}")
    if node and (ranker.counts_tries or "points" not in ranker.columns):
        for event in contest.counted_events.values():
            if objective := event.rules.objective:
                node.fail(
                    f"{name} does not rank by points, so it cannot honour the objective "
                    f"{objective} of {event.name}; rank by points, or leave the objective out"
                )
    events = {key: _with_end(event, schedule, fields) for key, event in contest.events.items()}
    feedback = FeedbackLevel(ranker.feedback)
    contest = replace(contest, ranking=name, ranker=ranker, events=events, feedback=feedback)
    if node := fields.get("penalty"):
        contest = replace(contest, penalty=node.integer(0, _MOST_PENALTY))
    if node := fields.get("feedback"):
        contest = replace(contest, feedback=FeedbackLevel(node.choice(*FeedbackLevel)))
    if node := fields.get("registration"):
        contest = replace(contest, open_registration=node.choice("invited", "open") == "open")
    flags = {key.replace("-", "_"): fields[key].flag() for key in _FLAGS if key in fields}
    return replace(contest, **flags)


def _with_end(event: Event, schedule: Schedule, fields: Mapping[str, YamlValue]) -> Event:
    """`end` is the deadline of an event that counts and has none.

    Under a duration it is the latest too, since the events are public from then on.
    """
    if event.practice:
        return event
    due = earliest(event.deadline, schedule.end) if schedule.duration else event.deadline
    due = due or schedule.end
    if event.start and due and due.timestamp() < event.start.timestamp():
        start = format_time(event.start)
        fields["end"].fail(f"end is before the start of {event.name}, which is {start}")
    return replace(event, deadline=due)


def _schedule(fields: Mapping[str, YamlValue], notices: list[str]) -> Schedule:
    times = {key: fields[key].deadline(notices) for key in _TIMES if key in fields}
    for earlier, later in (("start", "end"), ("start", "freeze"), ("freeze", "end")):
        first, second = times.get(earlier), times.get(later)
        if first and second and second.timestamp() < first.timestamp():
            fields[later].fail(f"{later} is before {earlier}, which is {format_time(first)}")
    return Schedule(
        **times,
        duration=fields["duration"].integer(1, MOST_MINUTES) if "duration" in fields else None,
        pauses=_pauses(fields["pauses"], notices) if "pauses" in fields else (),
    )


def _pauses(node: YamlValue, notices: list[str]) -> tuple[Pause, ...]:
    if len(node.items()) > _MOST_PAUSES:
        node.fail(f"there are more pauses than the limit of {_MOST_PAUSES}")
    pauses = []
    for item in node.items():
        fields = item.fields(required=("from", "to"))
        pause = Pause(fields["from"].deadline(notices), fields["to"].deadline(notices))
        if pause.end.timestamp() < pause.start.timestamp():
            item.fail(f"this pause ends before it begins, at {format_time(pause.start)}")
        pauses.append(pause)
    pauses.sort(key=lambda pause: pause.start.timestamp())
    for first, second in pairwise(pauses):
        if second.start.timestamp() < first.end.timestamp():
            node.fail(f"two pauses overlap at {format_time(second.start)}; make them one")
    return tuple(pauses)
