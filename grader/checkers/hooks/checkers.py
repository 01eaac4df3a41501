"""The checkers that pass between an entry and an author's code."""

from grader.checkers.base import Checked, Checker
from grader.checkers.hooks.process import HookProcess
from grader.checkers.hooks.protocol import Action, Answer, Question, Request
from grader.checkers.judgement import Judgement
from grader.execution.conversation import Conversation
from grader.execution.runner import Runner
from grader.model import Case, Rules
from grader.text import shorten


def _ask(process: HookProcess, rules: Rules, case: Case, output: str | None) -> None:
    plugin = str(rules.plugin.file) if rules.plugin else None
    process.ask(Question(plugin, rules.compare, case, output), rules.limits.judge)


class JudgeHookChecker:
    """Shows the output to `grader_judge`, and to the event's comparison if that has no opinion."""

    def __init__(self, process: HookProcess, rules: Rules) -> None:
        self._process, self._rules = process, rules

    def check(self, case: Case, runner: Runner) -> Checked:
        first = runner.run(case.data)
        if not first.run.ended_well:
            return Checked(first, None)
        _ask(self._process, self._rules, case, first.output)
        while isinstance(message := self._process.listen(), Request):
            again = runner.run(case.data)
            if not again.run.ended_well:
                self._process.call_off()
                return Checked(again, None)
            self._process.reply(again.output)
        return Checked(first, message.judgement)


class DialogueChecker:
    """Lets `grader_interact` talk to the entry. A case that it passes on goes to `otherwise`."""

    def __init__(self, process: HookProcess, rules: Rules, otherwise: Checker) -> None:
        self._process, self._rules, self._otherwise = process, rules, otherwise

    def check(self, case: Case, runner: Runner) -> Checked:
        _ask(self._process, self._rules, case, None)
        # Only the hook's first move tells whether the entry is to start on pipes or on files.
        first = self._process.listen()
        if first == Answer(None):
            return self._otherwise.check(case, runner)
        execution, judgement = runner.converse(case.data, lambda talk: self._relay(first, talk))
        run = execution.run
        # A false claim is wrong at once, however the entry would have gone on.
        if judgement and not judgement.score and not run.disturbed:
            return Checked(execution, judgement)
        if not run.ended_well:
            return Checked(execution, None)
        if judgement is None and execution.conversation:
            asked = shorten(execution.conversation.last_sent, 40)
            judgement = Judgement(0, f"it ended without answering {asked}", kind="no answer")
        return Checked(execution, judgement)

    def _relay(self, message: Request | Answer, conversation: Conversation) -> Judgement | None:
        """Carry out the hook's requests. Returns None if the entry fails it first."""
        while isinstance(message, Request):
            if message.action is Action.SEND:
                conversation.send(message.line)
            else:
                finishing = message.action is Action.FINISH
                text = conversation.finish() if finishing else conversation.receive()
                if text is None:
                    self._process.call_off()
                    return None
                self._process.reply(text)
            message = self._process.listen(meanwhile=conversation.tend)
        if not (message.judgement and message.judgement.score):
            conversation.end_now()
        return message.judgement
