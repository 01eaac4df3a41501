"""The verdicts, for a case and for a program."""

from enum import StrEnum
from functools import cached_property


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    PARTIALLY_ACCEPTED = "partially-accepted"
    WRONG_ANSWER = "wrong-answer"
    RUNTIME_ERROR = "runtime-error"
    COMPILE_ERROR = "compile-error"
    TIME_LIMIT = "time-limit"
    MEMORY_LIMIT = "memory-limit"
    OUTPUT_LIMIT = "output-limit"
    RULE_BROKEN = "rule-broken"
    LATE = "late"
    UNAVAILABLE = "unavailable"
    JUDGE_ERROR = "judge-error"
    NOT_RUN = "not-run"

    # Each is worked out once for a verdict, since they are asked of every case.
    @cached_property
    def undecided(self) -> bool:
        """Whether the case could not be judged. `Result.provoked` says whose fault that is."""
        return self in (Verdict.UNAVAILABLE, Verdict.JUDGE_ERROR)

    @cached_property
    def conclusive(self) -> bool:
        """Whether it says anything about the program, as a case that was passed over does not."""
        return not self.undecided and self is not Verdict.NOT_RUN

    @cached_property
    def by_output(self) -> bool:
        """Whether the program ended well, and lost points for what it printed or wrote."""
        return self in (Verdict.WRONG_ANSWER, Verdict.PARTIALLY_ACCEPTED)

    @cached_property
    def failed(self) -> bool:
        return self not in (Verdict.ACCEPTED, Verdict.NOT_RUN)
