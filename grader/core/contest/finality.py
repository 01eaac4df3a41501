"""Refuses `final: true` while the results could still change by themselves."""

from datetime import datetime

from grader.errors import GradeError
from grader.files.times import format_time
from grader.model import Contest, Report
from grader.model.access import released_events, running_clock
from grader.text import plural


class NotFinal(GradeError):
    def __init__(self, obstacle: str, advice: str) -> None:
        super().__init__(f"contest.yaml says final: true, but {obstacle}; {advice}")
        self.obstacle = obstacle


def check_final(report: Report, now: datetime) -> None:
    """Raises NotFinal if the contest says that its results are final, and they cannot be."""
    check_clocks(report.contest, now)
    if report.contest.final and (unjudged := report.unjudged):
        raise NotFinal(
            f"there is no verdict on {plural(len(unjudged), 'attempt')}, such as "
            f"{unjudged[0].file}",
            "remove that until each is judged, or has a ruling",
        )


def check_clocks(contest: Contest, now: datetime) -> None:
    """The part of `check_final` that needs no results."""
    if not contest.final:
        return
    if until := running_clock(contest, now):
        raise NotFinal(f"a clock runs until {format_time(until)}", "remove that until then")
    for name in sorted(contest.counted_events.keys() - released_events(contest, now).keys()):
        raise NotFinal(f"{name} has not started", "remove that")
    for who in contest.clocks_in_doubt:
        raise NotFinal(f"a fault may hide the extra time of {who}", "mend that")
