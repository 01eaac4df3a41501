"""Where a contestant's points came from: event by event, and group by group."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from grader.model import Case, Event, Outcome, Result, Verdict
from grader.reports.wording import spoken


class GroupScore(Struct, frozen=True):
    name: str
    worth: float
    judged: tuple[tuple[Case, Outcome], ...]

    @property
    def withheld(self) -> bool:
        """In a pack, a group whose cases are all hidden can earn nothing."""
        return not self.judged

    @property
    def passed(self) -> bool:
        return all(outcome.verdict is Verdict.ACCEPTED for _, outcome in self.judged)

    @property
    def points(self) -> float:
        return self.worth if self.passed and not self.withheld else 0

    @property
    def tally(self) -> str:
        counts = Counter(outcome.verdict for _, outcome in self.judged)
        return ", ".join(f"{counts[each]:,} {spoken(each)}" for each in Verdict if each in counts)


def group_scores(event: Event, result: Result) -> list[GroupScore]:
    judged: defaultdict[str, list[tuple[Case, Outcome]]] = defaultdict(list)
    for case, outcome in result.judged():
        judged[event.scoring_group(case.group)].append((case, outcome))
    return [GroupScore(name, worth, tuple(judged[name])) for name, worth in event.points.items()]


def best_first(results: Iterable[Result]) -> dict[tuple[str, str], list[Result]]:
    """Results by contestant and event. The first of each list is the one that counts."""
    entries: defaultdict[tuple[str, str], list[Result]] = defaultdict(list)
    for result in sorted(results, key=lambda r: (-r.points, r.verdict is not Verdict.ACCEPTED)):
        entries[result.contestant or "", result.event].append(result)
    return dict(entries)
