"""Each of these raises WrongAnswer if the output is not what is expected."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from grader.checkers import (
    WORD,
    contrast,
    excerpt,
    last_number,
    mismatch,
    numbers_match,
    places_to_check,
    surely_close,
)
from grader.errors import WrongAnswer
from grader.model import Leniency
from grader.text import plural


def lines(text: str) -> list[str]:
    # A pattern would take several times as long, and hold Python's lock.
    text = text.replace("\r\r\n", "\r\n").replace("\r\n", "\n").replace("\r", "\n")
    return [line.rstrip(" \t") for line in text.rstrip(" \t\n").split("\n")]


def compare_lines(expected: str, output: str, leniency: Leniency) -> None:
    if not _surely_match(expected.rstrip("\n"), output.rstrip("\n"), leniency):
        _compare(lines(expected), lines(output), "line", leniency)


def compare_tokens(expected: str, output: str, leniency: Leniency) -> None:
    if not _surely_match(expected.rstrip("\n"), output.rstrip("\n"), leniency):
        _compare(WORD.findall(expected), WORD.findall(output), "word", leniency)


def compare_exact(expected: str, output: str, leniency: Leniency) -> None:
    if _surely_match(expected, output, leniency):
        return
    if places := mismatch(expected, output, leniency):
        raise WrongAnswer(contrast(expected, output, places), kind=output)


def compare_last_number(expected: str, output: str, leniency: Leniency) -> None:
    wanted, got = last_number(expected), last_number(output)
    if wanted is None:
        raise ValueError("the expected answer holds no number")
    if got is None:
        instead = "no number" if output.strip() else "nothing"
        raise WrongAnswer(f"expected {wanted[0]}, got {instead}")
    if not numbers_match(_value(wanted[0]), _value(got[0]), leniency):
        raise WrongAnswer(f"expected {wanted[0]}, got {excerpt(got[0], 0)}", kind=got[0])


def _surely_match(expected: str, output: str, leniency: Leniency) -> bool:
    if expected == output or not leniency.tolerates:
        return expected == output
    return surely_close(_data(expected), _data(output), *_tolerances(leniency))


def _tolerances(leniency: Leniency) -> tuple[float, float]:
    return float(leniency.absolute or 0), float(leniency.relative or 0)


def _data(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _value(number: str) -> Decimal:
    return Decimal(number.replace(",", "").replace("−", "-"))


def _compare(expected: Sequence[str], output: Sequence[str], unit: str, leniency: Leniency) -> None:
    if expected == output:
        return
    doubtful: Iterable[int] = range(shorter := min(len(expected), len(output)))
    if leniency.tolerates:
        sides = (_data("\n".join(side)).split(b"\n")[:shorter] for side in (expected, output))
        doubtful = places_to_check(next(sides), next(sides), *_tolerances(leniency))
    place = next((at for at in doubtful if mismatch(expected[at], output[at], leniency)), shorter)
    if place == len(expected) == len(output):
        return
    wanted = expected[place] if place < len(expected) else ""
    if not any(output):
        raise WrongAnswer(f"expected '{excerpt(wanted, 0)}', got nothing")
    places = mismatch(wanted, output[place], leniency) if place < shorter else None
    if places is None:
        raise WrongAnswer(f"expected {plural(len(expected), unit)}, got {len(output)}")
    where = f"{unit} {place + 1}: " if len(expected) > 1 or len(output) > 1 else ""
    raise WrongAnswer(where + contrast(wanted, output[place], places))
