"""Remembers how each mail read, in `intake/readings`, so that old mail is not parsed again.

It is only a cache. Whatever is in doubt is left out or passed over, and its mail is read again.
"""

import hashlib

import msgspec
from msgspec import Struct

from grader.commands import Plugins
from grader.files.reading import MAX_DATA, read_bytes
from grader.grading import Unavailable
from grader.model import Contest
from grader.plugins.mail.conditions import reading_conditions
from grader.plugins.mail.letters import Letter, LetterReader
from grader.plugins.mail.sources import RawMail
from grader.plugins.mail.store import Store
from grader.plugins.mail.syntax import RememberedChecks, check_key
from grader.plugins.mail.writing import write_whole


class Reading(Struct, frozen=True):
    """A mail's entry, or the reason why it has none.

    `checks` has what each syntax check behind that said, and None for one that could not run.
    """

    outcome: Letter | str
    checks: dict[str, str | None]


class RememberedReadings:
    """Reads a mail only if it, or something that it depends on, is new. Threads may share it."""

    def __init__(
        self, store: Store, contest: Contest, plugins: Plugins, checks: RememberedChecks
    ) -> None:
        self._file, self._checks = store.readings_file, checks
        self._reader = LetterReader(contest, plugins, store.folder_name)
        self._conditions = reading_conditions(contest, plugins)
        self._saved = self._load()
        self._current: dict[str, Reading] = {}

    def read(self, mail: RawMail) -> Letter | str:
        """The mail's entry, or the reason why it has none."""
        # A kept mail that is corrected keeps its id, so the id alone will not do.
        key = f"{mail.id} {hashlib.sha256(mail.data).hexdigest()}"
        reading = self._saved.get(key)
        if reading is None or not self._checks.still_say(reading.checks):
            reading = self._read_anew(mail)
            if not _lasts(reading):
                return reading.outcome
        self._current[key] = reading
        return reading.outcome

    def save(self) -> None:
        if self._current != self._saved:
            body = msgspec.json.encode(dict(sorted(self._current.items())))
            write_whole(self._file, self._seal(body) + b"\n" + body)

    def _read_anew(self, mail: RawMail) -> Reading:
        said: dict[str, str | None] = {}

        def check(language: str, source: str) -> str:
            key = check_key(language, source)
            try:
                said[key] = error = self._checks.error(language, source)
            except Unavailable:
                said[key] = None
                raise
            return error

        try:
            return Reading(self._reader.read(mail, check), said)
        except ValueError as refusal:
            return Reading(str(refusal), said)

    def _load(self) -> dict[str, Reading]:
        try:
            seal, _, body = read_bytes(self._file, MAX_DATA, follow=False).partition(b"\n")
        except ValueError:
            return {}
        return (
            msgspec.json.decode(body, type=dict[str, Reading]) if seal == self._seal(body) else {}
        )

    def _seal(self, body: bytes) -> bytes:
        """It breaks if the conditions change, or if the file is edited or cut short."""
        return hashlib.sha256(self._conditions + body).hexdigest().encode()


def _lasts(reading: Reading) -> bool:
    """Whether the mail will read the same next time, and JSON can hold how it read."""
    by_the_clock = isinstance(reading.outcome, Letter) and reading.outcome.may_expire
    if by_the_clock or None in reading.checks.values():
        return False
    try:
        return msgspec.json.decode(msgspec.json.encode(reading), type=Reading) == reading
    except ValueError, msgspec.DecodeError:
        return False
