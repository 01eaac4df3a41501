"""Finds the cases whose answer may be wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from grader.audit.findings import Doubt, Entry
from grader.audit.independence import Independence
from grader.feedback.witnessing import witness
from grader.judging.judge import Judge
from grader.judging.suites import Stopping, Suite
from grader.model import Attempt, Outcome, Result, Verdict

_FEWEST_VOICES = 2
_MOST_FAILED = 1 / 4  # of the cases, for an entry to be right otherwise

Answer = tuple[str, str]  # a case, and what stands for an output on it


def doubts(
    judge: Judge,
    suite: Suite,
    entries: Sequence[Entry],
    references: Sequence[Result],
    independence: Independence,
) -> Iterator[Doubt]:
    """A doubt needs two voices that agree, and more of them than pass the case.

    A reference that agrees is a voice too, and then outweighs any number that pass.
    """
    seconded: defaultdict[Answer, list[str]] = defaultdict(list)
    for reference in references:
        for answer in _wrong_answers(suite, reference).items():
            seconded[answer].append(reference.file)
    entries = _run_to_the_end(judge, suite, entries, seconded)
    passing = _passing(entries)
    count_passing = cache(lambda name: independence.count(passing[name].values()))

    def is_doubted(answer: Answer, attempts: Sequence[Attempt]) -> bool:
        count = independence.count(attempts)
        return answer in seconded or (count >= _FEWEST_VOICES and count > count_passing(answer[0]))

    voices = [(each, _wrong_answers(suite, each.result)) for each in entries]
    voices = [pair for pair in voices if _is_nearly_right(*pair, seconded)]
    # An entry speaks only if all of its failures are doubted, so dropping one may drop others.
    while True:
        agreeing: defaultdict[Answer, list[Attempt]] = defaultdict(list)
        for entry, answers in voices:
            for answer in answers.items():
                # Whoever went on to pass the case has taken that output back.
                if answer in seconded or entry.attempt.contestant not in passing[answer[0]]:
                    agreeing[answer].append(entry.attempt)
        doubted = {answer for answer, attempts in agreeing.items() if is_doubted(answer, attempts)}
        kept = [pair for pair in voices if doubted.issuperset(pair[1].items())]
        if len(kept) == len(voices):
            break
        voices = kept
    for case in suite.cases:
        for answer in sorted(each for each in doubted if each[0] == case.name):
            yield Doubt(
                event=suite.event.name,
                case=case,
                outcome=witness(judge, suite, agreeing[answer][0].program, case),
                attempts=tuple(agreeing[answer]),
                agreeing=independence.count(agreeing[answer]),
                passing=count_passing(case.name),
                references=tuple(seconded.get(answer, ())),
            )


def _wrong_answers(suite: Suite, result: Result) -> dict[str, str]:
    """By case, where the case has an answer that could be the thing that is wrong."""

    def output(outcome: Outcome) -> str:
        # A judge's signature may name only a kind of fault, which many outputs have.
        return outcome.printed if suite.rules.hooks else outcome.signature

    return {
        case.name: output(outcome)
        for case, outcome in result.judged()
        if outcome.signature and (case.answer or case.answer_files)
    }


def _is_nearly_right(
    entry: Entry, answers: Mapping[str, str], seconded: Mapping[Answer, object]
) -> bool:
    result = entry.result
    if not answers or len(answers) != len(result.failures()):
        return False
    own = [answer for answer in answers.items() if answer not in seconded]
    has_passed = any(outcome.verdict is Verdict.ACCEPTED for outcome in result.outcomes)
    few = len(own) <= max(1, _MOST_FAILED * len(result.cases))
    return not own or (few and has_passed and not result.hint)


def _passing(entries: Sequence[Entry]) -> defaultdict[str, dict[str | None, Attempt]]:
    """By case, each contestant's attempt that passes it. One that fails most may pass by chance."""
    passing: defaultdict[str, dict[str | None, Attempt]] = defaultdict(dict)
    for entry in entries:
        if 2 * len(entry.result.failures()) <= len(entry.result.cases):
            for case, outcome in entry.result.judged():
                if outcome.verdict is Verdict.ACCEPTED:
                    passing[case.name][entry.attempt.contestant] = entry.attempt
    return passing


def _run_to_the_end(
    judge: Judge, suite: Suite, entries: Sequence[Entry], seconded: Mapping[Answer, object]
) -> list[Entry]:
    """A package stops at a failure, so those that agree on one have yet to show how they go on."""
    if suite.event.groups is None:
        return list(entries)
    answers = [_wrong_answers(suite, each.result).items() for each in entries]
    counts = Counter([*seconded, *(answer for own in answers for answer in own)])
    whole = replace(suite, stopping=Stopping.AT_TIMEOUT)
    again = {
        place: judge.submit(entries[place].attempt, whole)
        for place, own in enumerate(answers)
        if any(counts[answer] >= _FEWEST_VOICES for answer in own)
    }
    return [
        replace(each, result=replace(again[place].result(), hint=each.result.hint))
        if place in again
        else each
        for place, each in enumerate(entries)
    ]
