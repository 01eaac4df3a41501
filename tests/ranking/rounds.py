"""A small ICPC round, and the means to add attempts to it."""

from datetime import UTC, datetime, timedelta

from grader.model.stamps import stamped

START = datetime(2020, 2, 1, 12, tzinfo=UTC)
ROUND = {
    "start": "2020-02-01 13:00 Europe/Berlin",
    "end": "2020-02-01 17:00 UTC",
    "ranking": "icpc",
}
RIGHT, WRONG, BROKEN = "print(2 * int(input()))", "print(4)", "print(("


def send(contest, who, minutes, source, event="double", place=1):
    name = f"{stamped(event, START + timedelta(minutes=minutes), place)}.py"
    contest.entry(who, name, source)
    return name


def places(report):
    return [(s["rank"], s["contestant"], s["solved"], s["penalty"]) for s in report["standings"]]
