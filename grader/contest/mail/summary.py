"""Says what became of each mail, and names no address."""

from collections.abc import Iterator

from grader.contest.mail.addresses import hide_addresses
from grader.contest.mail.folders import Folder
from grader.contest.mail.letters import Letter
from grader.contest.mail.plan import Plan
from grader.contest.mail.store import kept_name
from grader.text import plural

Note = tuple[str, str]

_TAKEN, _KEPT, _REFUSED = "Taken", "Kept in intake/entries, but not counted", "Not taken"


def summarise(plan: Plan) -> tuple[dict[str, list[Note]], str]:
    """Notes on the mails under their headings, and a closing sentence."""
    sections: dict[str, list[Note]] = {_TAKEN: [], _KEPT: []}
    unchanged = 0
    for folder in plan.folders:
        for letter in folder.letters:
            mail = plan.given.get(letter.mail) or plan.known[letter.mail]
            given = letter.mail in plan.given
            if folder.best[letter.file] is letter and letter.file in folder.placed:
                sections[_TAKEN].append((mail.origin, "; ".join(_taken(folder, letter))))
            elif reason := _passed_over(folder, letter):
                if given or (_was_placed(folder, letter) and letter.file in folder.placed):
                    where = f"{folder.name}/{kept_name(letter)}"
                    sections[_KEPT].append((mail.origin, f"{reason}; it is {where}"))
            else:
                unchanged += given
    sections[_REFUSED] = [(each.file, each.reason) for each in (*plan.refused, *plan.copies)]
    counts = {
        "taken": len(sections[_TAKEN]),
        "already in": unchanged,
        "kept but not counted": len(sections[_KEPT]),
        "not taken": len(sections[_REFUSED]),
    }
    parts = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    closing = f"{plural(sum(counts.values()), 'mail')}: {parts}." if parts else "No mail found."
    return {
        title: [(hide_addresses(origin), hide_addresses(text)) for origin, text in notes]
        for title, notes in sections.items()
        if notes
    }, closing


def _taken(folder: Folder, letter: Letter) -> Iterator[str]:
    yield f"{folder.name}/{letter.file}"
    if letter.late:
        yield "late, so it earns 0"
    yield from letter.notes


def _passed_over(folder: Folder, letter: Letter) -> str | None:
    best = folder.best[letter.file]
    if best is letter:
        if letter.file in folder.held and not _was_placed(folder, letter):
            return f"{folder.held[letter.file]} (remove it, and intake will put this one in)"
        return None
    if letter.late and not best.late:
        return "it is late, and an entry came on time"
    if letter.received == best.received:
        return "another entry with the same time counts"
    return "a later entry replaces it"


def _was_placed(folder: Folder, letter: Letter) -> bool:
    placed = folder.before.files.get(letter.file)
    return placed is not None and placed.mail == letter.mail
