"""Reminds an organiser of a date in the contest's files that may not be what they want."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING

from grader.cli.console import notify
from grader.text import shorten

if TYPE_CHECKING:
    from grader.model import Contest


def tell_of_closed_events(contest: "Contest") -> None:
    now = datetime.now(UTC)
    if closed := [name for name, event in contest.events.items() if event.is_late(now)]:
        notify(
            f"The deadline has passed for {shorten(', '.join(closed), 200)}, so no new entry can "
            "count. To change that, edit deadline in event.yaml, or end in contest.yaml."
        )


def tell_of_freeze(contest: "Contest") -> None:
    if contest.schedule.is_frozen(datetime.now(UTC)):
        notify("Its board is frozen. To show every verdict, remove freeze from contest.yaml.")
