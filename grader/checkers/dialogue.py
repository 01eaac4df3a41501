"""An interactive judge's side of a conversation with an entry."""

from grader.languages.base import Language
from grader.sandbox.process import Process

_KEPT_LINES = 400


class NoReply(BaseException):
    """The entry ended or passed a limit. This passes through a judge's `except Exception`."""


class Conversation:
    """Implements `grader.Dialogue`, and keeps the end of the transcript."""

    def __init__(self, process: Process, language: Language) -> None:
        self._process, self._language = process, language
        self.transcript: list[tuple[str, str]] = []
        self.last_sent = ""

    def send(self, line: str) -> None:
        self.last_sent = line = str(line)  # a judge will often send a number
        self._record("judge", line)
        self._process.write(self._language._encode(line + "\n"))

    def receive(self) -> str:
        while (data := self._process.read_line()) is not None:
            if line := self._language._decode(data).strip():
                self._record("entry", line)
                return line
        raise NoReply

    def finish(self) -> str:
        rest = self._language._decode(self._process.read_rest())
        if self._process.exceeded:
            raise NoReply
        self._record("entry", rest.strip())
        return rest

    @property
    def forgot_to_flush(self) -> bool:
        return self._process.spoke_late

    def _record(self, speaker: str, text: str) -> None:
        self.transcript += [(speaker, line) for line in text.splitlines()[:_KEPT_LINES]]
        del self.transcript[:-_KEPT_LINES]
