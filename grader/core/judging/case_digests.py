"""What each case's outcomes are filed under, so that a generated case stays the same case."""

from collections.abc import Callable

from grader.core.judging.repeatability import drawn_elsewhere
from grader.core.judging.suites import Suite
from grader.core.record.filing import digest, entry_key, plain, plugin_files
from grader.core.record.outcomes import Outcomes
from grader.model import Case, Contest, Event

_HASH_SEEDS = (1, 2, 3)


def case_digests(
    suite: Suite, rules: bytes, contest: Contest, outcomes: Outcomes, notify: Callable[[str], None]
) -> tuple[bytes, ...]:
    """A case that programs complete goes by what they first gave, though they now give another."""
    event, drawn = suite.event, _first_drawn(suite, contest, outcomes, notify)
    written = {
        case.name: digest(suite.drawn[case.name], _recipe_key(case, event, contest))
        for case in event.cases
        if case.name in suite.drawn
    }
    references = [
        entry_key(event.completed(each), each.language, contest.languages, rules)
        for each in event.references
    ]
    has_answers = any(case.answer for case in event.cases if case.name not in written)
    asked = drawn | written
    questions = {name: digest(references, has_answers, asked[name]) for name in suite.drawn}
    first = outcomes.first_answered(
        {
            questions[case.name]: None if case.name in suite.unanswered else case.digest
            for case in suite.cases
            if case.name in questions
        }
    )
    answered = {name: first[question] for name, question in questions.items() if question in first}
    unasked = {name: each for name, each in drawn.items() if name not in questions}
    generated = answered | unasked
    return tuple(generated.get(case.name, case.digest) for case in suite.cases)


def _recipe_key(case: Case, event: Event, contest: Contest) -> object:
    if not (recipe := event.recipes.get(case.name)):
        return None
    program = entry_key(recipe.program, recipe.program.language, contest.languages, b"")
    return program, recipe.args, recipe.files


def _first_drawn(
    suite: Suite, contest: Contest, outcomes: Outcomes, notify: Callable[[str], None]
) -> dict[str, bytes]:
    """By name, each generated case's digest before any reference answered it.

    If an unchanged plugin draws otherwise, either what it reads elsewhere has been edited, or it
    never draws the same twice. Only the first of those may cost anyone their verdict.
    """
    event = suite.event
    if not (cases := suite.cases[len(event.cases) :]):
        return {}
    generator = digest(plugin_files(event.rules.plugin), plain(event.files))
    questions = {case.name: digest(generator, case.seed) for case in cases}
    drawn = {case.name: suite.drawn.get(case.name, case.digest) for case in cases}
    answers = {questions[name]: each for name, each in drawn.items()}
    first = answers | outcomes.first_answered(answers)
    if all(first[question] == each for question, each in answers.items()):
        return drawn
    draws = (drawn_elsewhere(contest.root, event.name, each) for each in _HASH_SEEDS)
    if (one := next(draws)) is None or all(other in (one, None) for other in draws):
        outcomes.answer_anew(answers)
        return drawn
    notify(
        f"Warning: the generator of {event.name} gives other inputs from the same seed. The kept "
        "verdicts stand, but new entries meet other cases; see: grade verify"
    )
    return {name: first[question] for name, question in questions.items()}
