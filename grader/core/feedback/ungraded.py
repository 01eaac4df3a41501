"""Says why a file was not graded, without its name, which is its sender's free text."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from grader.core.entries.profiles import PROFILE_NAMES
from grader.core.entries.submissions import likely_event
from grader.model import Contest, Event

# The reasons, or the starts of reasons, that quote neither a file's name nor this machine.
_QUOTES_NOTHING = re.compile(
    r"(it is (a link|a folder|not a regular|not a text|larger)|its name must end in).*"
    r"|(it (holds|needs|is (damaged|packed|not a zip))|its main file is unclear)[^:]*"
    r"|it cannot be read|it came before the start|its name holds no real time"
)


def public_reasons(contest: Contest) -> dict[str, list[str]]:
    """A sentence for each file that was not graded, by contestant."""
    reasons: defaultdict[str, list[str]] = defaultdict(list)
    for skipped in contest.skipped:
        path = Path(skipped.file)
        if path.parent.name in contest.contestants and _may_be_an_entry(path):
            reasons[path.parent.name].append(_sentence(path, skipped.reason, contest.events))
    return dict(reasons)


def _may_be_an_entry(path: Path) -> bool:
    """Whether it is in a contestant's folder, and is not the profile, whose faults are listed."""
    return len(path.parts) == 3 and path.name.lower() not in PROFILE_NAMES


def _sentence(path: Path, reason: str, events: Mapping[str, Event]) -> str:
    event = likely_event(path, events)
    opening = f"A file for {event} was not graded" if event else "A file was not graded"
    cause = _cause(path, reason)
    return f"{opening}: {cause}." if cause else f"{opening}."


def _cause(path: Path, reason: str) -> str:
    """A reason that is not known here is left out, since it could quote anything."""
    misnamed = f"no event is named {path.stem}"
    if reason.startswith(misnamed):
        advice = reason.removeprefix(misnamed)
        # Other advice may name events that are not yet on the site.
        if advice.startswith("; to enter "):
            return f"it is misnamed{advice}"
        return "its name must be that of an event, with a language's extension"
    if reason.endswith(" is the entry in this language"):
        return "another file is the entry in its language"
    known = _QUOTES_NOTHING.match(reason)
    return known[0] if known else ""
