"""Carries out the requests of a judge that leads a dialogue."""

import time
from contextlib import ExitStack

from grader.core.checking.hooks.process import HookProcess
from grader.core.checking.hooks.protocol import (
    QUICK_REPLY,
    Action,
    Answer,
    Handback,
    Instruction,
    Loan,
)
from grader.core.checking.judgement import Judgement
from grader.core.running.conversation import KEPT_LINES, Conversation

_QUICK_IN_A_ROW = 8  # replies, after which the judge is lent the entry's pipes


def relay(judge: HookProcess, first: Instruction | Answer, entry: Conversation) -> Judgement | None:
    """The judge's word, or None if the entry fails it first."""
    message = first
    with ExitStack() as pinned:
        moves = _Moves(judge, entry, pinned)
        while isinstance(message, Instruction):
            if not moves.make(message):
                judge.call_off()
                return None
            message = judge.listen(meanwhile=entry.tend)
        if moves.is_lent:  # the judge has hung or died
            moves.make(Handback(Action.HAND_BACK))
    if not (message.judgement and message.judgement.score):
        entry.end_now()
    return message.judgement


class _Moves:
    def __init__(self, judge: HookProcess, entry: Conversation, pinned: ExitStack) -> None:
        self._judge, self._entry, self._pinned = judge, entry, pinned
        self._quick, self._is_pinned = 0, False
        self.is_lent = False

    def make(self, move: Instruction) -> bool:
        """False if the entry has failed."""
        entry = self._entry
        if isinstance(move, Handback):
            entry.take_back(move.received, move.taken, move.unsent, move.moves)
            self.is_lent = False
            return True
        if move.action is Action.SEND:
            entry.send(move.line)
            return True
        hear = {Action.RECEIVE: entry.receive, Action.WAIT: entry.wait, Action.FINISH: entry.finish}
        began = time.monotonic()
        if (text := hear[move.action]()) is None:
            return False
        is_quick = move.action is Action.RECEIVE and time.monotonic() - began < QUICK_REPLY
        self._quick = self._quick + 1 if is_quick else 0
        self._reply(text)
        return True

    def _reply(self, text: str) -> None:
        if self._quick < _QUICK_IN_A_ROW or not (lent := self._entry.lend()):
            self._judge.reply(text)
            return
        if not self._is_pinned:
            self._pinned.enter_context(self._judge.beside(self._entry.tasks(), self._entry.cores))
        self.is_lent = self._is_pinned = True
        self._judge.lend(Loan(text, lent.unread, lent.room, KEPT_LINES), lent.stdin, lent.stdout)
