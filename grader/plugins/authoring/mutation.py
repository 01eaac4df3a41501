"""Finds what the fixtures miss: wrong variants of the reference that still pass them."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from grader.files.times import format_time
from grader.grading import Judge, Stops, Suite
from grader.model import Batch, Case, Finding, Level, Outcome, Program, as_blob
from grader.plugins.authoring.mutants import Mutant, mutants
from grader.text import plural, shorten

_PROBES = 150  # generated inputs a group, to tell a wrong variant from a harmless one
_PROBE_SEED = "mutation"
_SLOWDOWN, _LEAST_SECONDS = 20, 0.5  # a variant this much slower than the reference is looping


class _Variant(NamedTuple):
    file: str
    mutant: Mutant


def mutation_findings(judge: Judge, suite: Suite) -> Iterator[Finding]:
    reference = next((r for r in suite.event.references if r.language == "python"), None)
    if reference is None:
        yield Finding(Level.NOTE, "there is no Python reference to mutate")
        return
    variants = list(_variants(reference))
    catches = _first_failures(judge, suite, reference, variants)
    survivors = [each for each, case in zip(variants, catches, strict=True) if case is None]
    probes = _probes(judge, suite) if survivors else None
    witnesses = _first_failures(judge, probes, reference, survivors) if probes else []
    caught = len(variants) - len(survivors)
    summary = f"the fixtures catch {caught} of {plural(len(variants), 'mutant')}"
    if any(witnesses):
        yield Finding(Level.FAIL, summary)
    elif witnesses:
        yield Finding(Level.OK, f"{summary}; no generated input tells the rest from the reference")
    else:
        yield Finding(Level.NOTE if survivors else Level.OK, summary)
    for index, (file, mutant) in enumerate(survivors):
        where = f"{file}, " if reference.other_sources else ""
        change = f"{where}line {mutant.line}, column {mutant.column}, {mutant.change}"
        if not probes:
            yield Finding(Level.NOTE, f"{change}, survives; with no generator, judge it yourself")
        elif case := witnesses[index]:
            advice = f"this input would catch it: {shorten(_described(case), 400)}"
            yield Finding(Level.FAIL, f"{change}, survives; {advice}")


def _variants(reference: Program) -> Iterator[_Variant]:
    for file in (reference.main, *reference.other_sources):
        with suppress(SyntaxError, ValueError):  # a file that it never loads need not be Python
            yield from (_Variant(file, each) for each in mutants(reference.files[file].text()))


def _described(case: Case) -> str:
    """In the fixtures' own words, where it is more than an input."""
    if not case.environment:
        return case.input.strip()
    files = {name: {"text": data.head(200)} for name, data in case.environment.files.items()}
    now = case.now and format_time(case.now)
    fields = {"input": case.input, "args": list(case.args), "now": now, "files": files}
    return json.dumps({key: value for key, value in fields.items() if value}, ensure_ascii=False)


def _probes(judge: Judge, suite: Suite) -> Suite | None:
    if not judge.events[suite.event.name].has("grader_generate"):
        return None
    groups = dict.fromkeys(each.group for each in suite.event.batches or suite.cases)
    event = replace(suite.event, cases=(), batches=tuple(Batch(each, _PROBES) for each in groups))
    probes = judge.suite_for(event, _PROBE_SEED)
    distinct = {
        case.input_digest: case for case in probes.cases if case.name not in probes.unanswered
    }
    return Suite(event, probes.rules, tuple(sorted(distinct.values(), key=lambda c: c.input_size)))


def _first_failures(
    judge: Judge, suite: Suite, reference: Program, variants: Sequence[_Variant]
) -> list[Case | None]:
    """For each variant, the first case that it fails, if there is one."""
    baseline = judge.run(suite.job(reference)).result()
    slowest = max((outcome.seconds for outcome in baseline), default=0)
    limits = suite.rules.limits
    enough = min(limits.time, max(_LEAST_SECONDS, _SLOWDOWN * slowest))
    rules = replace(suite.rules, limits=replace(limits, time=enough))
    running = []
    for file, mutant in variants:
        program = replace(reference, files={**reference.files, file: as_blob(mutant.source)})
        job = replace(suite.job(program), rules=rules, stops=Stops.at_first_failure(suite.cases))
        running.append((job, judge.run(job)))
    return [_first_failure(job.cases, future.result()) for job, future in running]


def _first_failure(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> Case | None:
    for case, outcome in zip(cases, outcomes, strict=True):
        if outcome.verdict.failed:
            return case
    return None
