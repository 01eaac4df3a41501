"""Times the languages that `shapes` leaves out, on small and large inputs, and `grade check`."""

import compileall
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

import click
import msgspec
import yaml
from tabulate import tabulate

import grader
from benchmarks.timing import Contender, race, run
from benchmarks.workload import ENTRIES, GRADE, graded, in_shells
from grader.core.loading import Plugins

_ENTRIES = 4
_SMALL, _LARGE = (20, 10), (3, 300_000)  # cases, and the numbers in each


class Sum(msgspec.Struct):
    file: str
    run: str
    source: str
    build: str = ""


_SUMS = msgspec.yaml.decode((ENTRIES / "sums.yaml").read_bytes(), type=dict[str, Sum])


class Round:
    """Entries that add numbers up. The bare side runs them where they lie."""

    def __init__(self, folder: Path, language: str, cases: int, numbers: int) -> None:
        self._folder, self._sum, rng = folder, _SUMS[language], Random(0)
        for name in ("events/sum", "expected"):
            (folder / name).mkdir(parents=True)
        (folder / "events/sum/event.yaml").write_text("title: Sum\nlimits: {time: 10}\n")
        self._totals, listed = [], []
        for case in range(cases):
            drawn = [rng.randrange(1, 10**6) for _ in range(numbers)]
            (folder / f"expected/{case}").write_text("".join(f"{each}\n" for each in drawn))
            self._totals.append(sum(drawn))
            listed.append({"name": f"case-{case}", "input-file": str(case), "expect": sum(drawn)})
        (folder / "expected/sum.yaml").write_text(yaml.safe_dump({"cases": listed}))
        for entry in range(_ENTRIES):
            (home := folder / f"submissions/entry-{entry}").mkdir(parents=True)
            comment = f"{Plugins().languages[language].comment} entry {entry}\n"
            (home / self._sum.file).write_text(self._sum.source + comment)
        shutil.copytree(folder / "submissions", folder / "bare")

    def graded(self) -> Contender:
        return graded(self._folder, _ENTRIES, len(self._totals), ["--no-cache"])

    def checked(self) -> Contender:
        argv = [GRADE, "check", f"submissions/entry-0/{self._sum.file}"]
        return Contender(argv, lambda said: "accepted" in said, cwd=self._folder)

    def bare(self, entries: int) -> Contender:
        homes = [f"../entry-{entry}" for entry in range(entries)]
        builds = [self._sum.build.replace("{}", home) for home in homes if self._sum.build]
        runs = [
            f"exec {self._sum.run.replace('{}', home)} <../../expected/{case}"
            for home in homes
            for case in range(len(self._totals))
        ]
        digits = sorted("".join(map(str, self._totals)) * entries)  # outputs may interleave
        (lists := self._folder / f"bare/{entries}").mkdir()
        return in_shells(lists, builds, runs, lambda said: sorted("".join(said.split())) == digits)


def _cells(folder: Path, language: str, rounds: int) -> Iterator[str]:
    small, large = (
        Round(folder / "small", language, *_SMALL),
        Round(folder / "large", language, *_LARGE),
    )
    run(small.checked())  # what a first run on a machine prepares is not charged
    for pair in (
        (small.graded(), small.bare(_ENTRIES)),
        (large.graded(), large.bare(_ENTRIES)),
        (small.checked(), small.bare(1)),
    ):
        ours, bare = race(pair, rounds)
        yield f"{ours.seconds / bare.seconds:.2f} ({ours.seconds:.2f} s)"


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(_SUMS)))
@click.option("--rounds", default=3, show_default=True, help="Runs of each; the median counts.")
def main(names: tuple[str, ...], rounds: int) -> None:
    """Give each language's ratios to bare builds and runs, with the time that `grade` took."""
    compileall.compile_dir(Path(grader.__file__).parent, quiet=2)
    rows = []
    for name in names or _SUMS:
        click.echo(f"Timing {name}...", err=True)
        with tempfile.TemporaryDirectory() as folder:
            rows.append((name, *_cells(Path(folder), name, rounds)))
    click.echo(tabulate(rows, ("Language", "Small", "Large", "`grade check`"), "github"))


if __name__ == "__main__":
    main()
