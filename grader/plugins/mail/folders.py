"""Works out what one contestant's folder should hold, sparing whatever a grader has edited."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from pathlib import Path

import yaml
from msgspec.structs import replace

from grader.core.entries.profiles import read_contestant
from grader.errors import GradeError
from grader.files.reading import MAX_SOURCE, find_yaml, listing, name_text, read_bytes
from grader.plugins.mail.body.preamble import KEYS
from grader.plugins.mail.letters import Letter
from grader.plugins.mail.naming import GivenProfile
from grader.plugins.mail.store import Placed, Store, kept_name
from grader.text import decode


class Folder:
    """The changes to make in one contestant's folder.

    `removals` and then `writes` are in the order to make them.

    `held` has the reason for each file left alone. Of the mails whose entries were once placed
    here, those in `moved` are now known to be somebody else's, and `messages` to hold no code.

    `distrusted` has, by mail, the reason why a letter may not be placed at all.

    `profile` is what will be published, and `replaced` has the old value of each key that changes.
    """

    def __init__(
        self,
        store: Store,
        name: str,
        letters: Sequence[Letter],
        moved: Collection[str],
        messages: Collection[str],
    ) -> None:
        self.name = name
        self.letters = sorted(letters, key=Letter.rank)
        self._written = store.written(name)
        self.distrusted = {each.mail: why for each in letters if (why := self._distrust(each))}
        self.best = {each.file: each for each in self.letters if each.mail not in self.distrusted}
        self.before = self.record = self._written[0]
        self.profile: dict[str, str | None] = {}
        self.replaced: dict[str, str] = {}
        self.held: dict[str, str] = {}
        self.placed: set[str] = set()
        self.removals: list[Path] = []
        self._path, self._kept = store.submissions / name, store.kept_folder(name)
        self._moved = moved
        self._explained = {*moved, *messages, *(letter.mail for letter in letters)}
        self.writes: dict[Path, bytes] = {}
        for letter in letters:
            copy, source = self._kept / kept_name(letter), letter.source.encode()
            if _saved_digest(copy) != _digest(source):
                self.writes[copy] = source
        try:
            self._profile_file = _profile_in(self._path)
            if moved or not all(letter.suspicion for letter in letters):
                self._update()
        except GradeError as error:  # one contestant's files must not stop the others' mail
            self.held = dict.fromkeys(self.best, str(error))
        if letters and (own := store.folder_name(letters[0].sender)) != name:
            self.record = replace(self.record, heir=own)

    def _distrust(self, letter: Letter) -> str:
        """One that was placed while it was sure to be on time stays so once the deadline passes."""
        placed = (record.files.get(letter.file) for record in self._written)
        was_placed = any(each and each.mail == letter.mail for each in placed)
        return letter.suspicion or ("" if was_placed else letter.time_doubt)

    def _update(self) -> None:
        contestant, received = read_contestant(self._path, self._profile_file)
        name = None if contestant.name == contestant.id else contestant.name
        old = dict(zip(KEYS, (name, contestant.country, contestant.group), strict=True))
        times, files = dict(received), dict(self.before.files)
        for file in self._remove_moved_entries():
            del files[file]
            times.pop(file, None)
        entries = {}
        for file, letter in sorted(self.best.items()):
            wanted = Placed(letter.mail, _digest(letter.source.encode()), letter.received)
            present = self._present(letter)
            digest = _saved_digest(present) if present else None
            reason = present and self._reason_to_hold(file, present, digest, wanted, received)
            if reason:
                self.held[file] = reason
                continue
            if digest != wanted.sha256:
                entries[present or self._path / file] = letter.source.encode()
            if digest != wanted.sha256 or files.get(file) != wanted:
                self.placed.add(file)
            files[file] = wanted
            times.pop(file, None)
            if letter.received:
                times[file] = letter.received

        given = GivenProfile([letter for letter in self.letters if not letter.suspicion])
        profile, ours = self._profile(old, given.values)
        self.profile = profile
        for key in KEYS:
            if profile[key] != old[key] and (earlier := old[key] or given.replaced.get(key)):
                self.replaced[key] = earlier
        if profile != old or times != received:
            self._write_profile(_yaml(profile, times), _yaml(old, received))
        # After the times, or an interruption could leave a late entry with none.
        self.writes |= entries
        self.record = replace(self.before, profile=ours, files=files)

    def _remove_moved_entries(self) -> list[str]:
        """Plan to remove the unedited entries that belong in another folder, and name them."""
        found = []
        for file, placed in self.before.files.items():
            path = self._path / file
            if placed.mail not in self._moved or file in self.best:
                continue
            if _saved_digest(path) == placed.sha256:
                self.removals.append(path)
            if path in self.removals or not path.exists():
                found.append(file)
        return found

    def _profile(
        self, old: Mapping[str, str | None], given: Mapping[str, str]
    ) -> tuple[dict[str, str | None], dict[str, str]]:
        """The profile to save, and the part of it to record as intake's own."""
        # With all the mail at hand, a key that none gives was a misreading by an earlier release.
        complete = all(each.mail in self._explained for each in self.before.files.values())
        profile, ours = dict(old), dict(self.before.profile)
        for key in KEYS:
            written = [record.profile.get(key) for record in self._written]
            edited = self._profile_file and old[key] not in [*written, given.get(key)]
            # An edited key keeps its old record, so that it never passes for intake's own again.
            if not edited and (key in given or complete):
                profile[key] = given.get(key)
                ours.pop(key, None)
                if key in given:
                    ours[key] = given[key]
        return profile, ours

    def _present(self, letter: Letter) -> Path | None:
        """The file that the grader would take for this event and language."""
        names = {letter.event + end for end in letter.extensions}
        return next((p for p in listing(self._path) if name_text(p.name).lower() in names), None)

    def _reason_to_hold(
        self,
        file: str,
        present: Path,
        digest: str | None,
        wanted: Placed,
        received: Mapping[str, datetime],
    ) -> str | None:
        """Why the file that is there must stay, if it must."""
        placed, *begun = (record.files.get(file) for record in self._written)
        known = [each for each in (wanted, placed, *begun) if each and each.sha256 == digest]
        if not known or name_text(present.name).lower() != file:
            return f"{name_text(present.name)} was {'edited' if placed else 'placed'} by hand"
        # An interrupted run may have written the time, and not yet the file.
        our_times = [each.received for each in (*known, *begun) if each]
        if self._profile_file and received.get(file) not in our_times:
            return f"the time of {file} was edited by hand"
        if placed and placed.mail not in self._explained:
            return f"{file} is from a mail that is gone from intake/mail, or is now refused"
        return None

    def _write_profile(self, new: bytes, old: bytes) -> None:
        if self._profile_file and (saved := self._profile_file.read_bytes()) != old:
            # It has comments or a layout of its own, which would not survive.
            self.writes[self._kept / f"contestant.{_digest(saved)[:8]}.yaml"] = saved
        self.writes[self._profile_file or self._path / "contestant.yaml"] = new


def _yaml(profile: Mapping[str, str | None], times: Mapping[str, datetime]) -> bytes:
    fields = {**profile, "received": {file: times[file].isoformat() for file in sorted(times)}}
    given = {key: value for key, value in fields.items() if value}
    return yaml.safe_dump(given, allow_unicode=True, sort_keys=False, width=1000).encode()


def _profile_in(folder: Path) -> Path | None:
    if _is_plain(folder, folder=True):
        profile = find_yaml(folder, "contestant")
        if profile is None or _is_plain(profile, folder=False):
            return profile
    raise GradeError("the folder or its contestant.yaml is a link, or the wrong kind of file")


def _is_plain(path: Path, *, folder: bool) -> bool:
    """Whether it is absent, or a real folder or file as wanted."""
    if path.is_symlink():
        return False
    right_kind = path.is_dir() if folder else path.is_file()
    return right_kind or not path.exists()


def _saved_digest(path: Path) -> str | None:
    """The digest of a file's text, so that new line ends from an editor or git are no edit."""
    try:
        return _digest(decode(read_bytes(path, MAX_SOURCE, follow=False)).encode())
    except ValueError:
        return None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
