"""Plans an intake, and carries it out.

Each run weighs all the mail that was ever read, so the result cannot depend on the order.
"""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from grader.entries.mail.folders import Folder
from grader.entries.mail.letters import Letter, LetterReader
from grader.entries.mail.sources import RawMail, find_mail
from grader.entries.mail.store import Record, Store, ledger_bytes
from grader.entries.mail.writing import check_folder, write_whole
from grader.files.reading import subfolder
from grader.model import Contest, Skipped


class Plan:
    """Making one writes nothing.

    `given` is this run's mail, `known` that of earlier runs, and `mails` both, in that order.
    """

    def __init__(self, contest: Contest, paths: Sequence[Path], reader: LetterReader) -> None:
        submissions = subfolder(contest.root, "submissions")
        check_folder(submissions)
        self.store = Store(contest)
        self.known = self.store.mails()
        self.given: dict[str, RawMail] = {}
        self.refused: list[Skipped] = []
        for found in find_mail(paths, self.store.folder):
            if isinstance(found, Skipped):
                self.refused.append(found)
            elif (first := self.given.setdefault(found.id, found)) is not found:
                self.refused.append(Skipped(found.origin, f"it is the same mail as {first.origin}"))
        earlier = {name: mail for name, mail in self.known.items() if name not in self.given}
        self.mails = self.given | earlier

        letters: dict[str, list[Letter]] = defaultdict(list)
        for mail in self.mails.values():
            try:
                letter = reader.read(self.known.get(mail.id, mail))
            except ValueError as error:
                if mail.id in self.given:
                    self.refused.append(Skipped(mail.origin, str(error)))
            else:
                letters[self.store.folder_name(letter.sender)].append(letter)

        self.folders = []
        for name in sorted(letters):
            kept = self.store.kept_folder(name)
            check_folder(kept)
            before = self.store.records.get(name, Record())
            self.folders.append(Folder(submissions / name, kept, letters[name], before))

    def carry_out(self) -> None:
        new = [mail for mail in self.given.values() if mail.id not in self.known]
        if self.store.is_new and (new or self.folders):
            write_whole(self.store.key_file, f"{self.store.key}\n".encode())
        for mail in new:
            write_whole(self.store.mail_file(mail), mail.data)
        records = dict(self.store.records)
        try:
            for folder in self.folders:
                for path, data in folder.writes.items():
                    write_whole(path, data)
                records[folder.name] = folder.record
        finally:
            # After Ctrl-C too, or the next run would take what was written for a grader's edits.
            if records != self.store.records:
                write_whole(self.store.ledger_file, ledger_bytes(records))
