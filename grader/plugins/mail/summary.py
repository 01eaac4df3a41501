"""Says what became of each mail, and names no address."""

from collections import Counter
from collections.abc import Iterable, Iterator

from grader.addresses import hide_addresses
from grader.plugins.mail.folders import ContestantFolder
from grader.plugins.mail.letters import Letter, subject_of
from grader.plugins.mail.plan import Plan
from grader.plugins.mail.store import kept_mail, kept_name
from grader.text import plural

Note = tuple[str, str]
Remarks = tuple[str, list[str]]  # where a mail is, and a line for each thing to say of it

_REMEDY = (
    "If a kept mail is an entry, correct its Subject or its text in the kept file, and run intake "
    "again. Or ask its sender to mail it again."
)
_RELEASE = (
    "To count one that you trust, copy its entry from intake/entries/ into submissions/, named "
    "after its event, and give its time under received in contestant.yaml."
)


def summarise(plan: Plan) -> tuple[dict[str, list[Note]], str]:
    """Notes on the mails under their headings, and a closing sentence."""
    entries = {each.mail: (folder, each) for folder in plan.folders for each in folder.letters}
    taken: list[Remarks] = []
    kept: list[Remarks] = []
    held: list[Remarks] = []
    doubtful: list[Remarks] = []
    unchanged = 0
    for mail in plan.inbox.mails.values():
        if mail.id not in entries:
            continue
        folder, letter = entries[mail.id]
        given, placed = mail.id in plan.inbox.given, letter.file in folder.placed
        if reason := folder.distrusted.get(letter.mail):
            if given or _was_placed(folder, letter):
                entry = f"{folder.name}/{kept_name(letter)}"
                held.append((mail.origin, [entry, reason, _where_kept(letter)]))
        elif placed and folder.best[letter.file] is letter:
            entry = f"{folder.name}/{letter.file}"
            notes = [*_recorded(folder, letter), *letter.notes]
            taken.append((mail.origin, [entry + _timing(letter), *notes]))
            if cautions := [*filter(None, [letter.doubt]), *letter.cautions]:
                doubtful.append((mail.origin, [entry, *cautions, _where_kept(letter)]))
        elif reason := _passed_over(folder, letter):
            if given or (placed and _was_placed(folder, letter)):
                entry = f"{folder.name}/{kept_name(letter)}"
                notes = [_where_kept(letter), *_recorded(folder, letter)]
                kept.append((mail.origin, [entry, reason, *notes]))
        else:
            unchanged += given
    refused = list(_refused(plan))
    counts = {
        "taken": len(taken),
        "already in": unchanged,
        "kept but not counted": len(kept),
        "held": len(held),
        "not taken": len(refused),
    }
    parts = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    closing = f"{plural(sum(counts.values()), 'mail')}: {parts}." if parts else "No mail found."
    sections = {
        "Taken": taken,
        "Taken, but look at each": doubtful,
        "Taken, but the syntax could not be checked": _unchecked(plan),
        "Left in submissions/, but look at each": [(k, [why]) for k, why in plan.strays.items()],
        "Changed in contestant.yaml": list(_changed(plan)),
        "Kept in intake/entries, but not counted": kept,
        "Held, since its sender or its time may be forged": held,
        "Not taken": refused,
    }
    if held:
        held.append(("What to do", [_RELEASE]))
    if plan.refused:
        refused.append(("What to do", [_REMEDY]))
    return {title: list(_notes(told)) for title, told in sections.items() if told}, closing


def _timing(letter: Letter) -> str:
    if letter.early:
        return "  before the start, so it is not graded"
    return "  late, so it earns 0" if letter.late else ""


def _where_kept(letter: Letter) -> str:
    return f"kept as {kept_mail(letter.mail)}"


def _recorded(folder: ContestantFolder, letter: Letter) -> Iterator[str]:
    """Say which of a mail's name, country and group will be published, and which will not."""
    given = dict(letter.profile)
    if letter.display_name == folder.profile.get("name"):
        given.setdefault("name", letter.display_name)
    used = [f'{key} "{text}"' for key, text in given.items() if folder.profile.get(key) == text]
    if used:
        yield f"recorded for the scoreboard: {', '.join(used)}"
    for key, text in given.items():
        current = folder.profile.get(key)
        if current != text:
            instead = f', which is "{current}"' if current else ""
            unlabelled = " (the line has no label)" if key in letter.guessed else ""
            yield f'did not record "{text}" as the {key}{instead}{unlabelled}'


def _changed(plan: Plan) -> Iterator[Remarks]:
    for folder in plan.folders:
        for key, old in folder.replaced.items():
            new = f'now "{folder.profile[key]}"' if folder.profile[key] else "removed"
            yield folder.name, [f'the {key} "{old}" is {new}']


def _refused(plan: Plan) -> Iterator[Remarks]:
    for skipped in plan.inbox.refused:
        yield skipped.file, [skipped.reason]
    for mail, reason in plan.refused:
        remarks = [reason]
        subject = subject_of(plan.inbox.as_kept(mail))
        if subject not in reason:
            remarks.append(f"it has {subject}")
        yield mail.origin, [*remarks, f"kept as {kept_mail(mail.id)}"]


def _unchecked(plan: Plan) -> list[Remarks]:
    """The entries that this run placed, counted by what stood in the way."""
    placed = [folder.best[file] for folder in plan.folders for file in sorted(folder.placed)]
    reasons = Counter(letter.unchecked for letter in placed if letter.unchecked)
    return [(plural(count, "entry"), [reason]) for reason, count in reasons.items()]


def _notes(told: Iterable[Remarks]) -> Iterator[Note]:
    for origin, remarks in told:
        for index, remark in enumerate(remarks):
            yield "" if index else hide_addresses(origin), hide_addresses(remark)


def _passed_over(folder: ContestantFolder, letter: Letter) -> str | None:
    """Why a mail's entry is not the one in `submissions/`, if it is not."""
    best = folder.best[letter.file]
    if best is letter:
        if letter.file in folder.held and not _was_placed(folder, letter):
            return f"{folder.held[letter.file]} (remove it, and intake will put this one in)"
        return None
    if best.on_time and not letter.on_time:
        timing = "came before the start" if letter.early else "is late"
        return f"it {timing}, and an entry came on time"
    if letter.doubt and not best.doubt:
        return f"look at it, since {letter.doubt}"
    if letter.received == best.received:
        return "another entry with the same time counts"
    return "a later entry replaces it"


def _was_placed(folder: ContestantFolder, letter: Letter) -> bool:
    placed = folder.before.files.get(letter.file)
    return placed is not None and placed.mail == letter.mail
