"""The verdict for a run that went wrong before its output could matter.

The kernel's account decides every limit. What a program prints only words a message.
"""

import signal

from msgspec.structs import replace

from grader.core.running.building import STARVED
from grader.core.running.executables import is_too_large_to_load
from grader.core.running.runner import Execution, Runner
from grader.core.sandbox.meter import MAX_THREADS, idle_limit
from grader.core.sandbox.resources import usable_memory
from grader.core.sandbox.values import Exceeded
from grader.model import MIB, Outcome, Verdict, failed
from grader.text import shorten


def failure(runner: Runner, execution: Execution) -> Outcome:
    """Why a run did not end well."""
    run = execution.run
    if run.disturbed:
        return failed(Verdict.RULE_BROKEN, f"it changed or removed {execution.disturbed}")
    if run.exceeded:
        # A program that carries on without a part may well wait for it for ever.
        missing = _missing_from_language(runner, execution)
        return _for_want_of(missing, _over_limit(runner, execution, run.exceeded))
    return with_missing_part(_crash(runner, execution), runner, execution)


def failure_behind(runner: Runner, execution: Execution) -> Outcome | None:
    """What lies behind a wrong output, in a language that carries on after an error."""
    errors = runner.language.decode_output(execution.run.stderr)
    if execution.run.oversized or runner.language.reports_error(errors):
        return _crash(runner, execution)
    return None


def with_missing_part(outcome: Outcome, runner: Runner, execution: Execution) -> Outcome:
    """A failure that names what the program asked for in vain, if it did.

    Any program can ask for such a thing, so the verdict stays until the jury rules otherwise.
    """
    refused = execution.run.refused
    missing = refused and f"it uses {refused}"
    return _for_want_of(missing or _missing_from_language(runner, execution), outcome)


def _for_want_of(missing: str, outcome: Outcome) -> Outcome:
    if not missing or outcome.verdict.undecided:
        return outcome
    if not outcome.verdict.by_output:
        return replace(outcome, message=failed(outcome.verdict, missing).message, excusable=True)
    # The output may be wrong whatever it lacked.
    public = outcome.public_message and f"{missing}; {outcome.public_message}"
    told = failed(outcome.verdict, f"{missing}; {outcome.message}", public=public)
    return replace(
        outcome, message=told.message, public_message=told.public_message, excusable=True
    )


def out_of_memory(execution: Execution) -> Outcome | None:
    """For a program that the kernel killed when it held most of the machine's memory itself."""
    run = execution.run
    if run.status != -signal.SIGKILL or run.memory * MIB < usable_memory() / 2:
        return None
    message = f"it needed over {run.memory:,.0f} MiB, and this machine has no more"
    return replace(failed(Verdict.MEMORY_LIMIT, message), excusable=True)


def _missing_from_language(runner: Runner, execution: Execution) -> str:
    errors = runner.language.decode_output(execution.run.stderr)
    part = runner.language.missing_part(runner.source, errors)
    return part.message if part and runner.lacks(part) else ""


def _crash(runner: Runner, execution: Execution) -> Outcome:
    run = execution.run
    if run.oversized or any(map(is_too_large_to_load, runner.artifact.files.values())):
        return _over_limit(runner, execution, Exceeded.MEMORY)
    status = 0 if _was_stopped(execution) else run.status
    if status < 0:
        message = f"it was ended by signal {-status} ({signal.strsignal(-status)})"
        # A runtime that aborts has said why: a failed assertion, or an uncaught exception.
        if status == -signal.SIGABRT and (reason := runner.messages.summary(run.stderr)):
            message = f"{reason.rstrip('.')}; {message}"
    else:
        message = runner.messages.summary(run.stderr) or f"it exited with status {run.status}"
    crash = replace(failed(Verdict.RUNTIME_ERROR, message), exit_status=status)
    return runner.causes.added_to(crash, run)


def _was_stopped(execution: Execution) -> bool:
    """Whether the judge had it killed, so that its status says nothing."""
    return execution.conversation is not None and execution.conversation.cut_short


def _over_limit(runner: Runner, execution: Execution, limit: Exceeded) -> Outcome:
    limits = runner.setup.limits
    match limit:
        case Exceeded.CPU:
            return failed(Verdict.TIME_LIMIT, f"it used over {limits.time:g} s of CPU")
        case Exceeded.IDLE:
            return failed(Verdict.TIME_LIMIT, _waiting(runner, execution))
        case Exceeded.WALL:
            return failed(Verdict.JUDGE_ERROR, STARVED)
        case Exceeded.MEMORY:
            return failed(Verdict.MEMORY_LIMIT, f"it needed over {limits.memory:g} MiB")
        case Exceeded.OUTPUT:
            return failed(Verdict.OUTPUT_LIMIT, f"it printed over {limits.output:g} MiB")
        case Exceeded.DISK:
            return failed(Verdict.OUTPUT_LIMIT, f"it wrote over {limits.disk:g} MiB to disk")
        case Exceeded.PROCESSES:
            most = f"{limits.processes} processes or {MAX_THREADS} threads"
            return failed(Verdict.RUNTIME_ERROR, f"it passed the limit of {most}")


def _waiting(runner: Runner, execution: Execution) -> str:
    conversation = execution.conversation
    if execution.transcript is not None:
        seconds = idle_limit(runner.setup.limits)
        return f"it and the judge both sat waiting for {seconds:g} s; is its output flushed?"
    if not (conversation and conversation.broken_off and conversation.last_sent):
        return f"it sat waiting for over {idle_limit(runner.setup.limits):g} s"
    silence = f"no answer came to {shorten(conversation.last_sent, 40)}"
    if conversation.forgot_to_flush:
        return f"{silence} until stdin closed: flush the output, and read one line at a time"
    return silence
