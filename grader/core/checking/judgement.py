"""What a checker makes of a program's output."""

from collections.abc import Callable
from decimal import Decimal
from numbers import Real

from msgspec import Struct

from grader.core.loading import describe, place_of
from grader.errors import Stopped, WrongAnswer
from grader.model import Award
from grader.model.objective import LARGEST_VALUE, tidy
from grader.text import shorten

_OUT_OF_RANGE = "it gave a score that is not from 0 to 1"


class BadReturn(ValueError):
    """A judge's answer means nothing. `fault` says so without quoting it, for the contestant."""

    def __init__(self, fault: str, detail: str) -> None:
        super().__init__(detail)
        self.fault = fault


class Judgement(Struct, frozen=True):
    """A score from 0 to 1, or None if the checker itself failed."""

    score: float | None
    public_message: str = ""  # for the contestant, if the case is public
    jury_message: str | None = None  # where the jury is to be told more
    kind: str | None = None  # names the fault, where the output itself varies from run to run
    file: str = ""  # the expected file that is at fault, if one is
    award: Award | None = None
    judge_message: str = ""
    by_machine: bool = False  # whether trouble on this machine is why the checker failed
    is_withheld: bool = False  # whether there is no checker, as in a pack
    value: float | None = None  # the raw one of an accepted output, under an objective

    def __post_init__(self) -> None:
        if self.score is not None and not 0 <= self.score <= 1:
            detail = f"a checker's score must be from 0 to 1, not {self.score}"
            raise BadReturn(_OUT_OF_RANGE, detail)
        if self.value is not None and not abs(self.value) <= LARGEST_VALUE:
            detail = f"a raw value must be finite, and within ±{LARGEST_VALUE:g}, not {self.value}"
            raise BadReturn("it gave a raw value that is not finite", detail)


RIGHT = Judgement(1)


def judgement_of(
    ask: Callable[[], object], hook: str, *, measures: bool = False
) -> Judgement | None:
    """Call a judge or a comparison, and put whatever it does into a value. None is no opinion.

    With `measures`, a number is a raw value, and not a score.
    """
    try:
        answer = ask()
        if answer is None:
            return None
        if not isinstance(answer, Real | Decimal):
            wanted = "a number" if measures else "True"
            detail = f"{hook} must return {wanted} or raise WrongAnswer, not return {answer!r}"
            raise BadReturn("it gave neither a verdict nor a number", shorten(detail, 200))
        if measures and not isinstance(answer, bool):
            return Judgement(1, value=tidy(float(answer)))
        if not 0 <= float(answer) <= 1:
            detail = f"{hook} returned {answer}, and a score must be from 0 to 1"
            raise BadReturn(_OUT_OF_RANGE, f"{detail}; for raw values, give the event an objective")
        return _scored(float(answer))
    except WrongAnswer as error:
        return rejection_of(error)
    except Stopped:
        raise
    except BaseException as error:  # sys.exit() and pytest.fail() are no Exception
        return failure_of(error)


def rejection_of(error: WrongAnswer) -> Judgement:
    return Judgement(0, str(error), kind=None if error.kind is None else str(error.kind))


def failure_of(error: BaseException) -> Judgement:
    """For a judge that raised. Only the jury is told the text, which may quote the answer."""
    if isinstance(error, BadReturn):
        return Judgement(None, f"the judge failed: {error.fault}", f"the judge failed: {error}")
    public = f"the judge failed: {type(error).__name__}{place_of(error)}"
    return Judgement(None, public, f"the judge failed: {describe(error)}")


def with_value(judgement: Judgement) -> Judgement:
    """Under an objective, an output that passes with no raw value could not be ranked."""
    if not judgement.score or (judgement.score == 1 and judgement.value is not None):
        return judgement
    detail = "the event has an objective, so an output needs a raw value, or else WrongAnswer"
    return failure_of(BadReturn("it gave no raw value", detail))


def _scored(score: float) -> Judgement:
    if score == 0:
        return Judgement(0, "the event's judge rejected the output")
    # Rounding must not make it look like full marks, or like none.
    share = min(max(round(100 * score, 1), 0.1), 99.9)
    return RIGHT if score == 1 else Judgement(score, f"it earns {share:g}% of the case")


def compared(compare: Callable[[str, str], object], expected: str | None, output: str) -> Judgement:
    def ask() -> None:
        if expected is None:
            raise ValueError("the case has no expect, and the plugin did not judge it")
        compare(expected, output)

    return judgement_of(ask, "a comparison") or RIGHT
