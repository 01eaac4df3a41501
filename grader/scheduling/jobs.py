"""A job is one program with its cases. It is plain data, so any executor can run it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from grader.checkers.verdicts import CaseCheck, failed
from grader.execution.host import Host
from grader.execution.runner import CompileError, open_runner
from grader.languages.base import Unavailable
from grader.model import Case, Evidence, Outcome, Program, Rules, Verdict
from grader.plugins import describe
from grader.sandbox.values import SandboxError

NOT_RUN = Outcome(Verdict.NOT_RUN, message="an earlier case in its group ran out of time")


class Job(Struct, frozen=True):
    """With `answering`, the output is kept and not judged. `evidence` keeps it for failures."""

    rules: Rules
    program: Program
    cases: tuple[Case, ...]
    answering: bool = False
    evidence: bool = False
    until_failure: bool = False


def run_job(host: Host, job: Job) -> tuple[list[Outcome], int]:
    """An outcome for each case, and how many of the cases were run."""
    outcomes: dict[int, Outcome] = {}
    rest = NOT_RUN
    try:
        _run_cases(host, job, outcomes)
    except CompileError as error:
        rest = failed(Verdict.COMPILE_ERROR, error.args[0], general=True)
        if job.evidence:
            rest = replace(rest, evidence=Evidence("", error.args[-1]))
    except Unavailable as error:
        rest = failed(Verdict.UNAVAILABLE, str(error), general=True)
    except SandboxError as error:
        rest = failed(Verdict.JUDGE_ERROR, f"the sandbox failed: {error}", general=True)
    except Exception as error:  # one entry's trouble must not stop the others
        rest = failed(Verdict.JUDGE_ERROR, f"grading failed: {describe(error)}")
    return [outcomes.get(index, rest) for index in range(len(job.cases))], len(outcomes)


def _run_cases(host: Host, job: Job, outcomes: dict[int, Outcome]) -> None:
    timeouts: dict[str, int] = {}
    with open_runner(host, job.rules, job.program) as session:
        # Wine keeps state between cases, which must not carry hidden input to a public case.
        for index, case in sorted(enumerate(job.cases), key=lambda pair: pair[1].hidden):
            if index > timeouts.get(case.group, index):
                continue
            trial = CaseCheck(host, job.rules, session, case, answering=job.answering)
            try:
                outcomes[index] = trial.outcome(evidence=job.evidence and not case.hidden)
            except Unavailable as error:
                outcomes[index] = failed(Verdict.UNAVAILABLE, str(error))
            if outcomes[index].verdict is Verdict.TIME_LIMIT:
                timeouts[case.group] = index
            if job.until_failure and outcomes[index].verdict is not Verdict.ACCEPTED:
                return


def after_timeouts(
    cases: Sequence[Case], outcomes: Iterable[Outcome | None]
) -> list[Outcome | None]:
    """After a time-limit the rest of its group are not-run, however the work was divided."""
    stopped: set[str] = set()
    settled: list[Outcome | None] = []
    for case, outcome in zip(cases, outcomes, strict=True):
        settled.append(NOT_RUN if case.group in stopped else outcome)
        if outcome and outcome.verdict is Verdict.TIME_LIMIT:
            stopped.add(case.group)
    return settled
