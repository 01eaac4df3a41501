"""The package format's default validator, which compares words as bytes."""

import math
import re
from itertools import islice

from grader.checkers import (
    RIGHT,
    Checker,
    Execution,
    Judgement,
    Mend,
    Runner,
    contrast,
    first_difference,
    places_to_check,
    surely_close,
)
from grader.model import Case
from grader.plugins.kattis.flags import TokenFlags
from grader.text import plural, shorten

_WORD = re.compile(rb"\S+")
_NUMBER = re.compile(rb"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?")


class DefaultValidator(Checker):
    def judge(self, case: Case, execution: Execution) -> Judgement:
        return _judged(case, execution.run.stdout)

    def would_accept(self, case: Case, runner: Runner, execution: Execution, mend: Mend) -> bool:
        return _judged(case, mend(execution.output).encode(errors="surrogateescape")) == RIGHT


def _judged(case: Case, output: bytes) -> Judgement:
    answer = case.answer.read() if case.answer else b""
    fault = first_fault(answer, output, TokenFlags.parse(case.validator_args))
    if not fault:
        return RIGHT
    if case.example:  # its answer is not what readers are shown
        return Judgement(0, "the output is not right", fault)
    return Judgement(0, fault)


def first_fault(answer: bytes, output: bytes, flags: TokenFlags) -> str:
    """What is wrong with an output, or nothing if it is right."""
    if answer == output:
        return ""
    fault = _first_wrong_word(answer, output, flags)
    return fault or (_space_fault(answer, output) if flags.space_change_sensitive else "")


def _first_wrong_word(answer: bytes, output: bytes, flags: TokenFlags) -> str:
    tolerances = flags.absolute or 0, flags.relative or 0
    if surely_close(answer.rstrip(), output.rstrip(), *tolerances):
        return ""
    if flags.case_sensitive:
        wanted, got = answer.split(), output.split()
    else:
        wanted, got = answer.lower().split(), output.lower().split()
    for place in places_to_check(wanted, got, *tolerances):
        if wanted[place] != got[place] and not _is_close(wanted[place], got[place], flags):
            return _word_fault(answer, output, place)
    if len(wanted) != len(got):
        return f"expected {plural(len(wanted), 'word')}, got {len(got) or 'nothing'}"
    return ""


def _is_close(wanted: bytes, got: bytes, flags: TokenFlags) -> bool:
    """In doubles, as the format says, so that a verdict here is the one that other judges give."""
    if flags.absolute is None and flags.relative is None:
        return False
    if not (_NUMBER.fullmatch(wanted) and _NUMBER.fullmatch(got)):
        return False
    right = float(wanted)
    error = abs(float(got) - right)
    allowed = max(flags.absolute or 0, (flags.relative or 0) * abs(right))
    return math.isfinite(error) and error <= allowed


def _word_fault(answer: bytes, output: bytes, place: int) -> str:
    word, other = (next(islice(_WORD.finditer(data), place, None)) for data in (answer, output))
    wanted, got = _text(word[0]), _text(other[0])
    at = first_difference(wanted, got)
    is_one_word = place == 0 and len(answer.split(maxsplit=1)) == 1
    return ("" if is_one_word else _line_of(other)) + contrast(wanted, got, (at, at))


def _space_fault(answer: bytes, output: bytes) -> str:
    """For two texts with equally many words."""
    wanted, got = _WORD.split(answer), _WORD.split(output)
    if wanted == got:
        return ""
    place = first_difference(wanted, got)
    line = 1 + b"".join(got[:place]).count(b"\n")
    right, found = (repr(shorten(_text(gaps[place]), 20)) for gaps in (wanted, got))
    return f"line {line}: expected the white space {right}, got {found}"


def _line_of(word: re.Match[bytes]) -> str:
    line = 1 + word.string.count(b"\n", 0, word.start())
    return f"line {line}: "


def _text(data: bytes) -> str:
    return data.decode(errors="surrogateescape")
