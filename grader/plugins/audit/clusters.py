"""Finds the mistakes that several contestants made, and that have no name yet."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from grader.grading import Judge, Suite, behaviour, rerun
from grader.model import Outcome, Verdict
from grader.plugins.audit.findings import Cluster, Entry, Shrinker


def alike(entries: Sequence[Entry], doubted: Collection[str]) -> list[list[Entry]]:
    """Those with the same wrong outputs on the same cases, the most numerous first."""
    groups: defaultdict[frozenset[tuple[str, str]], list[Entry]] = defaultdict(list)
    for entry in entries:
        wrong = frozenset(
            each for each in behaviour(entry.result).wrong.items() if each[0] not in doubted
        )
        if wrong and not (entry.result.hint or entry.result.note):
            groups[wrong].append(entry)
    shared = [own for own in groups.values() if len({each.attempt.contestant for each in own}) > 1]
    return sorted(shared, key=len, reverse=True)


def clusters(
    judge: Judge,
    suite: Suite,
    groups: Sequence[Sequence[Entry]],
    doubted: Collection[str],
    shrink: Shrinker,
    seconds: float,
) -> Iterator[Cluster]:
    """Each group with the smallest input that shows its mistake, searched for `seconds`."""
    for group in groups:
        program, result = group[0].attempt.program, group[0].result
        outcomes = (
            Outcome(Verdict.NOT_RUN) if c.name in doubted else o for c, o in result.judged()
        )
        result = replace(result, outcomes=tuple(outcomes))
        failed = (case for case, outcome in result.judged() if outcome.signature)
        case = min(failed, key=lambda case: case.input_size)
        found = shrink(judge, suite, program, result, seconds)
        if not (found and found[1].evidence and found[0].input_size <= case.input_size):
            found = case, rerun(judge, suite, program, case)
        yield Cluster(suite.event.name, tuple(each.attempt for each in group), *found)
