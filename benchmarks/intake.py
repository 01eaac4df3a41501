"""Times `grade intake` on new mail, on the same mail again, and on a mailbox that has grown."""

import mailbox
import tempfile
from email.message import EmailMessage
from pathlib import Path

import click
from tabulate import tabulate

from benchmarks.timing import Contender, race, run
from benchmarks.workload import GRADE, Workload

_MAILS_EACH = 3  # of one contestant, of which the last counts
_NEW = 10


class Inbox:
    """A contest, and a mailbox in which each mail has a program of its own, pasted."""

    def __init__(self, folder: Path, kind: str, grade: str) -> None:
        self._folder, self._kind, self._grade = folder, kind, grade
        self._source = Workload(folder / "contest", ".py", 1, 1).sources[0]
        self._count = 0

    def receive(self, mails: int) -> None:
        box = {"mbox": mailbox.mbox, "maildir": mailbox.Maildir}[self._kind](self._folder / "inbox")
        for number in range(self._count, self._count + mails):
            box.add(_mail(number, self._source))
        box.close()
        self._count += mails

    def intake(self) -> Contender:
        def is_right(said: str) -> bool:
            faults = ("not taken", "held", "look at", "could not be checked")
            return f"{self._count:,} mails: " in said and not any(each in said for each in faults)

        return Contender(
            [self._grade, "intake", "../inbox"], is_right, cwd=self._folder / "contest"
        )


def _mail(number: int, source: str) -> EmailMessage:
    who, attempt = divmod(number, _MAILS_EACH)
    mail = EmailMessage()
    mail["Received"] = f"from relay.example.net by mx.example.com; 1 Mar 2008 10:0{attempt} +0000"
    mail["From"] = f"Sample {who} <sample{who}@example.org>"
    mail["Subject"] = "Python: bowling"
    code = f"MAIL = {number}\n{source}"
    mail.set_content(f"Name: Sample {who}\nPeru\n\nHere is my entry.\n\n{code}\nThanks,\nSample\n")
    return mail


def _times(inboxes: list[Inbox], mails: int, rounds: int) -> list[tuple[float, float, float]]:
    """For each inbox, the seconds of a first run, of a rerun, and of a run with a few new mails."""
    for inbox in inboxes:
        inbox.receive(mails)
    first = race([inbox.intake() for inbox in inboxes], 1)
    again = race([inbox.intake() for inbox in inboxes], rounds)
    for inbox in inboxes:
        inbox.receive(_NEW)
    grown = [run(inbox.intake()) for inbox in inboxes]
    return [(a.seconds, b.seconds, c.seconds) for a, b, c in zip(first, again, grown, strict=True)]


def _row(work: str, ours: float, against: str, theirs: float) -> tuple[str, ...]:
    return work, f"{ours:.2f} s", f"{against}, {theirs:.2f} s", f"{ours / theirs:.2f}"


@click.command()
@click.option("--mails", default=2000, show_default=True, type=click.IntRange(20))
@click.option("--kind", default="mbox", show_default=True, type=click.Choice(["mbox", "maildir"]))
@click.option("--rounds", default=3, show_default=True, help="Reruns; the median counts.")
@click.option(
    "--release",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A checkout of another release, after `make run`, to time against.",
)
def main(mails: int, kind: str, rounds: int, release: Path | None) -> None:
    """Time a first intake, a rerun, and a run after ten more mails."""
    works = "A first run", "A rerun", f"A run after {_NEW} more mails"
    with tempfile.TemporaryDirectory() as scratch:
        (small,) = _times([Inbox(Path(scratch, "small"), kind, GRADE)], mails // 10, rounds)
        inboxes = [Inbox(Path(scratch, "large"), kind, GRADE)]
        if release:
            command = str(release.resolve() / ".venv/bin/grade")
            inboxes.append(Inbox(Path(scratch, "earlier"), kind, command))
        large, *earlier = _times(inboxes, mails, rounds)
    rows = [_row(works[each], large[each], "a first run", large[0]) for each in (1, 2)]
    others = {f"at {mails // 10:,}": small} | ({release.name: earlier[0]} if release else {})
    for name, theirs in others.items():
        rows += [_row(work, large[each], name, theirs[each]) for each, work in enumerate(works)]
    headers = "Work", f"At {mails:,} mails", "Against", "Ratio"
    click.echo(tabulate(rows, headers, "github", disable_numparse=True))


if __name__ == "__main__":
    main()
