"""The process that runs authors' code. It answers one question at a time."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from signal import SIGKILL
from socket import AF_UNIX, SOCK_STREAM, fromfd, recv_fds

from grader.core.checking.answers import against_answers, against_files
from grader.core.checking.hooks.direct import DirectLine
from grader.core.checking.hooks.protocol import Action, Answer, Instruction, Loan, Question, Topic
from grader.core.checking.judgement import BadReturn, Judgement, judgement_of
from grader.core.checking.lenient import with_leniency
from grader.core.loading import EventPlugin, Plugins
from grader.core.sandbox.inside.confine import Kernel
from grader.model import Case
from grader.model.names import FilesByName

_PR_SET_PDEATHSIG = 1


class EntryFailed(BaseException):
    """Ends a hook whose entry has failed. The grader knows already, and ignores what follows."""


class RemoteEntry:
    """The entry as a hook sees it. It implements `grader.Dialogue`."""

    def __init__(self, grader: Connection) -> None:
        self._grader = grader
        self._direct: DirectLine | None = None
        self.used = False

    def send(self, line: str) -> None:
        self.used, line = True, str(line)  # a judge will often send a number
        if not (self._direct and self._direct.send(line)):
            self.hand_back()
            self._grader.send(Instruction(Action.SEND, line))

    def receive(self) -> str:
        return (self._direct and self._direct.receive()) or self._ask(Action.RECEIVE)

    def wait(self) -> str:
        return self._ask(Action.WAIT)

    def finish(self) -> str:
        return self._ask(Action.FINISH)

    def rerun(self) -> str:
        return self._ask(Action.RERUN)

    def hand_back(self) -> None:
        if self._direct:
            direct, self._direct = self._direct, None
            self._grader.send(direct.close())

    def _ask(self, action: Action) -> str:
        self.used = True
        self.hand_back()
        self._grader.send(Instruction(action))
        reply: str | Loan | None = self._grader.recv()
        if reply is None:
            raise EntryFailed
        if isinstance(reply, str):
            return reply
        with fromfd(self._grader.fileno(), AF_UNIX, SOCK_STREAM) as channel:
            _, (stdin, stdout), _, _ = recv_fds(channel, 1, 2)
        for file in (stdin, stdout):  # a program that the judge starts must not hold them open
            os.set_inheritable(file, False)
        self._direct = DirectLine(reply, stdin, stdout)
        return reply.line


class Server:
    def __init__(self, grader: Connection) -> None:
        self._grader = grader
        self._kernel = Kernel() if sys.platform == "linux" else None
        self._events: dict[str | None, EventPlugin] = {}
        self._seen: set[tuple[str | None, bytes]] = set()

    def serve(self) -> None:
        with suppress(EOFError, ConnectionError):
            while True:
                question = self._grader.recv()
                with self._dying_with_the_grader():
                    judgement = self._answer(question)
                self._grader.send(Answer(judgement))

    @contextmanager
    def _dying_with_the_grader(self) -> Iterator[None]:
        """A judge that hangs must not outlive a killed grader. An idle one ends by itself."""
        if self._kernel:
            self._kernel.prctl(_PR_SET_PDEATHSIG, SIGKILL)
        yield
        if self._kernel:
            self._kernel.prctl(_PR_SET_PDEATHSIG, 0)

    def _answer(self, question: Question) -> Judgement | None:
        entry, case, output = RemoteEntry(self._grader), question.case, question.output
        files, exact = FilesByName(question.files), question.compare == "exact"

        def interact() -> object:
            answer = self._plugin(question).hook.grader_interact(case=case, dialogue=entry)
            if answer is None and entry.used:
                wanted = "a number" if question.measures else "True"
                detail = f"grader_interact must return {wanted} or raise WrongAnswer"
                raise BadReturn("it gave no verdict", detail)
            return answer

        def judge() -> object:
            hook = self._plugin(question).hook
            return hook.grader_judge(
                case=case, output=output, rerun=entry.rerun, files=files, source=question.source
            )

        def compare(expected: str, output: str) -> None:
            strict = self._packages.comparisons[question.compare]
            with_leniency(strict, question.leniency)(expected, output)

        if question.topic is Topic.DIALOGUE:
            judgement = judgement_of(interact, "grader_interact", measures=question.measures)
            entry.hand_back()
            return judgement
        if question.topic is Topic.FILES:
            return against_files(compare, case, files, exact=exact)
        judged = judgement_of(judge, "grader_judge", measures=question.measures)
        return judged or against_answers(compare, case, output, files, exact=exact)

    def _plugin(self, question: Question) -> EventPlugin:
        file = question.plugin
        if file not in self._events:
            self._events[file] = EventPlugin(Path(file) if file else None)
        if (key := (file, question.case.digest)) not in self._seen:
            self._seen.add(key)
            _introduce(self._events[file], question.case)
        return self._events[file]

    @cached_property
    def _packages(self) -> Plugins:
        return Plugins()


def _introduce(plugin: EventPlugin, case: Case) -> None:
    """Call the hooks that the grader called for this case. A judge may use what they noted."""
    if case.seed:
        plugin.hook.grader_generate(rng=Random(case.seed), group=case.group)
    if plugin.has("grader_validate"):
        plugin.hook.grader_validate(text=case.input, group=case.group)


def main(channel: int) -> None:
    gc.freeze()  # our own modules stay to the end, so no collection need look through them
    Server(Connection(channel)).serve()
