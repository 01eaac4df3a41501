"""The one value that every interface draws when it tells somebody how a program did."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from msgspec.structs import asdict

from grader.model import Case, Outcome, Result, Verdict
from grader.text import plural

WITHOUT_A_RUN = (Verdict.COMPILE_ERROR, Verdict.LATE, Verdict.UNAVAILABLE)


class Failure(NamedTuple):
    """A run that is shown in full: its input, what was expected, and what the program printed."""

    title: str  # of its input
    case: Case
    outcome: Outcome


class Usage(NamedTuple):
    """The most time and the most memory that any of some cases took."""

    seconds: float
    memory: int

    @classmethod
    def of(cls, outcomes: Iterable[Outcome]) -> Self | None:
        """None if the program was run on none of them."""
        run = [o for o in outcomes if o.verdict.conclusive and o.verdict not in WITHOUT_A_RUN]
        if not run:
            return None
        return cls(max(each.seconds for each in run), max(each.memory for each in run))


class Feedback(Result, frozen=True, kw_only=True):
    """A result as one reader may see it. It holds nothing else, so all of it may be drawn."""

    shown: tuple[Failure, ...] = ()
    smallest: tuple[Case, Outcome] | None = None  # the smallest failing input that was found
    usage: Usage | None = None  # on the public cases, since a figure can spell hidden input out
    caveat: str = ""  # what a pack could not judge

    @classmethod
    def of(cls, result: Result) -> Self:
        """With nothing taken out, as the jury sees it."""
        return cls(**asdict(result))

    @property
    def compiler_message(self) -> str:
        failures = self.failures() if self.verdict is Verdict.COMPILE_ERROR else []
        return evidence.errors if failures and (evidence := failures[0][1].evidence) else ""

    @property
    def listed(self) -> list[tuple[Case, Outcome]]:
        """The failed cases, if a list of them says more than the note does."""
        failures, all_alike = self.failures(), self.note and not self.verdict.by_output
        is_judged = any(outcome.verdict is not Verdict.UNAVAILABLE for _, outcome in failures)
        return failures if is_judged and not failures[0][1].general and not all_alike else []

    @property
    def shortfall(self) -> str:
        """Sums the `listed` cases up. One that earned part of its score has not failed."""
        verdicts = [outcome.verdict for _, outcome in self.listed]
        partly = verdicts.count(Verdict.PARTIALLY_ACCEPTED)
        failed, cases = len(verdicts) - partly, plural(len(self.cases), "case")
        if not failed:
            return f"Earned a partial score on {partly} of {cases}"
        return f"Failed {failed} of {cases}" + (
            f", and earned a partial score on {partly}" if partly else ""
        )

    @property
    def not_run(self) -> int:
        return sum(outcome.verdict is Verdict.NOT_RUN for outcome in self.outcomes)
