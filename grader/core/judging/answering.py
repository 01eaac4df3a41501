"""Makes an event's suite: inputs are drawn or made, and a reference answers those that need it."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future

from msgspec.structs import replace

from grader.core.judging.generating import draw
from grader.core.judging.recipes import gave_nothing, start_recipes
from grader.core.judging.suites import Suite, is_trusted, wants_answer
from grader.core.judging.timing import GENEROUS_LIMIT
from grader.core.loading import EventPlugin
from grader.core.scheduling.dispatch import Dispatcher
from grader.core.scheduling.jobs import Job
from grader.core.scheduling.stops import Stops
from grader.errors import GradeError
from grader.files.reading import shown
from grader.model import Case, Event, Outcome, Program, Rules, Spool, Verdict

type _Answers = tuple[dict[str, Case], dict[str, Outcome]]  # by name: the cases, and the failures


def start_suite(
    event: Event, plugin: EventPlugin, seed: str | None, dispatcher: Dispatcher, spool: Spool
) -> Callable[[], Suite]:
    """Draw the generated cases, and set the event's programs to work. The result waits for them."""
    drawn = tuple(draw(event, plugin, seed, spool))
    cases = {case.name: case for case in (*event.cases, *drawn)}
    rules = _rules(event, plugin, cases)
    if drawn and not event.references:
        if not (rules.hooks or all(case.answer or case.answer_files for case in drawn)):
            advice = "needs a reference, to answer its generated cases"
            raise GradeError(f"{shown(event.folder)} {advice}")
        drawn = ()
    open_ended = any(case.answer_files for case in event.cases)
    written = (case for case in event.cases if wants_answer(case, event, plugin))
    asked = [*(case.changed(open_ended=open_ended) for case in written), *drawn]
    unmade = [case for case in event.cases if case.name in event.recipes and not case.data.size]
    before = {case.name: case.digest for case in (*unmade, *asked)}
    inputs = start_recipes({case.name: event.recipes[case.name] for case in unmade}, dispatcher)
    at_once = None if unmade else _start_answers(event, rules, asked, dispatcher)
    for program in _needed_next(event) if unmade else ():
        dispatcher.compile(program)

    def finish() -> Suite:
        made, failures = inputs()
        cases.update((name, cases[name].changed(data=data)) for name, data in made.items())
        ready = [cases[case.name] for case in asked if case.name not in failures]
        answered, unanswered = (at_once or _start_answers(event, rules, ready, dispatcher))()
        every = tuple((cases | answered).values())
        whole = replace(event, cases=every[: len(event.cases)])
        return Suite(whole, rules, every, failures | unanswered, before)

    return finish


def _rules(event: Event, plugin: EventPlugin, cases: Mapping[str, Case]) -> Rules:
    # A plugin that only generates and validates can be edited with no case run again.
    hooks, delivery = plugin.judging_hooks, event.rules.delivery
    has_files = any(c.environment.files or c.answer_files or c.open_ended for c in cases.values())
    return replace(
        event.rules,
        hooks=hooks,
        plugin=event.rules.plugin if hooks else None,
        has_files=bool(has_files or plugin.judges_files or delivery.file or delivery.output_file),
        judges_files=plugin.judges_files,
    )


def _needed_next(event: Event) -> list[Program]:
    """These can be built while the inputs are made."""
    tools = event.rules.validation.programs if event.rules.validation else ()
    return [*map(event.completed, event.references[:1]), *tools]


def _start_answers(
    event: Event, rules: Rules, cases: Sequence[Case], dispatcher: Dispatcher
) -> Callable[[], _Answers]:
    """The first reference that can run here answers them all."""
    if not cases:
        return lambda: ({}, {})
    if event.needs_answers:  # its limit was set for another machine, and all verdicts rest on this
        seconds = max(rules.limits.time, GENEROUS_LIMIT)
        rules = replace(rules, limits=replace(rules.limits, time=seconds))

    def ask(reference: Program) -> Future[tuple[Outcome, ...]]:
        program, trusted = event.completed(reference), is_trusted(event, reference)
        job = Job(rules, program, tuple(cases), answering=True, should_pass=True, trusted=trusted)
        return dispatcher.submit(replace(job, stops=Stops(at_timeout=not rules.each_case_scores)))

    first = ask(event.references[0])

    def finish() -> _Answers:
        for place, reference in enumerate(event.references):
            outcomes = [each.excused() for each in (ask(reference) if place else first).result()]
            if outcomes[0].verdict is not Verdict.UNAVAILABLE:
                break
        answered, failures = {}, {}
        for case, outcome in zip(cases, outcomes, strict=True):
            answered[case.name] = answered_by(outcome, case, event)
            if outcome.verdict is not Verdict.ACCEPTED:
                failures[case.name] = gave_nothing(reference, "answer", outcome)
        return answered, failures

    return finish


def answered_by(reference: Outcome, case: Case, event: Event) -> Case:
    """A case with a reference's output and files as its answers.

    If no written case judges the output, nor does a generated one that has files to judge.
    """
    ignores_output = event.cases and not any(each.answer for each in event.cases)
    answer = None if ignores_output and reference.answer_files else reference.answer
    return case.answered(answer, reference.answer_files or {})
