"""Reminds an organiser of a date in the contest's files that may not be what they want."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING

from grader.cli.console import notify
from grader.text import shorten

if TYPE_CHECKING:
    from grader.model import Contest


def tell_of_closed_events(contest: Contest) -> None:
    from grader.model.access import is_over

    now = datetime.now(UTC)
    closed = [event for event in contest.counted_events.values() if is_over(contest, event, now)]
    if own := [event.name for event in closed if event.deadline != contest.schedule.end]:
        notify(
            f"The deadline has passed for {_listed(own)}, so no new entry can count. To change "
            "that, edit or remove deadline in event.yaml, which wins over end in contest.yaml."
            " One under events in contest.yaml wins over both."
        )
    if len(own) < len(closed):
        notify("The contest is over, so no new entry counts. To go on, move end in contest.yaml.")


def tell_of_missing_deadlines(contest: Contest) -> None:
    """If only some events have one, the rest were probably forgotten."""
    endless = [name for name, event in contest.counted_events.items() if not event.deadline]
    if 0 < len(endless) < len(contest.counted_events):
        notify(f"There is no deadline for {_listed(endless)}, so no entry there will be late.")


def _listed(names: list[str]) -> str:
    return shorten(", ".join(names), 200)
