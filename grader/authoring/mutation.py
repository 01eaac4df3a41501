"""Finds what the fixtures miss: wrong variants of the reference that still pass them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from grader.authoring.mutants import Mutant, mutants
from grader.findings import Finding, Level
from grader.judging.judge import Judge
from grader.judging.suites import Suite, build_suite
from grader.model import Batch, Case, Program
from grader.text import plural, shorten

_PROBES = 150  # generated inputs a group, to tell a wrong variant from a harmless one
_PROBE_SEED = "mutation"
_SLOWDOWN, _LEAST_SECONDS = 20, 0.5  # a variant this much slower than the reference is looping


def mutation_findings(judge: Judge, suite: Suite) -> Iterator[Finding]:
    reference = next((r for r in suite.event.references if r.language == "python"), None)
    if reference is None:
        yield Finding(Level.NOTE, "there is no Python reference to mutate")
        return
    variants = list(mutants(reference.source))
    catches = _first_failures(judge, suite, reference, variants)
    survivors = [mutant for mutant, case in zip(variants, catches, strict=True) if case is None]
    probes = _probes(judge, suite) if survivors else None
    witnesses = _first_failures(judge, probes, reference, survivors) if probes else []
    caught = (
        f"the fixtures catch {len(variants) - len(survivors)} of {plural(len(variants), 'mutant')}"
    )
    if not any(witnesses):
        harmless = "; no generated input tells the rest from the reference" if witnesses else ""
        yield Finding(Level.NOTE if survivors and not probes else Level.OK, caught + harmless)
    else:
        yield Finding(Level.FAIL, caught)
    for index, mutant in enumerate(survivors):
        change = f"line {mutant.line}, column {mutant.column}, {mutant.change}"
        if not probes:
            yield Finding(Level.NOTE, f"{change}, survives; with no generator, judge it yourself")
        elif case := witnesses[index]:
            advice = f"this input would catch it: {shorten(case.input.strip(), 400)}"
            yield Finding(Level.FAIL, f"{change}, survives; {advice}")


def _probes(judge: Judge, suite: Suite) -> Suite | None:
    plugin = judge.events[suite.event.name]
    if not plugin.has("grader_generate"):
        return None
    groups = dict.fromkeys(each.group for each in suite.event.batches or suite.cases)
    event = replace(suite.event, cases=(), batches=tuple(Batch(each, _PROBES) for each in groups))
    probes = build_suite(event, plugin, _PROBE_SEED, judge.dispatcher)
    distinct = {case.input: case for case in probes.cases if case.name not in probes.unanswered}
    return Suite(event, tuple(sorted(distinct.values(), key=lambda case: len(case.input))))


def _first_failures(
    judge: Judge, suite: Suite, reference: Program, variants: Sequence[Mutant]
) -> list[Case | None]:
    (baseline,) = judge.dispatcher.run([suite.job(reference)])
    rules = suite.event.rules
    enough = max(_LEAST_SECONDS, _SLOWDOWN * max((each.seconds for each in baseline), default=0))
    rules = replace(rules, limits=replace(rules.limits, time=min(rules.limits.time, enough)))
    jobs = [
        replace(suite.job(replace(reference, source=m.source)), rules=rules, until_failure=True)
        for m in variants
    ]
    return [
        next((c for c, o in zip(job.cases, found, strict=True) if o.verdict.failed), None)
        for job, found in zip(jobs, judge.dispatcher.run(jobs), strict=True)
    ]
