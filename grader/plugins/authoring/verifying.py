"""Proves an event sound: right programs pass, wrong ones fail, and its cases stay put."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from grader.errors import GradeError
from grader.grading import (
    Judge,
    Suite,
    behaviour,
    beside_best,
    best_hint,
    bests_of,
    compared,
    derived_limit,
    drawn_elsewhere,
    slowest,
)
from grader.model import (
    Attempt,
    Contest,
    Finding,
    Level,
    Mistake,
    Program,
    Result,
    Verdict,
)
from grader.model.objective import Bests
from grader.plugins.authoring.junk import junk_programs
from grader.plugins.authoring.mutation import mutation_findings
from grader.plugins.authoring.packages.verifying import verify_package
from grader.plugins.authoring.verification import Verification, first_failure, solution_row
from grader.text import plural

_ROOM = 2  # a reference must fit the time limit this many times


def verify_contest(judge: Judge, *, mutate: bool, retimed: bool) -> dict[str, Verification]:
    """Verify every event. With `retimed`, each that gives no time limit has one derived anew."""
    events = judge.contest.events
    # Packages go side by side, to keep every core busy. A plugin's code need not be fit for that.
    threads = ThreadPoolExecutor(judge.width + 1)
    try:
        packages = {
            name: threads.submit(verify_package, judge, event, mutate=mutate, retimed=retimed)
            for name, event in events.items()
            if not event.trusted
        }
        verified = {}
        for name in events:
            if name in packages:
                verified[name] = packages[name].result()
            else:
                verified[name] = _verify(judge, name, mutate, retimed)
        return verified
    finally:
        threads.shutdown(wait=False, cancel_futures=True)  # closing the judge ends their waiting


def contest_findings(contest: Contest) -> list[Finding]:
    """Those that are about no one event."""
    if contest.seed == "public" and any(event.batches for event in contest.events.values()):
        told = "the seed is the public one, so anybody can work out the generated cases"
        return [Finding(Level.NOTE, told)]
    return []


def _verify(judge: Judge, name: str, mutate: bool, retimed: bool) -> Verification:
    try:
        suite = judge.suite(name, retimed=retimed)
    except GradeError as error:
        return Verification((Finding(Level.FAIL, str(error)),), judge.contest.events[name])
    event = suite.event
    mistakes = [mistake for mistake in event.mistakes if mistake.program]
    right = _results(judge, suite, event.references)
    wrong = _results(judge, suite, [each.program for each in mistakes if each.program])
    bests = bests_of(right, event, {}) if event.rules.objective else {}
    right, wrong = ([compared(each, event, bests) for each in own] for own in (right, wrong))
    references = list(_references(judge, suite, right))
    findings = [
        *_cases(judge, suite),
        *references,
        *_mistakes(mistakes, wrong),
        *_junk(judge, suite, bests),
    ]
    if mutate and all(finding.level is not Level.FAIL for finding in references):
        findings += mutation_findings(judge, suite)
    rows = [
        solution_row(
            judge, event, _name(each), Verdict.ACCEPTED, each, not each.reference_failures()
        )
        for each in right
    ]
    for mistake, result in zip(mistakes, wrong, strict=True):
        file, expected = f"mistakes/{mistake.name}", mistake.verdict or "rejected"
        rows.append(solution_row(judge, event, file, expected, result, _is_caught(mistake, result)))
    runs = [judge.timed(*pair) for pair in zip(event.references, right, strict=True)]
    return Verification(tuple(findings), event, tuple(rows), derived_limit(event, runs))


def _cases(judge: Judge, suite: Suite) -> Iterator[Finding]:
    event = suite.event
    checked = judge.events[event.name].has("grader_validate")
    legal = "every input is legal" if checked else "no grader_validate checks the inputs"
    yield Finding(Level.OK, f"{plural(len(suite.cases), 'case')}; {legal}")
    if "en" not in event.statements:
        yield Finding(Level.NOTE, "there is no statement.md")
    if event.batches:
        yield _repeatability(judge, suite)
        yield from _unannounced_files(suite)


def _name(result: Result) -> str:
    return result.file.rpartition("/")[2]


def _is_outdone(result: Result) -> bool:
    """Under an objective, a program may be right and still do worse than the references."""
    return result.verdict is Verdict.ACCEPTED and result.points < result.own_points


def _is_caught(mistake: Mistake, result: Result) -> bool:
    if mistake.verdict:
        return result.verdict is mistake.verdict
    if _is_outdone(result):
        return True
    return result.verdict not in (Verdict.ACCEPTED, Verdict.COMPILE_ERROR, Verdict.JUDGE_ERROR)


def _results(judge: Judge, suite: Suite, programs: Iterable[Program]) -> list[Result]:
    return judge.results(Attempt(None, suite.event.name, program) for program in programs)


def _repeatability(judge: Judge, suite: Suite) -> Finding:
    here = [case.input_digest for case in suite.cases[len(suite.event.cases) :]]
    if all(drawn_elsewhere(judge.contest.root, suite.event.name, n) == here for n in (1, 2)):
        return Finding(Level.OK, "the generator repeats itself from the same seed")
    advice = "draw from rng alone, and sort any set before choosing from it"
    return Finding(Level.FAIL, f"the generator gives other inputs from the same seed; {advice}")


def _unannounced_files(suite: Suite) -> Iterator[Finding]:
    """A reference's scratch file would be demanded of every entry, on hidden cases alone."""
    names = [name for case in suite.cases if case.seed for name in case.answer_files]
    if names and suite.event.cases and not any(case.answer_files for case in suite.event.cases):
        advice = "if that is a scratch file, have the reference keep it in $TMPDIR"
        yield Finding(
            Level.NOTE, f"only generated cases expect a file, such as {names[0]}; {advice}"
        )


def _references(judge: Judge, suite: Suite, results: Sequence[Result]) -> Iterator[Finding]:
    for result in results:
        limit = judge.limits(suite.event, result.language).time
        name = _name(result)
        seconds = slowest(result)
        if result.reference_failures():
            yield Finding(Level.FAIL, f"{name} fails: {first_failure(result)}")
        elif result.failures():
            yield Finding(Level.NOTE, f"{name} was not run: {result.failures()[0][1].message}")
        elif seconds * _ROOM > limit:
            factor = judge.plugins.languages[result.language].time_factor
            advice = f"make the time limit at least {seconds * _ROOM / factor:.2g} s"
            yield Finding(Level.FAIL, f"{name} takes {seconds:.2f} s of {limit:g} s; {advice}")
        else:
            passes = f"{name} passes, within {seconds:.2f} s of {limit:g} s"
            if measure := result.measure:
                passes += f", with {beside_best(measure, suite.rules.objective)}"
            yield Finding(Level.OK, passes)
    if all(result.verdict is Verdict.UNAVAILABLE for result in results):
        yield Finding(Level.FAIL, "no reference runs here, so nothing shows that it can be solved")


def _mistakes(mistakes: Sequence[Mistake], results: Sequence[Result]) -> Iterator[Finding]:
    recorded = [
        replace(mistake, signatures=behaviour(result).wrong)
        for mistake, result in zip(mistakes, results, strict=True)
    ]
    for mistake, result in zip(recorded, results, strict=True):
        name = f"mistakes/{mistake.name}"
        if _is_outdone(result) and not mistake.verdict:
            earned = plural(result.points, "point")
            yield Finding(Level.OK, f"{name} is accepted, and beside the references earns {earned}")
        elif result.verdict is Verdict.ACCEPTED:
            yield Finding(Level.FAIL, f"{name} is not caught; add a case that it gets wrong")
        elif result.verdict is Verdict.UNAVAILABLE:
            yield Finding(Level.NOTE, f"{name} was not run: {result.failures()[0][1].message}")
        elif result.verdict in (Verdict.COMPILE_ERROR, Verdict.JUDGE_ERROR):
            yield Finding(Level.FAIL, f"{name} is broken, not mistaken: {first_failure(result)}")
        elif not _is_caught(mistake, result):
            yield Finding(
                Level.FAIL, f"{name} should get {mistake.verdict}, not {first_failure(result)}"
            )
        elif mistake.verdict and not (mistake.hint and mistake.verdict.by_output):
            yield Finding(Level.OK, f"{name} gets {mistake.verdict}, as it says")
        elif not mistake.hint:
            yield Finding(Level.FAIL, f"{name} needs a comment, to serve as its hint")
        elif best_hint(behaviour(result), recorded) != mistake.hint:
            why = "its hint needs wrong answers on two cases, unlike any other mistake's"
            yield Finding(Level.NOTE, f"{name} is caught, but {why}")
        else:
            yield Finding(Level.OK, f"{name} is caught by {plural(len(result.failures()), 'case')}")


def _junk(judge: Judge, suite: Suite, bests: Bests) -> Iterator[Finding]:
    if "python" not in judge.plugins.languages:
        yield Finding(Level.NOTE, "junk output is not tried, which needs the plugin for python")
        return
    programs = junk_programs()
    faults, earners = [], []
    for kind, result in zip(programs, _results(judge, suite, programs.values()), strict=True):
        verdicts = {case.name: outcome.verdict for case, outcome in result.judged()}
        accepted = [name for name, verdict in verdicts.items() if verdict is Verdict.ACCEPTED]
        errors = [
            (case, outcome)
            for case, outcome in result.failures()
            if outcome.verdict is Verdict.JUDGE_ERROR and case.name not in suite.unanswered
        ]
        if errors:
            faults.append(f"{kind} on {errors[0][0].name}: {errors[0][1].message}")
        # An empty knapsack is a legal one, so junk is at fault only if it is as good as the best.
        elif accepted and suite.rules.measures_cases:
            if compared(result, suite.event, bests).points < suite.event.worth:
                earners.append(kind)
            else:
                faults.append(f"{kind} does as well as the references")
        # Silence may be the right answer to some cases, though never to a whole group.
        elif accepted and (programs[kind].source or any(each.passed for each in result.groups)):
            faults.append(f"{kind} is accepted on {accepted[0]}")
        elif Verdict.PARTIALLY_ACCEPTED in verdicts.values():
            earners.append(kind)
    if earners:
        yield Finding(Level.NOTE, f"the judge gives part of a score to {', '.join(earners)}")
    yield from (Finding(Level.FAIL, fault) for fault in faults)
    if not (faults or earners):
        yield Finding(Level.OK, "empty and junk output are rejected")
