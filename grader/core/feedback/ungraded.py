"""Says why a file was not graded, without its name, which is its sender's free text."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from grader.core.entries.event_names import likely_event
from grader.core.entries.profiles import PROFILE_NAMES
from grader.model import Contest, Event, Skipped


def public_reasons(contest: Contest) -> dict[str, list[str]]:
    """A sentence for each file that was not graded, by contestant."""
    reasons: defaultdict[str, list[str]] = defaultdict(list)
    for skipped in contest.skipped:
        path = Path(skipped.file)
        if path.parent.name in contest.contestants and _may_be_an_entry(path):
            reasons[path.parent.name].append(_sentence(skipped, contest.events))
    return dict(reasons)


def _may_be_an_entry(path: Path) -> bool:
    """Whether it is in a contestant's folder, and is not the profile, whose faults are listed."""
    return len(path.parts) == 3 and path.name.lower() not in PROFILE_NAMES


def _sentence(skipped: Skipped, events: Mapping[str, Event]) -> str:
    event = likely_event(Path(skipped.file), events)
    opening = f"A file for {event} was not graded" if event else "A file was not graded"
    cause = skipped.reason if skipped.public_reason is None else skipped.public_reason
    return f"{opening}: {cause}." if cause else f"{opening}."
