"""An event's whole list of cases: the written ones checked, the generated ones answered."""

from collections import Counter
from collections.abc import Iterator, Mapping
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from grader.checkers.verdicts import failed
from grader.errors import GradeError
from grader.files.reading import MAX_FIXTURE, shown
from grader.hookspecs import Comparison
from grader.model import Case, Event, Outcome, Program, Verdict
from grader.plugins import EventPlugin, blamed_on, describe
from grader.scheduling.dispatch import Dispatcher
from grader.scheduling.jobs import Job

PUBLIC_SEED = "public"
MAX_GENERATED_TEXT = 8 * MAX_FIXTURE  # characters in all of an event's generated inputs


class Suite(Struct, frozen=True):
    """`unanswered` has the outcome that everyone gets for a case that no reference answered."""

    event: Event
    cases: tuple[Case, ...]
    unanswered: Mapping[str, Outcome] = {}

    def job(self, program: Program, *, evidence: bool = False) -> Job:
        cases = self.cases
        if self.unanswered:
            cases = tuple(case for case in cases if case.name not in self.unanswered)
        return Job(self.event.rules, program, cases, evidence=evidence)

    def complete(self, outcomes: tuple[Outcome, ...]) -> tuple[Outcome, ...]:
        """The outcomes of `job`, with those of the unanswered cases put in their places."""
        rest = iter(outcomes)
        return tuple(self.unanswered.get(case.name) or next(rest) for case in self.cases)


def check_written(event: Event, plugin: EventPlugin, compare: Comparison) -> None:
    for case in event.cases:
        where = f"{shown(event.fixtures)}, line {event.lines[case.name]}: the case {case.name}"
        if cause := illegality(plugin, case.input):
            raise GradeError(f"{where} has an illegal input: {cause}")
        if plugin.judges:
            continue
        if case.expect is None:
            raise GradeError(f"{where} needs expect, or a plugin that judges it")
        try:
            compare(case.expect, case.expect)
        except Exception as error:
            raise GradeError(
                f"{where} cannot be judged as {event.rules.compare}: {error}"
            ) from None


def illegality(plugin: EventPlugin, text: str) -> str | None:
    with blamed_on(f"{plugin.file}: grader_validate"):
        try:
            plugin.hook.grader_validate(text=text)
        except ValueError as error:
            return str(error) or describe(error)
    return None


def generate(plugin: EventPlugin, rng: Random, group: str) -> str:
    with blamed_on(f"{plugin.file}: grader_generate"):
        text = plugin.hook.grader_generate(rng=rng, group=group)
        if not isinstance(text, str):
            where = f" for the group {group}" if group else ""
            raise TypeError(f"it must return text{where}, not {text!r}")
    return text


def draw(event: Event, plugin: EventPlugin, seed: str | None) -> Iterator[Case]:
    """Each case has a generator of its own, so that adding one changes no other."""
    if event.batches and not plugin.has("grader_generate"):
        raise GradeError(f"{shown(event.fixtures)}: generate needs grader_generate in plugin.py")
    drawn: Counter[str] = Counter()
    size = 0
    for batch in event.batches:
        for _ in range(batch.count):
            drawn[batch.group] += 1
            name = f"{batch.group}-generated-{drawn[batch.group]}".removeprefix("-")
            text = generate(
                plugin, Random(f"{seed or PUBLIC_SEED}/{event.name}/{name}"), batch.group
            )
            if cause := illegality(plugin, text):
                raise GradeError(f"{plugin.file}: grader_generate made an illegal input: {cause}")
            if (size := size + len(text)) > MAX_GENERATED_TEXT:
                limit = f"the limit of {MAX_GENERATED_TEXT >> 20} MiB"
                raise GradeError(f"{shown(event.fixtures)}: the generated inputs pass {limit}")
            yield Case(name, text, group=batch.group, hidden=True)


def build_suite(
    event: Event, plugin: EventPlugin, seed: str | None, dispatcher: Dispatcher
) -> Suite:
    drawn = tuple(draw(event, plugin, seed))
    if not drawn or (not event.references and plugin.judges):
        return Suite(event, event.cases + drawn)
    if not event.references:
        raise GradeError(f"{shown(event.folder)} needs a reference, to answer its generated cases")
    for reference in event.references:
        (outcomes,) = dispatcher.run([Job(event.rules, reference, drawn, answering=True)])
        if outcomes[0].verdict is not Verdict.UNAVAILABLE:
            break
    cases, unanswered = [], {}
    for case, outcome in zip(drawn, outcomes, strict=True):
        cases.append(with_answer(case, outcome))
        if outcome.verdict is not Verdict.ACCEPTED:
            missing = outcome.verdict is Verdict.UNAVAILABLE
            unanswered[case.name] = failed(
                Verdict.UNAVAILABLE if missing else Verdict.JUDGE_ERROR,
                f"{reference.file} gave no answer ({outcome.verdict}): {outcome.message}",
            )
    return Suite(event, (*event.cases, *cases), unanswered)


def with_answer(case: Case, answered: Outcome) -> Case:
    """An interactive case has no answer but its judge's."""
    evidence = answered.evidence
    return replace(case, expect=evidence.output) if evidence and not evidence.transcript else case
