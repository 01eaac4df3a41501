"""Reads from `contest.yaml` when a contest runs, and how it is ranked and served."""

from collections.abc import Mapping

from msgspec.structs import replace

from grader.core.loading import Plugins
from grader.errors import suggestion
from grader.files.times import format_time
from grader.files.yaml_values import YamlValue
from grader.model import Contest, FeedbackLevel, Schedule, Skipped

_TIMES = ("start", "end", "freeze")
ROUND_KEYS = (*_TIMES, "ranking", "penalty", "feedback", "registration", "publish-pack")
_MOST_PENALTY = 100_000
_NO_TIME = "it has no time, which this ranking or a freeze needs; give one in contestant.yaml"


def with_round(contest: Contest, fields: Mapping[str, YamlValue], plugins: Plugins) -> Contest:
    """The contest as these keys leave it. `end` becomes the deadline of each event with none."""
    notices = list(contest.notices)
    schedule = _schedule(fields, notices)
    contest = replace(contest, schedule=schedule, notices=tuple(notices))
    name = node.name().lower() if (node := fields.get("ranking")) else contest.ranking
    if node and name not in plugins.rankings:
        node.fail(f"no ranking is named {name}; {suggestion(name, plugins.rankings)}")
    ranker = plugins.rankings.get(name, contest.ranker)
    if node and ranker.needs_start and not schedule.start:
        advice = "add one, as in start: 2026-12-25 12:00 UTC"
        node.fail(f"{name} counts minutes from the start; {advice}")
    strict = ranker.due_before_deadline
    events = {
        key: replace(event, deadline=event.deadline or schedule.end, due_before_deadline=strict)
        for key, event in contest.events.items()
    }
    feedback = FeedbackLevel(ranker.feedback)
    contest = replace(contest, ranking=name, ranker=ranker, events=events, feedback=feedback)
    if node := fields.get("penalty"):
        contest = replace(contest, penalty=node.integer(0, _MOST_PENALTY))
    if node := fields.get("feedback"):
        contest = replace(contest, feedback=FeedbackLevel(node.choice(*FeedbackLevel)))
    if node := fields.get("registration"):
        contest = replace(contest, open_registration=node.choice("invited", "open") == "open")
    if node := fields.get("publish-pack"):
        contest = replace(contest, publish_pack=node.flag())
    return contest


def within_round(contest: Contest) -> Contest:
    """The contest with the attempts that came before its start listed as not graded.

    One that lacks a time which the contest needs is left undecided.
    """
    attempts, skipped = [], list(contest.skipped)
    for attempt in contest.attempts:
        if (start := contest.schedule.start) and contest.schedule.is_early(attempt.received):
            reason = f"it came before the start, at {format_time(start)}"
            skipped.append(Skipped(attempt.program.file, reason))
        elif contest.needs_times and not attempt.received:
            attempts.append(replace(attempt, time_problem=attempt.time_problem or _NO_TIME))
        elif contest.needs_times or start or contest.events[attempt.event].deadline:
            attempts.append(attempt)
        else:
            attempts.append(replace(attempt, time_problem=""))
    return replace(contest, attempts=tuple(attempts), skipped=tuple(skipped))


def _schedule(fields: Mapping[str, YamlValue], notices: list[str]) -> Schedule:
    times = {key: fields[key].deadline(notices) for key in _TIMES if key in fields}
    for earlier, later in (("start", "end"), ("start", "freeze"), ("freeze", "end")):
        first, second = times.get(earlier), times.get(later)
        if first and second and second.timestamp() < first.timestamp():
            fields[later].fail(f"{later} is before {earlier}, which is {format_time(first)}")
    return Schedule(**times)
