"""Measures the search for similar entries: python -m benchmarks.similarity --help"""

import importlib
import resource
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

import click
from tabulate import tabulate

from benchmarks.timing import run
from benchmarks.workload import Workload
from grader.core.contest.reading import read_contest
from grader.core.loading import Plugins
from grader.model import Attempt, Program
from grader.plugins.audit.similarity import similar_entries
from grader.plugins.audit.similarity.field import Field
from grader.plugins.audit.similarity.lexing import lexer_for
from grader.plugins.audit.similarity.runs import Runs

_LEVELS = [f"L{level}" for level in range(1, 7)]
_REFERENCE = Path(__file__).parent.parent / "events/bowling/reference.py"
_GAMES = 20
_COPY_EVERY = 50

Scorer = Callable[[Path, Path], float]


class Task:
    """One case of IR-Plag: an original, independent solutions, and copies by level."""

    def __init__(self, folder: Path) -> None:
        (self.original,) = folder.glob("original/*.java")
        self.independent = sorted(folder.glob("non-plagiarized/*/*.java"))
        self.copies = {
            level: sorted(folder.glob(f"plagiarized/{level}/*/*.java")) for level in _LEVELS
        }
        self.honest = [self.original, *self.independent]
        runs = Runs(lexer_for("java", ""))
        self._runs = {
            file: runs.of(Program.of_source(file.name, "java", file.read_text(errors="replace")))
            for file in sorted(folder.rglob("*.java"))
        }
        self._stock = runs.stock()

    def scorer(self) -> Scorer:
        """Scores pairs in an event that has all of the case's files."""
        field = self._field(self._runs)
        return lambda first, second: field.likeness(self._runs[first], self._runs[second]).score

    def flags(self, first: Path, second: Path, others: Iterable[Path]) -> bool:
        field = self._field([first, second, *others])
        return field.likeness(self._runs[first], self._runs[second]).is_flagged

    def area(self, level: str, score: Scorer) -> float:
        """The area under the ROC curve: how often a copy outscores an independent solution."""
        copies = [score(self.original, file) for file in self.copies[level]]
        honest = [score(self.original, file) for file in self.independent]
        return statistics.mean((a > b) + (a == b) / 2 for a in copies for b in honest)

    def _field(self, files: Iterable[Path]) -> Field:
        return Field({str(file): [self._runs[file]] for file in files}, frozenset(), self._stock)


@click.group()
def main() -> None:
    """Measures how well and how fast similar entries are found."""


@main.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def accuracy(folder: Path) -> None:
    """Scores IR-Plag, whose case-01 to case-07 are in FOLDER, and copydetect if it is installed."""
    if not (tasks := [Task(case) for case in sorted(folder.glob("case-*"))]):
        raise click.UsageError(f"{folder} holds no case-01")
    scorers = {"grade": [task.scorer() for task in tasks]}
    for name, scorer in _copydetect().items():
        scorers[name] = [scorer] * len(tasks)
    rows: list[list[object]] = [
        [f"area, {name}", *(_mean_area(tasks, each, level) for level in _LEVELS)]
        for name, each in scorers.items()
    ]
    rows.append(["share flagged", *(_share_flagged(tasks, level) for level in _LEVELS)])
    click.echo(tabulate(rows, ["", *_LEVELS], floatfmt=".2f"))
    rng = Random(0)
    pairs = [(task, pair) for task in tasks for pair in combinations(task.honest, 2)]
    for size in (16, 5, 2):
        flagged = sum(
            task.flags(*pair, rng.sample([f for f in task.honest if f not in pair], size - 2))
            for task, pair in pairs
        )
        click.echo(f"Independent pairs flagged among {size} entries: {flagged} of {len(pairs)}")


@main.command()
def speed() -> None:
    """Times 500, 1,000 and 2,000 entries, against grading a tenth of them."""
    rows = []
    for count in (500, 1000, 2000):
        sources = _sources(count)
        with tempfile.TemporaryDirectory() as scratch:
            grading = _grading_seconds(Path(scratch), sources[: count // 10])
            event = read_contest(Path(scratch), Plugins(), entries=False).events["bowling"]
        attempts = [
            Attempt(f"entry-{number}", event.name, Program.of_source("bowling.py", "python", text))
            for number, text in enumerate(sources)
        ]
        start = time.process_time()
        pairs = similar_entries(event, attempts)
        rows.append([count, time.process_time() - start, grading, count // _COPY_EVERY, len(pairs)])
    headers = ["entries", "CPU s to compare", "CPU s to grade a tenth", "copies", "flagged"]
    click.echo(tabulate(rows, headers, floatfmt=".1f"))


def _mean_area(tasks: Sequence[Task], scorers: Sequence[Scorer], level: str) -> float:
    return statistics.mean(t.area(level, s) for t, s in zip(tasks, scorers, strict=True))


def _share_flagged(tasks: Sequence[Task], level: str) -> float:
    """Each copy is put, by itself, among the original and the independent solutions."""
    return statistics.mean(
        task.flags(task.original, copy, task.independent)
        for task in tasks
        for copy in task.copies[level]
    )


def _copydetect() -> dict[str, Scorer]:
    """With its default settings. It gives a share for each side, so each way to join them."""
    try:
        peer = importlib.import_module("copydetect")
    except ImportError:
        return {}
    fingerprint = cache(lambda file: peer.CodeFingerprint(str(file), 25, 1))

    def scorer(join: Callable[[Sequence[float]], float]) -> Scorer:
        return lambda a, b: join([*map(float, peer.compare_files(*map(fingerprint, (a, b)))[1])])

    return {
        "copydetect, lower share": scorer(min),
        "copydetect, mean share": scorer(statistics.mean),
        "copydetect, higher share": scorer(max),
    }


def _sources(count: int) -> list[str]:
    """Right entries, each with routines of its own, but for a renamed copy now and then."""
    rng, reference = Random(0), _REFERENCE.read_text()
    sources: list[str] = []
    for number in range(1, count + 1):
        if number % _COPY_EVERY:
            sources.append(reference + "".join(_routine(rng, f"step{n}") for n in range(3)))
        else:
            sources.append(sources[-1].replace("pins", "down").replace("step", "part"))
    return sources


def _routine(rng: Random, name: str) -> str:
    def term() -> str:
        return rng.choice(["a", "b[a]", "len(b)", "abs(a)", "max(b)", str(rng.randrange(20))])

    lines = (f"    a = {term()} {rng.choice('+-*%&|')} {term()} + {term()}\n" for _ in range(6))
    return f"\ndef {name}(a, b):\n{''.join(lines)}    return a\n"


def _grading_seconds(folder: Path, sources: Sequence[str]) -> float:
    workload = Workload(folder, ".py", len(sources), _GAMES)
    for number, source in enumerate(sources):
        (folder / f"submissions/entry-{number}/bowling.py").write_text(source)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(workload.graded("--no-cache"))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


if __name__ == "__main__":
    main()
