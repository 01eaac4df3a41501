"""What judging finds, for a case and for a program."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from grader.model.attempt import Uncounted
from grader.model.blob import Blob
from grader.model.case import Case
from grader.model.objective import Measure
from grader.model.stamps import arrival_order
from grader.model.verdict import Verdict
from grader.text import printable, shorten

_LONGEST_MESSAGE = 300


class Evidence(Struct, frozen=True):
    """What a program printed. It is kept only when someone is going to read it."""

    output: str
    errors: str
    transcript: tuple[tuple[str, str], ...] = ()  # ("judge" or "entry", line)
    file: str = ""  # the expected file that it got wrong, if that is the fault
    written: bytes | None = None  # what it wrote there


class Award(Struct, frozen=True):
    """What a validator gave a case: points, or a share of those that the case is worth."""

    amount: float
    is_share: bool = False


class Outcome(Struct, frozen=True, omit_defaults=True, gc=False):
    """How a program did on a case. Each message is one printable line."""

    verdict: Verdict
    score: float = 0  # from 0 to 1
    seconds: float = 0.0
    memory: int = 0  # whole MiB at its peak, beyond what its language takes to start
    idled: int = 0  # whole seconds for which it sat waiting
    message: str = ""  # for the jury; it may quote the case and the output
    public_message: str | None = None  # for the contestant, where that must say less
    general: bool = False  # whether the message is about the program, and about no case
    exit_status: int = 0  # of a program that crashed; the negative of a signal that ended it
    signature: str = ""  # equal for answers that are wrong in the same way
    printed: str = ""  # equal for wrong answers with the same words
    evidence: Evidence | None = None
    answer: Blob | None = None  # the output of a reference that was asked for the answer
    answer_files: Mapping[str, Blob] | None = None  # and the files that it wrote
    award: Award | None = None
    judge_message: str = ""  # all that a validator told the jury, over several lines
    excusable: bool = False  # it failed after asking for something that this machine cannot give
    checker_failed: bool = False  # the judge or the validator did, and not the machine
    value: int | float | None = None  # the raw one of an accepted case, under an objective

    def excused(self) -> Outcome:
        """As it counts for the jury's own programs, which have nothing to gain by failing."""
        return replace(self, verdict=Verdict.UNAVAILABLE) if self.excusable else self

    def with_blobs(self, moved: Callable[[Blob], Blob]) -> Outcome:
        """The same outcome, with a reference's answers moved elsewhere."""
        if self.answer is None:
            return self
        files = {name: moved(data) for name, data in (self.answer_files or {}).items()}
        return replace(self, answer=moved(self.answer), answer_files=files)


def failed(
    verdict: Verdict, message: str, *, public: str | None = None, general: bool = False
) -> Outcome:
    """An outcome that earns nothing, with its messages made fit to show."""
    public_message = None if public is None else _one_line(public)
    return Outcome(
        verdict, message=_one_line(message), public_message=public_message, general=general
    )


def signature_of(text: str) -> str:
    """Packs hold these, so the recipe is part of their format."""
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:16]


def _one_line(message: str) -> str:
    return printable(shorten(message.strip(), _LONGEST_MESSAGE))


class GroupScore(Struct, frozen=True):
    """What a program earned in a group. `places` are those of its cases in the result."""

    name: str
    worth: float
    points: float
    passed: bool
    places: tuple[int, ...]


class Result(Struct, frozen=True, kw_only=True, dict=True):
    """How a program did on an event. `outcomes` pairs up with `cases`.

    `note` is about the program as a whole and `hint` names a known mistake. Neither quotes a
    case, so both are safe to publish. A reference has no contestant.
    """

    contestant: str | None
    event: str
    language: str
    file: str
    verdict: Verdict
    points: float
    groups: tuple[GroupScore, ...]
    cases: tuple[Case, ...]
    outcomes: tuple[Outcome, ...]
    note: str = ""
    hint: str = ""
    sha256: str | None = None  # of the program's file, if it came from one
    passes: bool = False  # whether a tree of groups accepts it, as it may despite failed cases
    group_points: Mapping[str, float] = {}  # for each group of such a tree that was judged
    received: datetime | None = None
    ruling: str = ""  # the jury's reason, where the verdict and the points are theirs
    pending: bool = False  # its verdict is still to come, or lies behind the freeze
    provoked: bool = False  # its judge errors are its own doing, and count against it
    uncounted: Uncounted | None = None
    tree_points: Mapping[str, float] = {}  # unrounded, for each of a tree's subtasks
    value: float | None = None  # under an objective that goes by the whole, such as its bytes
    # Under an objective, comparing it with the others sets these.
    measure: Measure | None = None
    bests: tuple[float | None, ...] = ()  # pairs up with `cases`, if each has a value of its own
    unrivalled: float | None = None  # its points before that

    @property
    def own_points(self) -> float:
        """What it earns if nobody does better, which no other entry can change."""
        return self.points if self.unrivalled is None else self.unrivalled

    @property
    def subtasks(self) -> Mapping[str, float]:
        """Its points by group. Where they are no sum of groups, the one name is empty."""
        return self.tree_points or {each.name: each.points for each in self.groups}

    @property
    def counts(self) -> bool:
        """Whether its ranking is given it."""
        return self.uncounted is None

    def judged(self) -> Iterable[tuple[Case, Outcome]]:
        return zip(self.cases, self.outcomes, strict=True)

    def judged_in(self, group: GroupScore) -> list[tuple[Case, Outcome]]:
        return [(self.cases[place], self.outcomes[place]) for place in group.places]

    def measured(self) -> dict[str, Measure]:
        """By name, the cases that have a raw value."""
        bests = self.bests or [None] * len(self.cases)
        return {
            case.name: Measure(outcome.value, best)
            for (case, outcome), best in zip(self.judged(), bests, strict=True)
            if outcome.value is not None
        }

    def failures(self) -> list[tuple[Case, Outcome]]:
        return [(case, outcome) for case, outcome in self.judged() if outcome.verdict.failed]

    def reference_failures(self) -> list[tuple[Case, Outcome]]:
        """The failures that count against a reference: all but what this machine cannot run."""
        failures = [] if self.passes else self.failures()
        return [pair for pair in failures if pair[1].verdict is not Verdict.UNAVAILABLE]

    @cached_property
    def arrival(self) -> tuple[float, int, str]:
        """Sorts results as their attempts came."""
        return arrival_order(self.file, self.received)

    @cached_property
    def undecided(self) -> bool:
        """Whether any case is still to be judged, through no fault of the program."""
        verdicts = (self.verdict, *(outcome.verdict for outcome in self.outcomes))
        return not (self.ruling or self.provoked) and any(each.undecided for each in verdicts)

    @property
    def unjudged(self) -> bool:
        """Whether its verdict says nothing about the program, so that it is no try."""
        return self.verdict.undecided and self.undecided

    @property
    def only_checker_failed(self) -> bool:
        """Whether its judge failed on it, and nothing else stood in its way."""
        undecided = [outcome for outcome in self.outcomes if outcome.verdict.undecided]
        return bool(undecided) and all(each.checker_failed for each in undecided)

    @property
    def plea(self) -> str:
        """Why the jury may want to overrule a failure that counts, if there is a reason."""
        pleas = (o for o in self.outcomes if o.excusable or (self.provoked and o.checker_failed))
        return "" if self.ruling else next((outcome.message for outcome in pleas), "")
