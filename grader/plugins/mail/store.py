"""The contest's `intake/` folder: every mail, every entry, the key and the ledger.

docs/mail.md states this format, and later releases must go on reading it.
"""

import hashlib
import hmac
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec import UNSET, Struct, UnsetType

from grader.errors import GradeError
from grader.files.reading import (
    MAX_SOURCE,
    MAX_YAML,
    listing,
    read_bytes,
    read_text,
    shown,
    subfolder,
)
from grader.files.writing import remove_unfinished
from grader.model import Contest
from grader.plugins.mail.letters import Letter
from grader.plugins.mail.sources import MAX_MAIL, RawMail, as_stored
from grader.plugins.mail.writing import check_folder, write_whole

FORMAT = 1
_KEPT_ID_LENGTH = 8  # of a mail's id, in the name of its kept entry
_STRETCH = 100_000  # a contestant knows their own folder's name, and could test seeds against it


class Placed(Struct, frozen=True):
    """An entry as intake wrote it."""

    mail: str
    sha256: str
    received: datetime | None


class Record(Struct, frozen=True):
    """What intake wrote in a contestant's folder. Whatever differs from it is a grader's edit."""

    profile: dict[str, str] = {}
    files: dict[str, Placed] = {}


class _Versioned(Struct, frozen=True):
    format: int


class Ledger(_Versioned, frozen=True):
    """The contents of `ledger.json`.

    `unfinished` has what each interrupted run set out to write, and may have in part.
    """

    contestants: dict[str, Record] = {}
    unfinished: dict[str, list[Record]] | UnsetType = UNSET


class Store:
    """Reads `intake/` and keeps its ledger. Raises GradeError if the folder is unusable."""

    def __init__(self, contest: Contest) -> None:
        self.root = contest.root
        self.folder = contest.root / "intake"
        self.key_file, self.ledger_file = self.folder / "key", self.folder / "ledger.json"
        self.syntax_file = self.folder / "syntax.json"
        self.readings_file = self.folder / "readings"
        self.submissions = subfolder(contest.root, "submissions")
        own_folders = (self.folder, self.folder / "mail", self.folder / "entries")
        for folder in (self.submissions, *own_folders):
            check_folder(folder)
        self.is_new = not self.key_file.exists()
        ledger = self._read_ledger()
        self.records, self._unfinished = ledger.contestants, ledger.unfinished or {}
        if self.is_new and (self.records or self._unfinished):
            raise GradeError(
                f"{shown(self.key_file)} is missing, and folders are named by it; put it back"
            )
        self.key = _first_key(contest) if self.is_new else _read(self.key_file, MAX_SOURCE)
        if not self.key:
            raise GradeError(f"{shown(self.key_file)} is empty, and folders are named by it")

    def folder_name(self, sender: str) -> str:
        return "c-" + hmac.new(self.key.encode(), sender.encode(), "sha256").hexdigest()[:12]

    def mails(self) -> dict[str, RawMail]:
        mails = {}
        for path in listing(self.folder / "mail"):
            if path.suffix != ".eml":
                continue
            try:
                data = read_bytes(path, MAX_MAIL + 1, follow=False)
            except ValueError as error:
                raise GradeError(f"{shown(path)}: {error}") from error
            mails[path.stem] = RawMail(kept_mail(path.stem), path.stem, as_stored(data))
        return mails

    def mail_file(self, mail: RawMail) -> Path:
        return self.folder / "mail" / f"{mail.id}.eml"

    def kept_folder(self, name: str) -> Path:
        folder = self.folder / "entries" / name
        check_folder(folder)
        return folder

    def written(self, name: str) -> list[Record]:
        """A folder's record, and then what interrupted runs may have written there."""
        return [self.records.get(name, Record()), *self._unfinished.get(name, ())]

    def note_unfinished(self, records: Mapping[str, Record]) -> None:
        for name, record in records.items():
            if record not in self._unfinished.setdefault(name, []):
                self._unfinished[name].append(record)
        self._write_ledger()

    def note_finished(self, records: Mapping[str, Record]) -> None:
        """Update the ledger after a run.

        `records` are those of the folders that are now as they should be.
        """
        before = self.records, self._unfinished
        self.records = {**self.records, **records}
        self._unfinished = {k: v for k, v in self._unfinished.items() if k not in records}
        if (self.records, self._unfinished) != before:
            self._write_ledger()

    def clear_litter(self, names: Iterable[str]) -> None:
        """Remove the half-written files of a run that was killed."""
        folders = [self.folder, self.folder / "mail"]
        for name in names:
            folders += [self.kept_folder(name), self.submissions / name]
        for folder in folders:
            if not folder.is_symlink():
                remove_unfinished(folder)

    def _write_ledger(self) -> None:
        ledger = Ledger(FORMAT, self.records, self._unfinished or UNSET)
        encoded = msgspec.json.encode(ledger, order="sorted")
        write_whole(self.ledger_file, msgspec.json.format(encoded) + b"\n")

    def _read_ledger(self) -> Ledger:
        if not self.ledger_file.exists():
            return Ledger(FORMAT)
        text = _read(self.ledger_file, MAX_YAML)
        try:
            # The number comes first, since a newer ledger may have another shape.
            if msgspec.json.decode(text, type=_Versioned).format == FORMAT:
                return msgspec.json.decode(text, type=Ledger)
        except msgspec.DecodeError as error:
            raise GradeError(f"{shown(self.ledger_file)} is damaged: {error}") from error
        raise GradeError(f"{shown(self.ledger_file)} is from a newer grade; upgrade this one")


def kept_mail(mail_id: str) -> str:
    return f"intake/mail/{mail_id}.eml"


def kept_name(letter: Letter) -> str:
    came = f"{letter.received.astimezone(UTC):%Y%m%dT%H%M%SZ}" if letter.received else "undated"
    return f"{letter.event}.{came}.{letter.mail[:_KEPT_ID_LENGTH]}{letter.extensions[0]}"


def _read(path: Path, most: int) -> str:
    return read_text(path, most, follow=False).strip()


def _first_key(contest: Contest) -> str:
    """Make the key that names the folders.

    It is drawn from the seed and not by chance, so that copies of a contest agree on names.
    """
    assert contest.seed
    secret = msgspec.json.encode(contest.seed)
    return hashlib.pbkdf2_hmac("sha256", secret, b"intake", _STRETCH).hex()
