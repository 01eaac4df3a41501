"""Says so, when output is right but for a prompt, letter case, spacing or a look-alike character.

Each guess is a mend of the output, and counts only if the event's own checker then accepts that.
"""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from grader.core.checking.base import Checker, Mend, unmended
from grader.core.checking.code_points import twin_characters
from grader.core.checking.differences import WORD, first_difference
from grader.core.checking.likeness import (
    CASE,
    LOOK_ALIKE,
    SPACING,
    listed,
    may_be_near,
    slips_between,
)
from grader.core.checking.prompts import prompt_pattern
from grader.core.checking.stray_files import stray_file
from grader.core.running.causes import with_cause
from grader.core.running.runner import Execution, Runner
from grader.lookalikes import skeleton
from grader.model import Case, Outcome, Verdict, failed
from grader.text import normalized, shorten

_PAST_THE_END = re.compile(r"(line \d+: )?(?:EOFError\b|.*input past end)", re.IGNORECASE)


class _Guess(Struct, frozen=True):
    """`faults` complete "right but for", and `detail` says where the first one is."""

    faults: tuple[str, ...]
    mend: Mend
    detail: str = ""


def with_near_miss(
    outcome: Outcome, checker: Checker, case: Case, runner: Runner, execution: Execution
) -> Outcome:
    """The outcome, with a message that names a near miss. Its verdict never changes."""
    if outcome.verdict not in (Verdict.WRONG_ANSWER, Verdict.RUNTIME_ERROR):
        return outcome
    if cause := stray_file(case, runner, execution) or _echoed_source(runner, execution):
        return with_cause(outcome, cause)
    overread = outcome.verdict is Verdict.RUNTIME_ERROR and _PAST_THE_END.match(outcome.message)
    if not (overread or outcome.verdict is Verdict.WRONG_ANSWER):
        return outcome
    talked = execution.conversation
    output = "\n".join(text for _, text in talked.recording[-1:]) if talked else execution.output
    if not may_be_near(output, None if talked else case.answer):
        return outcome
    for guess in _guesses(output, None if talked else case.expect, runner.source):
        if (guess.faults or overread) and checker.would_accept(case, runner, execution, guess.mend):
            if overread:
                faults = listed([*guess.faults, "a read past the end of the input"])
                message = f"{overread[1] or ''}right but for {faults}"
            else:
                detail = guess.detail or outcome.message
                message = (
                    f"right {'so far ' * bool(talked)}but for {listed(guess.faults)}: {detail}"
                )
            return replace(outcome, message=failed(outcome.verdict, message).message)
    return outcome


def _echoed_source(runner: Runner, execution: Execution) -> str:
    """PHP prints a source that has none of its tags, whatever language that is in."""
    if not execution.output.strip() or execution.output.strip() != runner.source.strip():
        return ""
    return runner.causes.other_language or "it printed its own source, as if none of that were code"


def _guesses(output: str, expected: str | None, source: str) -> Iterator[_Guess]:
    """The simplest come first, and no two make the same text."""
    starts = [_Guess((), unmended)]
    if pattern := prompt_pattern(source, output, expected or ""):
        prompt = shorten(pattern.findall(output)[0].rstrip("\n"), 40)
        faults = (f"the prompt or label '{prompt}'",)
        starts.append(_Guess(faults, lambda text: pattern.sub("", text), "print only the answer"))
    yield from starts
    seen = {start.mend(output) for start in starts}
    for start in starts:
        text = start.mend(output)
        for guess in (*_against_the_answer(text, expected), *_of_the_output(text)):
            if (mended := guess.mend(text)) not in seen:
                seen.add(mended)
                detail = guess.detail or start.detail
                yield _Guess((*start.faults, *guess.faults), _in_turn(start, guess), detail)


def _in_turn(first: _Guess, second: _Guess) -> Mend:
    return lambda text: second.mend(first.mend(text))


def _against_the_answer(output: str, expected: str | None) -> Iterator[_Guess]:
    if expected is not None and (slips := slips_between(expected, output)):
        detail = _twins(expected, output) if slips == (LOOK_ALIKE,) else ""
        yield _Guess(slips, lambda _: expected, detail)


def _of_the_output(output: str) -> Iterator[_Guess]:
    """Guesses that need no answer, for an event whose plugin judges."""
    yield _Guess((SPACING,), _evenly_spaced)
    if not output.isascii():
        for mend in (_composed, _as_ascii):
            yield _Guess((LOOK_ALIKE,), mend, _twins(mend(output), output))
    yield _Guess((CASE,), str.upper)
    yield _Guess((CASE,), str.lower)


def _evenly_spaced(text: str) -> str:
    lines = (" ".join(WORD.findall(line)) for line in text.split("\n"))
    return "\n".join(filter(None, lines)) + "\n" * text.endswith("\n")


def _composed(text: str) -> str:
    return normalized("NFC", text)


def _as_ascii(text: str) -> str:
    """With each character that looks like plain ones replaced by them."""
    twins = {each: _ascii_twin(each) for each in set(text) if not each.isascii()}
    return text.translate(str.maketrans(twins))


def _ascii_twin(character: str) -> str:
    for twin in (normalized("NFKC", character), skeleton(character)):
        if twin.isascii():
            return '"' if twin == "''" else twin
    return character


def _twins(expected: str, output: str) -> str:
    return twin_characters(expected, output, first_difference(expected, output))
