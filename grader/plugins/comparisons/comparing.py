"""Each of these raises WrongAnswer if the output is not what is expected."""

from collections.abc import Sequence
from decimal import Decimal

from grader.checkers import WORD, contrast, excerpt, last_number, mismatch, numbers_match
from grader.errors import WrongAnswer
from grader.model import Leniency
from grader.text import plural


def lines(text: str) -> list[str]:
    # A pattern would take several times as long, and hold Python's lock.
    text = text.replace("\r\r\n", "\r\n").replace("\r\n", "\n").replace("\r", "\n")
    return [line.rstrip(" \t") for line in text.rstrip(" \t\n").split("\n")]


def compare_lines(expected: str, output: str, leniency: Leniency) -> None:
    if expected != output:
        _compare(lines(expected), lines(output), "line", leniency)


def compare_tokens(expected: str, output: str, leniency: Leniency) -> None:
    if expected != output:
        _compare(WORD.findall(expected), WORD.findall(output), "word", leniency)


def compare_exact(expected: str, output: str, leniency: Leniency) -> None:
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


def _value(number: str) -> Decimal:
    return Decimal(number.replace(",", "").replace("−", "-"))


def _compare(expected: Sequence[str], output: Sequence[str], unit: str, leniency: Leniency) -> None:
    if expected == output:
        return
    pairs = enumerate(zip(expected, output, strict=False))
    shorter = min(len(expected), len(output))
    place = next((place for place, pair in pairs if mismatch(*pair, leniency)), shorter)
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
