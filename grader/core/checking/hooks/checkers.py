"""The checkers that pass between an entry and an author's code."""

from collections.abc import Iterator, Sequence
from typing import Any

from grader.core.checking.base import Checked, Checker, Mend, Pause, unmended
from grader.core.checking.hooks.process import HookProcess
from grader.core.checking.hooks.protocol import Action, Answer, Instruction, Question, Topic
from grader.core.checking.hooks.relay import relay
from grader.core.checking.judgement import RIGHT, Judgement
from grader.core.running.runner import Execution, Runner
from grader.model import Case, Rules
from grader.text import shorten


def _ask(process: HookProcess, rules: Rules, topic: Topic, case: Case, **about: Any) -> None:
    plugin = str(rules.plugin.file) if rules.plugin else None
    measures = rules.measures_cases
    question = Question(topic, plugin, rules.compare, rules.leniency, case, measures, **about)
    process.ask(question, rules.limits.judge)


class JudgeHookChecker(Checker):
    """Shows the output to `grader_judge`, and to the event's comparison if that has no opinion."""

    def __init__(self, process: HookProcess, rules: Rules, pause: Pause) -> None:
        super().__init__(rules)
        self._process, self._pause = process, pause

    def check(self, case: Case, runner: Runner) -> Checked:
        first = runner.run(case)
        if not first.run.ended_well:
            return Checked(first, None)
        return self._judge(case, runner, first, unmended)

    def would_accept(self, case: Case, runner: Runner, execution: Execution, mend: Mend) -> bool:
        return self._judge(case, runner, execution, mend).is_accepted

    def check_files(self, case: Case, execution: Execution) -> Judgement:
        _ask(self._process, self.rules, Topic.FILES, case, files=execution.files)
        answer = self._process.listen()
        assert isinstance(answer, Answer) and answer.judgement, "a comparison asks for nothing"
        return answer.judgement

    def _judge(self, case: Case, runner: Runner, first: Execution, mend: Mend) -> Checked:
        about = {"output": mend(first.output), "files": first.files, "source": runner.source}
        _ask(self._process, self.rules, Topic.OUTPUT, case, **about)
        while isinstance(message := self._process.listen(pause=self._pause), Instruction):
            again = runner.run(case)
            if not again.run.ended_well:
                self._process.call_off()
                return Checked(again, None)
            self._process.reply(mend(again.output))
        return Checked(first, message.judgement)


class DialogueChecker(Checker):
    """Lets `grader_interact` talk to the entry. A case that it passes on goes to `otherwise`."""

    def __init__(self, process: HookProcess, rules: Rules, otherwise: Checker) -> None:
        super().__init__(rules)
        self._process, self._otherwise = process, otherwise

    def check(self, case: Case, runner: Runner) -> Checked:
        _ask(self._process, self.rules, Topic.DIALOGUE, case)
        # Only the hook's first move tells whether the entry is to start on pipes or on files.
        first = self._process.listen()
        if first == Answer(None):
            return self._otherwise.check(case, runner)
        execution, judgement = runner.converse(case, lambda talk: relay(self._process, first, talk))
        run = execution.run
        # A false claim is wrong at once, however the entry would have gone on.
        crashed_first = judgement and judgement.score is None and run.status and not run.killed
        if judgement and not (judgement.score or run.disturbed or crashed_first):
            return Checked(execution, judgement)
        if not run.ended_well:
            return Checked(execution, None)
        if judgement is None and execution.conversation:
            asked = shorten(execution.conversation.last_sent, 40)
            judgement = Judgement(
                0, f"it ended without answering {asked}".rstrip(), kind="no answer"
            )
        if judgement and judgement.score and case.answer_files:
            of_files = self._otherwise.check_files(case, execution)
            judgement = judgement if of_files == RIGHT else of_files
        return Checked(execution, judgement)

    def would_accept(self, case: Case, runner: Runner, execution: Execution, mend: Mend) -> bool:
        if execution.conversation is None:
            return self._otherwise.would_accept(case, runner, execution, mend)
        recording = execution.conversation.recording
        if not (recording and self._gets_through(case, recording, mend)):
            return False
        # An entry that fell silent gets through with any mend, or with none.
        return mend is unmended or not self._gets_through(case, recording, unmended)

    def _gets_through(self, case: Case, recording: Sequence[tuple[str, str]], mend: Mend) -> bool:
        """Whether the hook, on hearing the same replies mended, finds no fault with them."""
        sent = (text for speaker, text in recording if speaker == "judge")
        replies = (mend(text) for speaker, text in recording if speaker == "entry")
        _ask(self._process, self.rules, Topic.DIALOGUE, case)
        while isinstance(message := self._process.listen(), Instruction):
            if message.action is Action.SEND:
                if next(sent, message.line) != message.line:  # it is playing another game
                    self._process.drop_question()
                    return False
            elif (reply := _next_reply(message.action, replies)) is not None:
                self._process.reply(reply)
            else:
                self._process.call_off()
                return True
        return bool(message.judgement and message.judgement.score == 1)


def _next_reply(action: Action, replies: Iterator[str]) -> str | None:
    if action is Action.RECEIVE:
        return next(filter(None, map(str.strip, replies)), None)
    return "".join(replies) if action is Action.FINISH else next(replies, None)
