"""Runs a checker's tool, such as a validator, in its own sandbox: alone, or joined to an entry."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, closing
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from grader.core.running.building import MORE_PATIENCE
from grader.core.running.runner import Execution, Invocation, Runner
from grader.core.sandbox.joined import Exchange, Line, Party
from grader.core.sandbox.values import Run
from grader.model import Blob, Case, Delivery, Limits, Rules, Validation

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


def tool_invocation(
    tool: Runner, files: Mapping[str, Blob | bytes], args: Sequence[str], collect: str = ""
) -> Invocation:
    """A run of a tool with these files and arguments. It keeps what a folder `collect` holds."""
    start = tool.invocation(_NO_CASE)
    command = replace(
        start.command,
        argv=(*start.command.argv, *args),
        files={**start.command.files, **files},
        folders=(*start.command.folders, *filter(None, [collect])),
        collect=collect,
    )
    return replace(start, command=command, patience=MORE_PATIENCE)


def run_tool(start: Invocation, stdin: bytes) -> Run:
    return start.box.run(start.command, start.limits, [stdin], patience=start.patience)


def interact(
    ours: Invocation, case: Case, entry: Runner, accepting: Collection[int]
) -> Interaction:
    """Run a validator and an entry against each other.

    The entry is stopped if the validator ends first, with a status that is not `accepting`.
    Only a public case passes through the grader, which can then show what was said.
    """
    theirs = entry.invocation(case)
    with ExitStack() as stack:
        from_judge = stack.enter_context(closing(Line(tapped=not case.hidden)))
        from_entry = stack.enter_context(closing(Line(tapped=not case.hidden)))
        judge = stack.enter_context(_party(ours, from_entry, from_judge))
        contestant = stack.enter_context(_party(theirs, from_judge, from_entry))
        exchange = Exchange(contestant, judge, from_entry, from_judge, ours.box.cores)
        stack.callback(exchange.close)
        validator_first = exchange.await_first() is judge
        if validator_first and judge.ending and judge.ending.status not in accepting:
            contestant.kill()
        exchange.await_both()
        run = theirs.box.conclude(theirs.command, contestant)
        execution = replace(entry.execution(case, run), transcript=_transcript(exchange.heard))
        return Interaction(execution, ours.box.conclude(ours.command, judge), validator_first)


def _party(start: Invocation, heard: Line, said: Line) -> AbstractContextManager[Party]:
    return start.box.party(
        start.command, start.limits, heard.stdin, said.stdout, patience=start.patience
    )


def _transcript(heard: Sequence[tuple[str, bytes]]) -> tuple[tuple[str, str], ...]:
    lines: list[tuple[str, str]] = []
    for speaker, parts in groupby(heard, key=lambda part: part[0]):
        text = b"".join(data for _, data in parts).decode(errors="surrogateescape")
        lines += [(speaker, line) for line in text.splitlines()[-_KEPT_LINES:]]
    return tuple(lines[-_KEPT_LINES:])
