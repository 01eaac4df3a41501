"""Finds the others' results that one contestant's points rest on, when they are graded alone."""

from datetime import datetime

from msgspec.structs import replace

from grader.core.feedback.freezing import public_rivals
from grader.core.judging.judge import Judge
from grader.core.ranking.objectives import setting_the_best
from grader.core.ranking.rulings import as_ruled
from grader.core.ranking.standings import with_standings
from grader.model import Contest, Report


def among_rivals(report: Report, judge: Judge, whole: Contest, read_at: datetime | None) -> Report:
    """`whole` has everybody. A report that its contestant is to read has the time of that."""
    events = report.contest.events_with_objective
    others = whole.contestants.keys() - report.contest.contestants.keys()
    attempts = [
        each
        for each in whole.attempts
        if each.event in events and each.contestant in others and not each.uncounted
    ]
    if not attempts:
        return report
    with judge.together():
        running = [judge.submit_entry(each) for each in attempts]
    rivals = setting_the_best(as_ruled([each.result() for each in running], whole), whole)
    if read_at:
        rivals = public_rivals(rivals, whole, read_at)
    return with_standings(replace(report, rivals=rivals))
