"""Plans an intake, and carries it out.

Each run weighs all the mail that was ever read, so the result cannot depend on the order.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from grader.plugins.mail.folders import ContestantFolder
from grader.plugins.mail.inbox import Inbox
from grader.plugins.mail.letters import Letter
from grader.plugins.mail.sources import RawMail
from grader.plugins.mail.store import Store, kept_mail

ReadAll = Callable[[list[RawMail]], Iterable[Letter | str]]
"""Reads mails, and gives for each in turn its entry or the reason why it has none."""


class Plan:
    """What an intake will write and refuse. Making one writes nothing.

    `refused` has this run's mails that hold no entry, each with the reason. `strays` has the
    entries that intake once placed and would not place now, each with what became of its mail.
    """

    def __init__(self, store: Store, inbox: Inbox, read_all: ReadAll) -> None:
        self.store, self.inbox = store, inbox
        kept = [inbox.as_kept(mail) for mail in inbox.mails.values()]
        read = dict(zip(inbox.mails, read_all(kept), strict=True))
        self.refused: list[tuple[RawMail, str]] = []
        by_folder: defaultdict[str, list[Letter]] = defaultdict(list)
        for mail, letter in read.items():
            if isinstance(letter, Letter):
                by_folder[store.folder_name(letter.sender)].append(letter)
            elif mail in inbox.given:
                self.refused.append((inbox.given[mail], letter))
        self.folders = [
            ContestantFolder(store, name, by_folder[name]) for name in sorted(by_folder)
        ]
        self.strays = dict(self._strays(read))

    def _strays(self, read: Mapping[str, Letter | str]) -> Iterator[tuple[str, str]]:
        """Rulings and links may name such an entry, so only a person removes it."""
        records = self.store.records | {each.name: each.record for each in self.folders}
        for name, record in records.items():
            for file, placed in record.files.items():
                entry, now = f"{name}/{file}", read.get(placed.mail)
                if now is None or not (self.store.submissions / entry).exists():
                    continue
                if isinstance(now, str):
                    yield entry, f"{kept_mail(placed.mail)} is now refused: {now}"
                elif (other := f"{self.store.folder_name(now.sender)}/{now.file}") != entry:
                    advice = "once that is in, delete this one"
                    yield entry, f"{kept_mail(placed.mail)} now gives {other}; {advice}"
        for folder in self.folders:
            for file, letter in folder.now_doubted.items():
                yield f"{folder.name}/{file}", f"{kept_mail(letter.mail)}: {letter.doubt}"

    def carry_out(self) -> None:
        """Make the changes.

        The ledger says first what may be written, so that no later run takes it for an edit.
        """
        store = self.store
        store.clear_litter(folder.name for folder in self.folders)
        if changing := [each for each in self.folders if each.writes]:
            store.note_unfinished({folder.name: folder.record for folder in changing})
        for folder in changing:
            folder.write()
        store.note_finished({folder.name: folder.record for folder in self.folders})
