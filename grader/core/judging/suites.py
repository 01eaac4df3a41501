"""An event's whole list of cases, and the checks on those that are written."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from grader.core.checking.lenient import LenientComparison
from grader.core.judging.generating import illegality
from grader.core.judging.tree.stops import stops_of
from grader.core.loading import EventPlugin, Plugins
from grader.core.scheduling.jobs import Job
from grader.core.scheduling.stops import Stops
from grader.errors import GradeError
from grader.files.reading import shown
from grader.model import Case, Event, Outcome, Program, Result, Rules
from grader.model.groups import Aggregate, Group, covers


class Suite(Struct, frozen=True, dict=True):
    """An event's cases, written and generated, with the rules that they are judged by.

    `unanswered` has the outcome that everyone gets for a case that no reference answered, and
    `drawn` the digest that each case had before any program gave it an input or an answer.
    """

    event: Event
    rules: Rules
    cases: tuple[Case, ...]
    unanswered: Mapping[str, Outcome] = {}
    drawn: Mapping[str, bytes] = {}
    stops: Stops | None = None  # in place of those that its tree calls for
    bypass_cache: bool = False  # whether to run even the cases that the cache knows

    def job(self, program: Program, evidence: Iterable[str] = ()) -> Job:
        cases = self.cases
        if self.unanswered:
            cases = tuple(case for case in cases if case.name not in self.unanswered)
        should_pass = program in self.event.references
        return Job(
            self.rules,
            self.event.completed(program),
            cases,
            sample=next((case for case in self.event.cases if not case.hidden), None),
            should_pass=should_pass,
            trusted=is_trusted(self.event, program),
            evidence=frozenset(evidence),
            bypass_cache=self.bypass_cache,
            stops=self.stops or self.usual_stops,
        )

    def with_time_limit(self, seconds: float) -> Suite:
        event = self.event.with_time_limit(seconds)
        return replace(self, event=event, rules=replace(self.rules, limits=event.rules.limits))

    def only(self, paths: Collection[str]) -> Suite:
        """With just these cases and groups."""
        return replace(self, cases=tuple(case for case in self.cases if covers(paths, case.name)))

    def complete(self, outcomes: tuple[Outcome, ...]) -> tuple[Outcome, ...]:
        """The outcomes of `job`, with those of the unanswered cases put in their places."""
        rest = iter(outcomes)
        return tuple(self.unanswered.get(case.name) or next(rest) for case in self.cases)

    def shared(self, outcomes: Iterable[Outcome]) -> tuple[Outcome, ...]:
        """With equal ones as one object, since they are most of a large contest's memory."""
        known = self._outcomes
        return tuple([each if each.evidence else known.setdefault(each, each) for each in outcomes])

    @cached_property
    def _outcomes(self) -> dict[Outcome, Outcome]:
        return {}

    @cached_property
    def places(self) -> Mapping[str, tuple[int, ...]]:
        """Where the cases stand that count towards each of the event's points."""
        places: dict[str, list[int]] = {group: [] for group in self.event.points}
        for place, case in enumerate(self.cases):
            group = case.group
            while group and group not in places:  # one within a tree counts towards one above it
                group = group.rpartition("/")[0] if self.event.groups else ""
            places[group].append(place)
        return {group: tuple(each) for group, each in places.items()}

    @cached_property
    def tree(self) -> Group:
        return self.event.groups or self.flat_tree

    @cached_property
    def flat_tree(self) -> Group:
        """What the event's `points` stand for: a group earns its lowest score, or their mean."""
        groups = tuple(
            Group(
                name=name,
                children=tuple(self.cases[place].name for place in self.places[name]),
                stops=False,
                aggregate=Aggregate.AVG if self.rules.each_case_scores else Aggregate.MIN,
                accept_score=worth,
                keeps_points=True,
            )
            for name, worth in self.event.unscaled.points.items()
        )
        whole = Group(name="", children=groups, stops=False, keeps_points=True)
        return groups[0] if groups[0].name == "" else whole

    @cached_property
    def has_grader(self) -> bool:
        """Whether summing up takes a run of the event's own program."""
        return any(group.grader for group in self.tree.walk())

    @cached_property
    def sums(self) -> dict[object, Result]:
        """Where `score` keeps what it has worked out."""
        return {}

    @cached_property
    def usual_stops(self) -> Stops:
        return stops_of(self.tree)


def is_trusted(event: Event, program: Program) -> bool:
    """Whether it is by an author whose plugin could run unconfined. A package's are not."""
    own = (*event.references, *(mistake.program for mistake in event.mistakes))
    return event.trusted and program in own


def check_written(event: Event, plugin: EventPlugin, plugins: Plugins) -> None:
    """Raises GradeError for the first written case that could not be judged."""
    if event.rules.checker and plugin.judging_hooks:
        raise GradeError(f"{plugin.file} judges, and so does the event's checker; keep one of them")
    if event.rules.measures_cases and not _has_own_judge(event, plugin):
        raise GradeError(
            f"{event.name} has the objective {event.rules.objective}, so its plugin.py needs a "
            "grader_judge that returns each case's value"
        )
    for case in event.cases:
        if fault := _fault(case, event, plugin, plugins):
            where = shown(event.fixtures)
            if case.name in event.lines:
                where += f", line {event.lines[case.name]}"
            raise GradeError(f"{where}: the case {case.name} {fault}")


def wants_answer(case: Case, event: Event, plugin: EventPlugin) -> bool:
    """Whether a written case has no answer, and cannot be judged without one."""
    rules = event.rules
    is_compared = not (plugin.judging_hooks or rules.checker)
    has_answer = case.answer or case.answer_files
    return (is_compared or event.needs_answers) and not (has_answer or rules.withheld)


def _has_own_judge(event: Event, plugin: EventPlugin) -> bool:
    return bool(plugin.judging_hooks or event.rules.withheld or event.rules.checker)


def _fault(case: Case, event: Event, plugin: EventPlugin, plugins: Plugins) -> str | None:
    rules = event.rules
    if cause := illegality(plugin, case):
        return f"has an illegal input: {cause}"
    if wants_answer(case, event, plugin) and not event.references:
        if event.needs_answers:
            return "has no answer, and no right solution here can give one"
        return (
            "needs expect or expect-files, or a reference to answer it, or a plugin that judges it"
        )
    if _has_own_judge(event, plugin):
        return None
    compare = plugins.comparisons[rules.compare]
    if case.answer and not (isinstance(compare, LenientComparison) and compare.takes_any_answer):
        expected = case.answer.text()
        try:
            compare(expected, expected)
        except Exception as error:
            return f"cannot be judged as {rules.compare}: {error}"
    return None
