"""How things stood before each of the jury's decisions, to know an edit that undoes one."""

from collections.abc import Iterable, Mapping

from grader.files.database import Database
from grader.grading import Fact

Facts = Mapping[str, tuple[Fact | None, Fact | None]]  # by subject, each as it was and is


class Decided:
    def __init__(self, database: Database) -> None:
        self._database = database

    def note(self, facts: Facts, author: str) -> None:
        rows = [(subject, ascii(was), author) for subject, (was, _) in facts.items()]
        with self._database.writing() as database:
            database.executemany("REPLACE INTO decided VALUES (?, ?, ?)", rows)

    def undone_by(self, facts: Facts) -> dict[str, str]:
        """The subjects that go back to how they stood, each with the judge who had changed it."""
        return {
            subject: author
            for subject, was, author in self._database.rows("SELECT * FROM decided")
            if subject in facts and ascii(facts[subject][1]) == was
        }

    def forget(self, subjects: Iterable[str]) -> None:
        with self._database.writing() as database:
            database.executemany("DELETE FROM decided WHERE subject = ?", zip(subjects))
