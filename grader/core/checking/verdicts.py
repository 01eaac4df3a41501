"""Decides a case's outcome, from what the program did and what its checker made of that."""

from functools import partial

from msgspec.structs import replace

from grader.core.checking.base import Checked, Checker
from grader.core.checking.forks import ForkShortcut
from grader.core.checking.judgement import Judgement, with_value
from grader.core.checking.near_misses import with_near_miss
from grader.core.checking.reruns import Alone, check_fairly
from grader.core.running.failures import failure, failure_behind, out_of_memory, with_missing_part
from grader.core.running.runner import Execution, Runner
from grader.core.running.script_errors import ScriptErrors
from grader.model import Case, Evidence, Outcome, Verdict, as_blob, failed, signature_of


def judge_case(
    checker: Checker,
    runner: Runner,
    case: Case,
    script: ScriptErrors,
    alone: Alone,
    forks: ForkShortcut | None = None,
    *,
    evidence: bool = False,
    is_rerun: bool = False,
    answering: bool = False,
) -> Outcome:
    """Check one case. Raises Unavailable or SandboxError if the program could not be run.

    With `evidence` a failure keeps what was printed, and with `is_rerun` a success does too.
    With `answering`, a success keeps its output as the answer.
    """
    if error := script.before(case):
        return error
    cold = partial(check_fairly, checker, case, runner, alone)
    checked = forks.check(case, cold) if forks else cold()
    checked = checked if answering else _measured(checker, checked)
    execution = checked.execution
    outcome = _decide(runner, checked)
    is_unjudged_crash = outcome.verdict is Verdict.UNAVAILABLE and execution.run.status > 0
    crashed = is_unjudged_crash or outcome.verdict is Verdict.RUNTIME_ERROR
    if error := script.after(execution.run, crashed=crashed):
        return error
    outcome = _with_accounts(outcome, runner, checked)
    if outcome.verdict is not Verdict.ACCEPTED:
        if not outcome.excusable:
            outcome = with_near_miss(outcome, checker, case, runner, execution)
        return replace(outcome, evidence=_evidence(runner, checked)) if evidence else outcome
    if is_rerun:
        return replace(outcome, evidence=_evidence(runner, checked))
    # An interactive case has no answer but its judge's.
    if answering and execution.conversation is None:
        written = execution.files if case.open_ended else {}
        files = {name: as_blob(data) for name, data in written.items()}
        return replace(outcome, answer=as_blob(execution.output), answer_files=files)
    return outcome


def confirm_case(checker: Checker, runner: Runner, case: Case) -> Outcome | None:
    """Check one case by a shortcut, whose word counts only if the case is accepted."""
    checked = _measured(checker, checker.check(case, runner))
    if checked.is_accepted:
        return _with_accounts(_decide(runner, checked), runner, checked)
    return None


def _measured(checker: Checker, checked: Checked) -> Checked:
    if checker.rules.measures_cases and checked.judgement:
        return checked._replace(judgement=with_value(checked.judgement))
    return checked


def _with_accounts(outcome: Outcome, runner: Runner, checked: Checked) -> Outcome:
    """The outcome with its times and its memory, and with what the judge awarded and said."""
    run = checked.execution.run
    seconds = round(max(0.0, run.seconds - runner.startup.seconds), 4)
    memory = round(max(0.0, run.memory - runner.startup.memory))
    outcome = replace(outcome, seconds=seconds, memory=memory, idled=int(run.idled))
    if judgement := checked.judgement:
        return replace(outcome, award=judgement.award, judge_message=judgement.judge_message)
    return outcome


def _decide(runner: Runner, checked: Checked) -> Outcome:
    execution, judgement = checked
    if judgement and judgement.score == 1:
        return Outcome(Verdict.ACCEPTED, score=1, value=judgement.value)
    if judgement and judgement.score:
        return _marked_down(Verdict.PARTIALLY_ACCEPTED, judgement, execution)
    if judgement and judgement.score is None:
        verdict = Verdict.UNAVAILABLE if judgement.is_withheld else Verdict.JUDGE_ERROR
        is_its_own = not (judgement.is_withheld or judgement.by_machine)
        return replace(_rejection(verdict, judgement), checker_failed=is_its_own)
    if execution.run.machine_trouble:
        return out_of_memory(execution) or failed(
            Verdict.JUDGE_ERROR, execution.run.machine_trouble
        )
    if judgement is None:
        return failure(runner, execution)
    wrong = _marked_down(Verdict.WRONG_ANSWER, judgement, execution)
    # Once an interactor has rejected it, nothing that an entry goes on to do can count.
    if execution.transcript is not None:
        return wrong
    return with_missing_part(failure_behind(runner, execution) or wrong, runner, execution)


def _marked_down(verdict: Verdict, judgement: Judgement, execution: Execution) -> Outcome:
    files = [f"{name} {as_blob(data).digest}" for name, data in sorted(execution.files.items())]
    printed = signature_of(" ".join([*execution.output.split(), *files]))
    signature = printed if judgement.kind is None else signature_of(judgement.kind)
    rejection = _rejection(verdict, judgement)
    return replace(rejection, score=judgement.score or 0, signature=signature, printed=printed)


def _rejection(verdict: Verdict, judgement: Judgement) -> Outcome:
    if judgement.jury_message is None:
        return failed(verdict, judgement.public_message)
    return failed(verdict, judgement.jury_message, public=judgement.public_message)


def _evidence(runner: Runner, checked: Checked) -> Evidence:
    execution, file = checked.execution, checked.judgement.file if checked.judgement else ""
    transcript = execution.transcript or ()
    if execution.conversation:
        transcript = tuple(execution.conversation.transcript)
    errors = runner.messages.errors(execution.run)
    return Evidence(execution.output, errors, transcript, file, execution.files.get(file))
