"""Compares a grading with what the record last announced, and files it in that one's place."""

from collections.abc import Iterable

from grader.core.judging.recorder import Recorder
from grader.core.jury.facts import Fact, difference, facts_of
from grader.core.record.filing import digest
from grader.core.record.record import Record
from grader.core.reports.changes import covers, differing
from grader.model import Act, ActKind, Changes, Mark, Report, Result


class Stocktaking:
    """`edit` is what has been done since, if anything has. A new entry is no edit.

    `basis` changes with any part of the contest that the log follows. `facts` has those that
    differ, each as it was and is.
    """

    def __init__(self, report: Report, recorder: Recorder) -> None:
        self._record, database = recorder.record, recorder.record.database
        query = "SELECT subject, text, digest, contestant, event FROM facts"
        known = {subject: Fact(*rest) for subject, *rest in database.rows(query)}
        facts = facts_of(report, recorder)
        self.basis, self._contest = digest(facts), report.contest
        covered = {
            subject: fact
            for subject, fact in known.items()
            if subject in facts or covers(report, fact.contestant, fact.event)
        }
        self.facts = differing(covered, facts)
        self._results = [each for each in report.results if not each.pending]
        pending = {each.file for each in report.results if each.pending}
        announced = {
            file: Mark(verdict, points)
            for file, who, event, verdict, points in database.rows("SELECT * FROM marks")
            if covers(report, who, event) and file not in pending
        }
        # A rival's new entry is no edit, so what it takes from the others is left out.
        own = {each.file: Mark(each.verdict, each.own_points) for each in self._results}
        marks = differing(announced, own)
        self._changed = {file: (was, now) for file, (was, now) in marks.items() if was}
        self._results = [each for each in self._results if each.file in marks]

    @property
    def edit(self) -> Act | None:
        details = (difference(each, *pair, self._contest) for each, pair in self.facts.items())
        is_ruling = any(fact and fact.contestant for pair in self.facts.values() for fact in pair)
        act = Act(
            kind=ActKind.RULING if is_ruling else ActKind.EDIT,
            details=tuple(filter(None, details)),
            changes=Changes(self._changed, {}),
        )
        return act if act.details or self._changed else None

    def file(self, act: Act | None) -> None:
        """Take the grading for what is announced, and log the act that led to it."""
        if not (act or self.facts or self._changed or any(not r.undecided for r in self._results)):
            return
        with self._record.database.writing() as database:
            for subject, (_, fact) in self.facts.items():
                database.execute("DELETE FROM facts WHERE subject = ?", [subject])
                if fact:
                    row = subject, fact.contestant, fact.event, fact.text, fact.digest
                    database.execute("INSERT INTO facts VALUES (?, ?, ?, ?, ?)", row)
            database.executemany("DELETE FROM marks WHERE file = ?", zip(self._changed))
            announce(self._record, self._results, replacing=True)
            if act:
                self._record.log.add(act)


def announce(record: Record, results: Iterable[Result], *, replacing: bool) -> None:
    """Note these verdicts. Unless it is `replacing`, an entry that has one keeps it."""
    rows = [
        (r.file, r.contestant, r.event, r.verdict, r.own_points) for r in results if not r.undecided
    ]
    if rows:
        with record.database.writing() as database:
            on_conflict = "REPLACE" if replacing else "IGNORE"
            database.executemany(f"INSERT OR {on_conflict} INTO marks VALUES (?, ?, ?, ?, ?)", rows)
