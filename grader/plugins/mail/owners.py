"""Gives each sender a folder in `submissions/`."""

from collections import defaultdict
from collections.abc import Sequence

from grader.plugins.mail.letters import Letter
from grader.plugins.mail.store import Store


def letters_by_folder(letters: Sequence[Letter], store: Store) -> dict[str, list[Letter]]:
    """Group the letters by folder.

    A folder is named after its sender, unless the sender has inherited another.
    """
    by_sender: defaultdict[str, list[Letter]] = defaultdict(list)
    for letter in letters:
        by_sender[store.folder_name(letter.sender)].append(letter)
    inherited = {record.heir: name for name, record in store.records.items() if record.heir}

    # Release 1.0.0 named one folder after a mailing list, for all who wrote through it. Rulings
    # and links may name it, so it stays with the author of its latest entry.
    by_mail = {letter.mail: letter for letter in letters}
    for name, record in store.records.items():
        if record.heir or name in by_sender:
            continue
        placed = [by_mail[each.mail] for each in record.files.values() if each.mail in by_mail]
        for letter in sorted(placed, key=Letter.rank, reverse=True):
            own = store.folder_name(letter.sender)
            if own not in store.records and own not in inherited:
                inherited[own] = name
                break
    return {inherited.get(name, name): own for name, own in by_sender.items()}
