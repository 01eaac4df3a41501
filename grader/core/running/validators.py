"""Runs an output validator in a sandbox of its own: after an entry, or joined to it by pipes."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from grader.core.running.building import MORE_PATIENCE
from grader.core.running.runner import Execution, Invocation, Runner
from grader.core.sandbox.joined import Exchange, Line, Party
from grader.core.sandbox.values import Run
from grader.model import Blob, Case, Delivery, Limits, Rules, Validation, as_blob
from grader.model.validation import ACCEPTS

# Each of these starts with a dot, as no file of a package may.
_INPUT, _ANSWER, _FEEDBACK = ".case/input", ".case/answer", ".feedback/"
_NO_CASE = Case("", "")
_KEPT_LINES = 400


class Interaction(NamedTuple):
    execution: Execution
    validator: Run
    validator_first: bool


def tool_rules(validation: Validation) -> Rules:
    """The rules under which a package's own programs run."""
    limits = Limits(time=validation.time, memory=validation.memory, output=validation.output)
    return Rules(Delivery(exact=True, writable=True), limits=limits)


def feedback_of(validator: Run) -> dict[str, bytes]:
    """The files in its feedback folder, by name."""
    return {name.removeprefix(_FEEDBACK): data for name, data in validator.collected.items()}


def validate(validator: Runner, case: Case, output: bytes, feedback: Mapping[str, bytes]) -> Run:
    """Run a validator on an output. `feedback` holds the files that an earlier pass left it."""
    start = _invocation(validator, case, feedback)
    return start.box.run(start.command, start.limits, [output], patience=start.patience)


def interact(
    validator: Runner, case: Case, entry: Runner, feedback: Mapping[str, bytes]
) -> Interaction:
    """Run a validator and an entry against each other.

    Only a public case passes through the grader, which can then show what was said.
    """
    ours, theirs = _invocation(validator, case, feedback), entry.invocation(case)
    with ExitStack() as stack:
        from_judge = stack.enter_context(closing(Line(tapped=not case.hidden)))
        from_entry = stack.enter_context(closing(Line(tapped=not case.hidden)))
        judge = stack.enter_context(_party(ours, from_entry, from_judge))
        contestant = stack.enter_context(_party(theirs, from_judge, from_entry))
        exchange = Exchange(contestant, judge, from_entry, from_judge)
        validator_first = exchange.await_first() is judge
        if validator_first and judge.ending and judge.ending.status != ACCEPTS:
            contestant.kill()
        exchange.await_both()
        run = theirs.box.conclude(theirs.command, contestant)
        execution = replace(entry.execution(case, run), transcript=_transcript(exchange.heard))
        return Interaction(execution, ours.box.conclude(ours.command, judge), validator_first)


def _party(start: Invocation, heard: Line, said: Line) -> AbstractContextManager[Party]:
    return start.box.party(
        start.command, start.limits, heard.stdin, said.stdout, patience=start.patience
    )


def _invocation(validator: Runner, case: Case, feedback: Mapping[str, bytes]) -> Invocation:
    start = validator.invocation(_NO_CASE)
    files: dict[str, Blob | bytes] = {_INPUT: case.data, _ANSWER: case.answer or as_blob("")}
    files |= {_FEEDBACK + name: data for name, data in feedback.items()}
    paths = [f"{validator.setup.folder}/{name}" for name in (_INPUT, _ANSWER, _FEEDBACK)]
    command = replace(
        start.command,
        argv=(*start.command.argv, *paths, *case.validator_args),
        files={**start.command.files, **files},
        folders=(*start.command.folders, _FEEDBACK),
        collect=_FEEDBACK,
    )
    return replace(start, command=command, patience=MORE_PATIENCE)


def _transcript(heard: Sequence[tuple[str, bytes]]) -> tuple[tuple[str, str], ...]:
    lines: list[tuple[str, str]] = []
    for speaker, parts in groupby(heard, key=lambda part: part[0]):
        text = b"".join(data for _, data in parts).decode(errors="surrogateescape")
        lines += [(speaker, line) for line in text.splitlines()[-_KEPT_LINES:]]
    return tuple(lines[-_KEPT_LINES:])
