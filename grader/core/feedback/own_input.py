"""Runs a program on an input of its author's own. No judge and no reference ever sees that."""

from msgspec.structs import replace

from grader.core.feedback.redaction import shown_cases
from grader.core.judging.judge import Judge
from grader.core.judging.suites import Suite
from grader.core.scheduling.jobs import Job
from grader.model import Case, Environment, Outcome, Program, Rules


def run_on_input(judge: Judge, suite: Suite, program: Program, text: str) -> Outcome:
    """It is `accepted` if the program ended well. Its evidence has what that printed."""
    event, delivery = suite.event, suite.rules.delivery
    if delivery.exact and text and not text.endswith("\n"):  # as each of a package's inputs does
        text += "\n"
    # What all cases share is a secret, unless a public one shows it.
    public = {pair for case in shown_cases(event) for pair in case.environment.files.items()}
    files = dict(pair for pair in event.files.items() if pair in public)
    case = Case("your input", text, environment=Environment(files=files))
    has_files = bool(files or delivery.file or delivery.output_file)
    rules = Rules(delivery=delivery, limits=suite.rules.limits, has_files=has_files)
    job = Job(rules, event.completed(program), (case,), sample=case, answering=True)
    return judge.answer(replace(job, evidence=frozenset([case.name]), is_rerun=True))
