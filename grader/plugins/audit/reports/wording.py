"""An audit's findings in words, for the terminal and for the page alike."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from grader.files.reading import shown
from grader.grading import Exhibit, exhibit_of, reason, short_path, spoken
from grader.model import Attempt, Case, Event, Outcome
from grader.plugins.audit.findings import Audit, CloseCall, Cluster, Doubt, Escape
from grader.plugins.audit.reports.pasting import as_fixture
from grader.plugins.audit.similarity import Similar
from grader.text import plural

NameOf = Callable[[Attempt], str]

LEAD = "Likeness is a lead, never proof: people who learnt together write alike."
_LONGEST_PASTE = 20_000  # bytes


class Item(NamedTuple):
    """One finding. `advice` says what to do about it, and makes sense by itself."""

    title: str
    advice: str
    attempts: Sequence[Attempt] = ()
    exhibit: Exhibit | None = None
    fixture: str = ""
    pair: int | None = None  # its place among the audit's similar entries


def short_name(attempt: Attempt) -> str:
    return short_path(attempt.program.file)


def sections(audit: Audit, width: int, name_of: NameOf = short_name) -> dict[str, list[Item]]:
    """The findings under their headings. A heading with none is left out."""
    events = audit.events
    escapes: dict[tuple[str, str], list[Escape]] = {}
    for each in audit.escapes:
        escapes.setdefault((each.attempt.event, each.case.input_digest), []).append(each)
    found = {
        "References that fail their own fixtures": [
            Item(f"{each.file}: {reason(each)}", f"Mend {each.file}, or the case that it fails.")
            for each in audit.failing_references
        ],
        "Doubts: the answer key may be wrong": [
            _doubt(events[d.event], d, width) for d in audit.doubts
        ],
        "Escapes: accepted, but wrong": [
            _escapes(events[event], own, width, name_of) for (event, _), own in escapes.items()
        ],
        "Clusters: a mistake with no name yet": [
            _cluster(events[each.event], each, width, name_of) for each in audit.clusters
        ],
        "Similar entries: leads, never proof": [
            _similar(each, place, name_of) for place, each in enumerate(audit.similar)
        ],
        "Close calls: within a fifth of the time limit": [
            _close_call(each, name_of) for each in audit.close_calls
        ],
    }
    return {heading: items for heading, items in found.items() if items}


def coverage(audit: Audit) -> Iterator[str]:
    """What was searched and what was not, so that silence is not taken for more than it is."""
    for name, search in audit.searches.items():
        if search.entries and search.obstacle:
            yield f"{name} could not be searched for escapes: {search.obstacle}."
        elif search.entries:
            entries, inputs = plural(search.entries, "right entry"), search.inputs
            yield f"{name}: {entries} tried on {plural(inputs, 'new input')}."
    if audit.unjudged:
        yield f"{plural(audit.unjudged, 'entry')} could not be judged, so little is known."


def _doubt(event: Event, doubt: Doubt, width: int) -> Item:
    agreeing = plural(doubt.agreeing, "independent entry")
    if doubt.references:
        agreeing += f" and {plural(len(doubt.references), 'reference')}"
    passing = {0: "none gives", 1: "1 gives"}.get(doubt.passing, f"{doubt.passing:,} give")
    case = doubt.case.name
    if not event.trusted:
        mend = "correct its answer"
    elif case in event.lines:
        mend = f"correct it in {shown(event.fixtures)}, line {event.lines[case]}"
    else:
        mend = "mend the reference that answered it"
    return Item(
        f"{event.name}, case {case}: {agreeing} agree on another output, "
        f"and {passing} the expected one",
        f"Work out the case {case} of {event.name} by hand. If the entries are right, {mend}.",
        doubt.attempts,
        _exhibit(event, doubt.case, doubt.outcome, "Input", width, several=True),
    )


def _escapes(event: Event, escapes: Sequence[Escape], width: int, name_of: NameOf) -> Item:
    case, outcome = escapes[0].case, escapes[0].outcome
    who = name_of(escapes[0].attempt) if len(escapes) == 1 else plural(len(escapes), "entry")
    fits = case.input_size + case.answer_size <= _LONGEST_PASTE
    where = f"paste it under `cases:` in {shown(event.fixtures)}"
    where = where if fits else "take it from `--format json`, since it is too long to paste"
    return Item(
        f"{event.name}: {who} passed the cases, but not a new input: {spoken(outcome.verdict)}",
        f"The cases of {event.name} miss a fault in {who}. If the new case's answer is right and "
        f"your rules allow more cases, {where}.",
        [each.attempt for each in escapes],
        _exhibit(event, case, outcome, "Input", width),
        as_fixture(event, case) if fits else "",
    )


def _cluster(event: Event, cluster: Cluster, width: int, name_of: NameOf) -> Item:
    first, entries = name_of(cluster.attempts[0]), plural(len(cluster.attempts), "entry")
    advice = f"Write a solution with the fault of {first} in {shown(event.folder)}/mistakes/, with "
    advice += f"a first comment that names it. {entries} will then get that hint."
    if not event.trusted:
        advice = f"See whether the statement of {event.name} misled {first} and those like it."
    return Item(
        f"{event.name}: {entries} give the same wrong outputs",
        advice,
        cluster.attempts,
        _exhibit(event, cluster.case, cluster.outcome, "Smallest input", width, several=True),
    )


def _similar(pair: Similar, place: int, name_of: NameOf) -> Item:
    names = " and ".join(map(name_of, pair.attempts))
    return Item(
        f"{pair.event}: two entries are {pair.score:.0%} alike",
        f"Read {names} side by side, and hear their authors before any ruling.",
        pair.attempts,
        pair=place,
    )


def _close_call(call: CloseCall, name_of: NameOf) -> Item:
    name, limit = name_of(call.attempt), f"the limit of {call.limit:g} s"
    if call.timed_out:
        title = f"{name} went over {limit} on {call.case}, and ends in {call.seconds:.2f} s"
    else:
        title = f"{name} took {call.seconds:.2f} s on {call.case}, just within {limit}"
    advice = f"Decide whether the method of {name} should pass. Then move the time limit of "
    return Item(
        title, f"{advice}{call.attempt.event} well clear of it, or rule on it.", [call.attempt]
    )


def _exhibit(
    event: Event, case: Case, outcome: Outcome, title: str, width: int, *, several: bool = False
) -> Exhibit:
    whose = {"Your output": "Their output" if several else "Its output", "You wrote": "Written"}
    rows, errors = exhibit_of(event, case, outcome, title, width)
    return Exhibit([(whose.get(label, label), lines) for label, lines in rows], errors)
