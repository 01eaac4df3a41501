"""All the mail that an intake weighs: this run's, and that of every run before."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from grader.model import Skipped
from grader.plugins.mail.sources import RawMail, find_mail
from grader.plugins.mail.store import Store
from grader.plugins.mail.writing import write_whole


class Inbox:
    """The mail to weigh.

    `given` is this run's mail, and `mails` that with the earlier mail after it.
    """

    def __init__(self, store: Store, paths: Sequence[Path]) -> None:
        self._store, self._known = store, store.mails()
        self.given: dict[str, RawMail] = {}
        self.refused: list[Skipped] = []
        for found in self._find(paths):
            if isinstance(found, Skipped):
                self.refused.append(found)
            elif found.discarded and found.id not in self._known:
                # It is not kept, so that it can still be taken once it has been restored.
                reason = f"{found.discarded}; to take it, move it back to the inbox"
                self.refused.append(Skipped(found.origin, reason))
            elif (first := self.given.setdefault(found.id, found)) is not found:
                self.refused.append(Skipped(found.origin, f"it is the same mail as {first.origin}"))
        earlier = {name: mail for name, mail in self._known.items() if name not in self.given}
        self.mails = self.given | earlier

    def _find(self, paths: Sequence[Path]) -> Iterator[RawMail | Skipped]:
        """The mail at these paths. A kept mail that was edited keeps its id, and is not new."""
        ids = {mail.data: mail.id for mail in self._known.values()}
        for found in find_mail(paths, self._store.folder):
            if isinstance(found, RawMail) and found.id not in self._known:
                yield replace(found, id=ids.get(found.data, found.id))
            else:
                yield found

    def as_kept(self, mail: RawMail) -> RawMail:
        return self._known.get(mail.id, mail)

    def keep(self) -> None:
        """Copy the new mail into `intake/`. It comes first, so that an interruption loses none."""
        store = self._store
        if store.is_new and self.mails:
            write_whole(store.key_file, f"{store.key}\n".encode())
        for mail in self.given.values():
            if mail.id not in self._known:
                write_whole(store.mail_file(mail), mail.data)
