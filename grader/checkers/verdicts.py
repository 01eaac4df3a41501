"""Runs a program on one case, and decides the verdict."""

import hashlib
import signal

from msgspec.structs import replace

from grader.checkers.dialogue import Conversation, NoReply
from grader.errors import WrongAnswer
from grader.execution.host import Host
from grader.execution.runner import CompileError, Runner
from grader.languages.base import Unavailable
from grader.model import Case, Evidence, Outcome, Rules, Verdict
from grader.plugins import describe
from grader.sandbox.meter import MAX_THREADS, idle_limit
from grader.sandbox.process import Process
from grader.sandbox.values import Exceeded, Run, SandboxError
from grader.text import printable, shorten

_LONGEST_MESSAGE = 300


class _RerunFailed(BaseException):
    """Carries a failure out through the judge that asked for the rerun."""


class CaseCheck:
    """Use each once. With `answering`, any output is accepted, since it is to be the answer."""

    def __init__(
        self, host: Host, rules: Rules, session: Runner, case: Case, *, answering: bool = False
    ) -> None:
        self._plugin = host.events[rules.event]
        self._compare = host.plugins.comparisons[rules.compare]
        self._rules, self._session, self._case, self._answering = rules, session, case, answering
        self._conversation: Conversation | None = None
        self._objection: BaseException | None = None

    def outcome(self, *, evidence: bool = False) -> Outcome:
        """Raises CompileError, Unavailable or SandboxError where no case could be judged."""
        interactive = self._plugin.has("grader_interact")
        run = self._session.run(self._case.input, self._interact if interactive else None)
        output = self._session.language._decode(run.stdout)
        try:
            outcome = self._decide(run, output)
        except _RerunFailed as failure:
            outcome, run = failure.args
            output = self._session.language._decode(run.stdout)
        transcript = tuple(self._conversation.transcript) if self._conversation else ()
        keep = self._answering or (evidence and outcome.verdict is not Verdict.ACCEPTED)
        return replace(
            outcome,
            seconds=round(max(0.0, run.seconds - self._session.startup.seconds), 4),
            evidence=Evidence(output, self._session.errors(run), transcript) if keep else None,
        )

    def _interact(self, process: Process) -> None:
        self._objection = None
        self._conversation = Conversation(process, self._session.language)
        try:
            answer = self._plugin.hook.grader_interact(case=self._case, dialogue=self._conversation)
            if answer is None and not self._conversation.transcript:
                self._conversation = None
                self._session.send_whole(process, self._case.input)
            else:
                _require_true(answer, "grader_interact")
        except (Unavailable, SandboxError):
            raise
        except (Exception, SystemExit, NoReply) as objection:
            self._objection = objection
            process.kill()

    def _decide(self, run: Run, output: str) -> Outcome:
        objection = self._objection
        # A false claim is wrong at once, however the entry would have gone on.
        if objection and not isinstance(objection, NoReply) and not run.disturbed:
            return self._rejection(objection, run, output)
        if failure := self._failure(run):
            return failure
        if self._conversation and objection:
            asked = shorten(self._conversation.last_sent, 40)
            silence = WrongAnswer(f"it ended without answering {asked}", kind="no answer")
            return self._rejection(silence, run, output)
        if not self._conversation and not self._answering:
            try:
                self._judge(output)
            except (CompileError, Unavailable, SandboxError):
                raise
            except (Exception, SystemExit) as error:
                return self._rejection(error, run, output)
        return Outcome(Verdict.ACCEPTED)

    def _judge(self, output: str) -> None:
        answer = self._plugin.hook.grader_judge(case=self._case, output=output, rerun=self._rerun)
        if answer is not None:
            _require_true(answer, "grader_judge")
        elif self._case.expect is None:
            raise ValueError("the case has no expect, and the plugin did not judge it")
        else:
            self._compare(self._case.expect, output)

    def _rerun(self) -> str:
        run = self._session.run(self._case.input)
        if failure := self._failure(run):
            raise _RerunFailed(failure, run)
        return self._session.language._decode(run.stdout)

    def _rejection(self, error: BaseException, run: Run, output: str) -> Outcome:
        if not isinstance(error, WrongAnswer):
            return failed(Verdict.JUDGE_ERROR, f"the judge failed: {describe(error)}")
        if crash := self._crash(run, 0):
            return crash
        kind = " ".join(output.split()) if error.kind is None else str(error.kind)
        signature = hashlib.sha256(kind.encode(errors="backslashreplace")).hexdigest()[:16]
        return replace(failed(Verdict.WRONG_ANSWER, str(error)), signature=signature)

    def _failure(self, run: Run) -> Outcome | None:
        """Whatever went wrong before the output could matter."""
        if run.disturbed:
            return failed(Verdict.RULE_BROKEN, f"it changed or removed {self._rules.delivery.file}")
        if run.exceeded:
            return failed(*self._over(run.exceeded))
        if run.status and b"File too large" in run.stderr:
            return failed(*self._over(Exceeded.DISK))
        return self._crash(run, run.status) if run.status else None

    def _crash(self, run: Run, status: int) -> Outcome | None:
        """Some languages end with status 0 after an error, and show it only on stderr."""
        language = self._session.language
        fault = language._diagnose(language._decode(run.stderr), status)
        if fault is None:
            return None
        if fault.verdict is Verdict.MEMORY_LIMIT:
            return failed(*self._over(Exceeded.MEMORY))
        if error := self._session.syntax_error:
            raise error
        message = self._session.renamed(fault.message) or f"it exited with status {status}"
        if status < 0:
            message = f"it was ended by signal {-status} ({signal.strsignal(-status)})"
        return failed(fault.verdict, message)

    def _over(self, limit: Exceeded) -> tuple[Verdict, str]:
        limits = self._rules.limits
        waiting = f"it sat waiting for over {idle_limit(limits):g} s"
        if self._conversation and self._objection:
            waiting = f"no answer came to {shorten(self._conversation.last_sent, 40)}"
            if self._conversation.forgot_to_flush:
                waiting += " until stdin closed: flush the output, and read one line at a time"
        processes = f"it passed the limit of {limits.processes} processes or {MAX_THREADS} threads"
        return {
            Exceeded.CPU: (Verdict.TIME_LIMIT, f"it used over {limits.time:g} s of CPU"),
            Exceeded.IDLE: (Verdict.TIME_LIMIT, waiting),
            Exceeded.WALL: (Verdict.TIME_LIMIT, "it ran out of wall time twice"),
            Exceeded.MEMORY: (Verdict.MEMORY_LIMIT, f"it needed over {limits.memory:g} MiB"),
            Exceeded.OUTPUT: (Verdict.OUTPUT_LIMIT, f"it printed over {limits.output:g} MiB"),
            Exceeded.DISK: (Verdict.OUTPUT_LIMIT, f"it wrote over {limits.disk:g} MiB to disk"),
            Exceeded.PROCESSES: (Verdict.RUNTIME_ERROR, processes),
        }[limit]


def failed(verdict: Verdict, message: str, *, general: bool = False) -> Outcome:
    line = printable(shorten(message.strip(), _LONGEST_MESSAGE))
    return Outcome(verdict, message=line, general=general)


def _require_true(answer: object, hook: str) -> None:
    if answer is False:
        raise WrongAnswer("the event's judge rejected the output")
    if answer is not True:
        raise TypeError(f"{hook} must return True or raise WrongAnswer, not return {answer!r}")
