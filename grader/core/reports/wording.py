"""Phrases that several reports share."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import PurePath

from grader.core.reports.scores import aim
from grader.model import (
    AttemptRuling,
    Contest,
    Contestant,
    Event,
    GroupScore,
    Result,
    Ruling,
    Skipped,
    Validation,
    Verdict,
)
from grader.text import as_written_lines, plural, printable

NOT_FINAL = "The contest has ended, and its results are not final yet."
_BY_INTAKE = re.compile(r"c-[0-9a-f]{12}")


def spoken(verdict: str) -> str:
    """A verdict in words: `wrong answer` for `wrong-answer`."""
    return verdict.replace("-", " ")


def short_path(file: str) -> str:
    """An entry's path, from its contestant's folder on."""
    return file.removeprefix("submissions/")


def whose(path: str, people: Mapping[str, Contestant]) -> str:
    """A name in brackets to put before a remark, if the path's folder tells nobody whose it is."""
    folder = short_path(path).partition("/")[0]
    return f"({people[folder].name}) " if folder in people and _BY_INTAKE.fullmatch(folder) else ""


def titled(event: Event) -> str:
    return f"{event.label}. {event.title}" if event.label else event.title


def known_mistake(result: Result) -> str:
    return f"This matches a known mistake: {result.hint}"


def reason(result: Result) -> str:
    """Why a result is not `accepted`, in one line: the first failure of its kind."""
    if result.note:
        return f"{spoken(result.verdict)}: {result.note}"
    failures = result.failures()
    case, outcome = next((p for p in failures if p[1].verdict is result.verdict), failures[0])
    where = f"{spoken(outcome.verdict)} on {case.name}"
    return f"{where}: {outcome.message}" if outcome.message else where


def ruled(ruling: Ruling) -> str:
    """A ruling's points and its reason, which may have several lines."""
    return f"{plural(ruling.points, 'point')}: {as_written_lines(ruling.reason)}"


def overruled(ruling: AttemptRuling) -> str:
    """The attempt, the jury's verdict on it and their reason, which may have several lines."""
    ruled = f"{PurePath(ruling.file).name} is {spoken(ruling.verdict)}"
    return f"{ruled}: {as_written_lines(ruling.reason)}" if ruling.reason else ruled


def all_rulings(contest: Contest) -> list[tuple[str, str, str]]:
    """The contestant, the event and the words of each ruling, on an event or on an attempt."""
    return [
        *((each.contestant, each.event, ruled(each)) for each in contest.rulings),
        *((each.contestant, each.event, overruled(each)) for each in contest.attempt_rulings),
    ]


def judged_elsewhere(count: int) -> str:
    return (
        f"The machine, a toolchain or the grader has changed since the judging of "
        f"{plural(count, 'attempt')}. Their verdicts stand. To see what would change: grade rejudge"
    )


def why_skipped(skipped: Skipped) -> str:
    """Why a file was not graded, showing anything invisible that spoilt its name."""
    return printable(skipped.reason)


def how_to_enter(events: Collection[str]) -> str:
    """What to tell somebody who sent no file that could be graded."""
    return (
        f"Submit your source file, and name it {' or '.join(events)} "
        f"with your language's extension, as in {next(iter(events))}.py. "
        "Several files go in a folder or a zip of that name."
    )


def tally(result: Result, group: GroupScore) -> str:
    """How many of a group's cases got each verdict."""
    counts = Counter(outcome.verdict for _, outcome in result.judged_in(group))
    return ", ".join(f"{counts[each]:,} {spoken(each)}" for each in Verdict if each in counts)


def terms(event: Event) -> dict[str, str]:
    """What a contestant must know of an event's rules, where they are not the usual ones."""
    rules, leniency, delivery = event.rules, event.rules.leniency, event.rules.delivery
    tolerances = {"absolute": leniency.absolute, "relative": leniency.relative}
    within = " or ".join(
        f"{size:g} {kind}" for kind, size in tolerances.items() if size is not None
    )
    by_files: dict[str, list[str]] = {}
    for language, include in event.includes.items():
        by_files.setdefault(", ".join(include.files), []).append(language)
    included = "; ".join(f"{', '.join(names)}: {files}" for files, names in by_files.items())
    validation, admission = rules.validation or Validation(), event.admission
    found = {
        "Objective": aim(event),
        "Scoring": "each case earns its share" if rules.each_case_scores else "",
        "Numbers": f"within {within}" if within else "",
        "Letters": "capitals and small letters count as the same" if leniency.ignore_case else "",
        "Reads": f"{delivery.file}, and not stdin" if delivery.file and not delivery.stdin else "",
        "Writes": f"{delivery.output_file}, and not stdout" if delivery.output_file else "",
        "Runs on": "a terminal, so no flush is needed" if delivery.terminal else "",
        "Dialogue": "with a judge, so flush each line" if validation.interactive else "",
        "Runs": f"up to {validation.passes} times for a case" if validation.passes > 1 else "",
        "Takes": ", ".join(sorted(admission.for_entries or ())),
        "Python": f"judged on {event.python}" if event.python else "",
        "Code": f"up to {admission.code_size:g} KiB" if admission.code_size else "",
        "Joined by": included,
    }
    return {label: text for label, text in found.items() if text}
