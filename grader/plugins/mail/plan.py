"""Plans an intake, and carries it out.

Each run weighs all the mail that was ever read, so the result cannot depend on the order.
"""

from collections.abc import Callable, Iterable

from grader.plugins.mail.folders import Folder
from grader.plugins.mail.inbox import Inbox
from grader.plugins.mail.letters import Letter, NoCode
from grader.plugins.mail.owners import letters_by_folder
from grader.plugins.mail.sources import RawMail
from grader.plugins.mail.store import Store
from grader.plugins.mail.writing import write_whole

ReadAll = Callable[[list[RawMail]], Iterable[Letter | ValueError]]
"""Reads mails, and gives for each in turn its entry or the reason why it has none."""


class Plan:
    """What an intake will write and refuse. Making one writes nothing.

    `refused` has this run's mails that hold no entry, each with the reason.
    """

    def __init__(self, store: Store, inbox: Inbox, read_all: ReadAll) -> None:
        self.store, self.inbox = store, inbox
        self.refused: list[tuple[RawMail, str]] = []
        letters: list[Letter] = []
        messages: set[str] = set()
        mails = list(inbox.mails.values())
        for mail, read in zip(mails, read_all(list(map(inbox.as_kept, mails))), strict=True):
            if isinstance(read, Letter):
                letters.append(read)
                continue
            if isinstance(read, NoCode):
                messages.add(mail.id)
            if mail.id in inbox.given:
                self.refused.append((mail, str(read)))

        by_folder = letters_by_folder(letters, store)
        homes = {letter.mail: name for name, own in by_folder.items() for letter in own}
        self.folders: list[Folder] = []
        for name in sorted({*by_folder, *store.records}):
            placed = {each.mail for record in store.written(name) for each in record.files.values()}
            moved = {mail for mail in placed if homes.get(mail, name) != name}
            if name in by_folder or moved:
                own = by_folder.get(name, [])
                self.folders.append(Folder(store, name, own, moved, placed & messages))

    def carry_out(self) -> None:
        """Make the changes.

        The ledger says first what may be written, so that no later run takes it for an edit.
        """
        store = self.store
        store.clear_litter(folder.name for folder in self.folders)
        changing = [each for each in self.folders if each.writes or each.removals]
        if changing:
            store.note_unfinished({folder.name: folder.record for folder in changing})
        for folder in changing:
            for path in folder.removals:
                path.unlink()
            for path, data in folder.writes.items():
                write_whole(path, data)
        store.note_finished({folder.name: folder.record for folder in self.folders})
