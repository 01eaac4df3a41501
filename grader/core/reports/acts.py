"""The jury's acts, for a terminal and as JSON."""

from collections.abc import Mapping

from grader.core.reports.changes import list_changes
from grader.core.reports.json_report import changes_fields, in_utc
from grader.core.reports.terminal.page import Page
from grader.files.times import format_time
from grader.model import Act, ActKind, Contestant
from grader.text import plural

_MOST_FILES = 5
_TITLES = {
    ActKind.EDIT: "An edit",
    ActKind.RULING: "A ruling",
    ActKind.REJUDGE: "A rejudge",
    ActKind.DISCARD: "A rejudge, discarded",
    ActKind.REFUSAL: "An edit, not taken",
    ActKind.ACCOUNT: "An account",
    ActKind.MESSAGE: "A message",
    ActKind.ALARM: "Trouble with the server's data",
}


def act_title(act: Act) -> str:
    return _TITLES[act.kind]


def act_files(act: Act) -> str:
    rest = len(act.files) - _MOST_FILES
    return ", ".join(act.files[:_MOST_FILES]) + (f" and {rest:,} more" if rest > 0 else "")


def act_effect(act: Act, *, is_waiting: bool = False) -> str:
    """How much it changes, if it is of a kind that can change anything."""
    if act.kind not in (ActKind.EDIT, ActKind.RULING, ActKind.REJUDGE):
        return ""
    counts = {"result": len(act.changes.results), "standing": len(act.changes.places)}
    what = " and ".join(plural(count, noun) for noun, count in counts.items() if count)
    return f"{what or 'No result or rank'} {'would change' if is_waiting else 'changed'}."


def add_act(
    page: Page, act: Act, people: Mapping[str, Contestant], *, is_waiting: bool = False
) -> None:
    by = f", by {act.author}" if act.author else ""
    when = format_time(act.time.replace(microsecond=0), seconds=True)
    page.heading(f"{'Waiting since ' * is_waiting}{when}  {act_title(act)}{by}")
    lines = (act_files(act), *act.details, *act.cautions, act_effect(act, is_waiting=is_waiting))
    page.notes(("", ""), [("", line) for line in lines if line])
    list_changes(page, act.changes, people)


def act_fields(act: Act) -> dict[str, object]:
    return {
        "kind": act.kind,
        "time": in_utc(act.time),
        "author": act.author or None,
        "files": act.files,
        "details": act.details,
        "cautions": act.cautions,
        **changes_fields(act.changes),
    }
