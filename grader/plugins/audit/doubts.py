"""Finds the cases whose answer may be wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from msgspec.structs import replace

from grader.grading import Judge, Stops, Suite, rerun
from grader.model import Attempt, Outcome, Result, Verdict
from grader.plugins.audit.findings import Doubt, Entry
from grader.plugins.audit.independence import Independence

_FEWEST_AGREEING = 2
_MOST_FAILED = 1 / 4  # of the cases, for an entry to be right otherwise

Answer = tuple[str, str]  # a case, and what stands for an output on it


def doubts(
    judge: Judge,
    suite: Suite,
    entries: Sequence[Entry],
    references: Sequence[Result],
    independence: Independence,
) -> Iterator[Doubt]:
    """The cases on which entries that are otherwise right agree on another output.

    A doubt needs two independent entries that agree, and more of them than pass the case. If a
    reference gives that output too, one entry is enough, however many pass.
    """
    by_references: defaultdict[Answer, list[str]] = defaultdict(list)
    for reference in references:
        for answer in _wrong_answers(suite, reference).items():
            by_references[answer].append(reference.file)
    entries = _run_to_the_end(judge, suite, entries, by_references)
    passing = _passing(entries)
    count_passing = cache(lambda name: independence.count(passing[name].values()))

    def is_doubted(answer: Answer, attempts: Sequence[Attempt]) -> bool:
        if answer in by_references:
            return True
        count = independence.count(attempts)
        return count >= _FEWEST_AGREEING and count > count_passing(answer[0])

    nearly_right = [(each, _wrong_answers(suite, each.result)) for each in entries]
    nearly_right = [pair for pair in nearly_right if _is_nearly_right(*pair, by_references)]
    # An entry counts only if all of its failures are doubted, so dropping one may drop others.
    while True:
        agreeing: defaultdict[Answer, list[Attempt]] = defaultdict(list)
        for entry, answers in nearly_right:
            for answer in answers.items():
                # Whoever went on to pass the case has taken that output back.
                if answer in by_references or entry.attempt.contestant not in passing[answer[0]]:
                    agreeing[answer].append(entry.attempt)
        doubted = {answer for answer, attempts in agreeing.items() if is_doubted(answer, attempts)}
        kept = [pair for pair in nearly_right if doubted.issuperset(pair[1].items())]
        if len(kept) == len(nearly_right):
            break
        nearly_right = kept
    for case in suite.cases:
        for answer in sorted(each for each in doubted if each[0] == case.name):
            yield Doubt(
                event=suite.event.name,
                case=case,
                outcome=rerun(judge, suite, agreeing[answer][0].program, case),
                attempts=tuple(agreeing[answer]),
                agreeing=independence.count(agreeing[answer]),
                passing=count_passing(case.name),
                references=tuple(by_references.get(answer, ())),
            )


def _wrong_answers(suite: Suite, result: Result) -> dict[str, str]:
    """A program's wrong outputs by case, on the cases that have an answer to doubt."""

    def output(outcome: Outcome) -> str:
        # A judge's signature may name only a kind of fault, which many outputs have.
        return outcome.printed if suite.rules.hooks else outcome.signature

    return {
        case.name: output(outcome)
        for case, outcome in result.judged()
        if outcome.signature and (case.answer or case.answer_files)
    }


def _is_nearly_right(
    entry: Entry, answers: Mapping[str, str], by_references: Mapping[Answer, object]
) -> bool:
    result = entry.result
    if not answers or len(answers) != len(result.failures()):
        return False
    own = [answer for answer in answers.items() if answer not in by_references]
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
    judge: Judge, suite: Suite, entries: Sequence[Entry], by_references: Mapping[Answer, object]
) -> list[Entry]:
    """The entries, with those that share a wrong output judged again on all of the cases.

    A package stops at a failure, which leaves it unknown whether they are otherwise right.
    """
    if not suite.usual_stops.at_failure:
        return list(entries)
    answers = [_wrong_answers(suite, each.result).items() for each in entries]
    counts = Counter([*by_references, *(answer for own in answers for answer in own)])
    whole = replace(suite, stops=Stops(at_timeout=True))
    again = {
        place: judge.submit(entries[place].attempt, whole)
        for place, own in enumerate(answers)
        if any(counts[answer] >= _FEWEST_AGREEING for answer in own)
    }
    return [
        replace(each, result=replace(again[place].result(), hint=each.result.hint))
        if place in again
        else each
        for place, each in enumerate(entries)
    ]
