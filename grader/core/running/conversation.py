"""The grader's side of a dialogue with a running entry."""

from collections.abc import Callable, Iterable

from grader.core.languages.base import Language
from grader.core.languages.values import Unsuited
from grader.core.sandbox.cores import Cores
from grader.core.sandbox.piped import Lent, PipedProcess
from grader.core.sandbox.tasks import Task

KEPT_LINES = 400
_MOST_WAITS_AFTER_THE_END = 100


class Conversation:
    """Sends and receives text, and keeps the end of the transcript.

    Where an answer is None, the entry has ended or passed a limit, and `broken_off` is set.
    """

    def __init__(
        self,
        process: PipedProcess,
        language: Language,
        decode: Callable[[bytes], str],
        cores: Cores,
    ) -> None:
        self.cores = cores
        self._process, self._language, self._decode = process, language, decode
        self.transcript: list[tuple[str, str]] = []
        self._moves: list[tuple[str, str]] = []
        self._waits_after_the_end = 0
        self.last_sent = ""
        self.broken_off = False
        self.cut_short = False

    def send(self, line: str) -> None:
        self.last_sent = line
        self._record("judge", line)
        self._process.write(encode_input(self._language, line + "\n"))

    def receive(self) -> str | None:
        """The next line that is not blank."""
        while (data := self._process.read_line()) is not None:
            if line := self._decode(data).strip():
                self._record("entry", line)
                return line
            self._process.skip_blank_lines()
        self.broken_off = True
        return None

    def wait(self) -> str | None:
        """All that the entry prints until it next waits for input or ends."""
        data, ending = self._process.read_until_waiting(), self._process.ending
        text = self._decode(data or b"")
        self._record("entry", text)
        self._waits_after_the_end += ending is not None
        # A crash is what went wrong, and not the half of an answer that came before it.
        crashed = ending is not None and ending.status != 0
        if data is None or crashed or self._waits_after_the_end > _MOST_WAITS_AFTER_THE_END:
            self.broken_off = True
            return None
        return text

    def finish(self) -> str | None:
        """Close the entry's stdin, and return the rest of its output."""
        rest = self._decode(self._process.read_rest())
        if self._process.exceeded:
            self.broken_off = True
            return None
        self._record("entry", rest)
        return rest

    def lend(self) -> Lent | None:
        """The entry's pipes until `take_back`, if they carry plain text and are free."""
        is_plain = type(self._language).decode_output is Language.decode_output
        return self._process.lend() if is_plain and self._language.reads_plain_text else None

    def take_back(
        self, received: bytes, taken: int, unsent: bytes, moves: Iterable[tuple[str, str]]
    ) -> None:
        self._process.take_back(received, taken, unsent)
        for speaker, text in moves:
            self._record(speaker, text)
            if speaker == "judge":
                self.last_sent = text

    def tasks(self) -> list[Task]:
        return self._process.meter.own_tasks()

    def tend(self) -> None:
        """To be called now and then while the judge thinks. That time is not the entry's."""
        self._process.tend()

    def end_now(self) -> None:
        self.cut_short = not self._process.ending
        self._process.kill()

    @property
    def recording(self) -> list[tuple[str, str]]:
        """Each text that was sent or returned, unless they were too many to keep."""
        return self._moves if len(self._moves) < KEPT_LINES else []

    @property
    def forgot_to_flush(self) -> bool:
        return self._process.spoke_late

    def _record(self, speaker: str, text: str) -> None:
        if len(self._moves) < KEPT_LINES:
            self._moves.append((speaker, text))
        self.transcript += [(speaker, line) for line in text.strip().splitlines()[:KEPT_LINES]]
        del self.transcript[:-KEPT_LINES]


def encode_input(language: Language, text: str) -> bytes:
    """Input as programs in a language expect it. Raises Unsuited if they cannot be given it."""
    try:
        text = text.replace("\n", language.text_line_end)
        return text.encode(language.text_encoding, "surrogateescape")
    except UnicodeEncodeError as error:
        reason = f"{language.name} reads {language.text_encoding}, which cannot hold this input"
        raise Unsuited(reason) from error
