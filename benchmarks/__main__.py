"""Runs the benchmarks, and prints a table of ratios."""

import compileall
import shutil
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import click
from tabulate import tabulate

import grader
from benchmarks.big_data import BigData
from benchmarks.packages import Packages
from benchmarks.peer import Problemtools
from benchmarks.timing import Contender, Cost, race, run
from benchmarks.workload import GRADE, Workload

_NAMES = ("python", "cpp", "powershell", "vbscript", "start", "scale", "data")
_LOOPS = Path(__file__).parent / "entries/loops.vbs.txt"
_LOOPS_TOTAL = "3532684"
_QUICK = 5  # a short command gets this many times the rounds


class Row(NamedTuple):
    work: str
    ours: Cost
    against: str
    theirs: Cost

    def cells(self) -> tuple[str, ...]:
        ours, theirs = self.ours.seconds, self.theirs.seconds
        against = f"{self.against}, {theirs:.2f} s"
        return self.work, f"{ours:.2f} s", against, f"{ours / theirs:.3g}"


class Benchmarks:
    def __init__(self, folder: Path, rounds: int, sandbox: str) -> None:
        self._folder, self._rounds, self._sandbox = folder, rounds, ("--sandbox", sandbox)

    def python(self) -> Iterator[Row]:
        work = Workload(self._folder / "python", ".py", 40, 50)
        run(work.graded(*self._sandbox))  # fills the cache
        contenders = [
            work.graded("--no-cache", *self._sandbox),
            work.graded(*self._sandbox, executed=0),
            work.bare([self._python], {}),
            self._peer.judging(work),
        ]
        fresh, cached, bare, peer = race(contenders, self._rounds)
        yield Row("40 Python entries × 50 games", fresh, "xargs", bare)
        yield Row("The same", fresh, "problemtools", peer)
        yield Row("The same again, with nothing changed", cached, "xargs", bare)

    def cpp(self) -> Iterator[Row]:
        build = "g++ -O2 -o {0}/entry {0}/bowling.cpp"
        yield from self._compiled("C++", ".cpp", 24, (build, "{0}/entry"))

    def powershell(self) -> Iterator[Row]:
        quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
        yield self._against_bare("PowerShell", ".ps1", 4, ["pwsh", "-NoProfile"], quiet)

    def vbscript(self) -> Iterator[Row]:
        if not shutil.which("wine"):
            click.echo("Skipped, as it is timed against Wine: apt install wine wine64", err=True)
            return
        prefix = str(self._folder / "wine")
        env = {"WINEPREFIX": prefix, "WINEDLLOVERRIDES": "mscoree,mshtml=", "WINEDEBUG": "-all"}
        run(Contender(["wine", "wineboot", "--init"], lambda _: True, env))  # which is not charged
        shutil.copy(_LOOPS, self._folder / "loops.vbs")
        cscript = ["wine", "cscript", "//nologo"]
        loops = [
            Contender([*command, "loops.vbs"], lambda said: _LOOPS_TOTAL in said, env, self._folder)
            for command in ([sys.executable, "-m", "grader.vbscript"], cscript)
        ]
        try:
            yield self._against_bare("VBScript", ".vbs", 4, cscript, env)
            ours, wine = race(loops, self._rounds)
            yield Row("A CPU-bound VBScript, on the engine alone", ours, "Wine", wine)
        finally:
            subprocess.run(["wineserver", "--kill"], env=env)

    def start(self) -> Iterator[Row]:
        work = Workload(self._folder / "start", ".py", 1, 1)
        entry = next(work.folder.glob("submissions/*/*"))
        contenders = [
            Contender([GRADE, "--help"], lambda said: "bingo" in said),
            self._peer.help(),
            Contender(
                [GRADE, "check", entry, "--contest", work.folder, *self._sandbox],
                lambda said: "accepted" in said,
            ),
            self._peer.judging(work),
        ]
        our_help, their_help, ours, theirs = race(contenders, _QUICK * self._rounds)
        yield Row("`grade --help`", our_help, "problemtools", their_help)
        yield Row("`grade check` on one case", ours, "problemtools", theirs)

    def scale(self) -> Iterator[Row]:
        """One round, with the cache on and empty."""
        loads = [Workload(self._folder / f"scale-{n}", ".py", n, 50) for n in (400, 4000)]
        small, large = race([work.graded(*self._sandbox) for work in loads], 1)
        yield Row(f"200,000 runs, in {large.megabytes:.0f} MB", large, "20,000", small)

    def data(self) -> Iterator[Row]:
        """One round. The peak memory is what matters here."""
        work = BigData(self._folder / "data")
        fresh = run(work.graded(*self._sandbox, cached=False))
        cached, shown = run(work.graded(*self._sandbox, cached=True)), run(work.shown())
        against = f"uncached, in {fresh.megabytes:.0f} MB"
        yield Row(f"300 MB of inputs, cached, in {cached.megabytes:.0f} MB", cached, against, fresh)
        yield Row(f"`grade show` on them, in {shown.megabytes:.0f} MB", shown, against, fresh)

    def packages(self, given: Path) -> Iterator[Row]:
        work = Packages(given, self._folder / "packages")
        first = run(work.verified(*self._sandbox))  # it also fills the cache
        rerun = run(work.verified(*self._sandbox))
        fresh = work.verified("--no-cache", "--derive-limits", *self._sandbox)
        ours, peer = race([fresh, self._peer.verifying(work.copies)], self._rounds)
        yield Row(f"`grade verify` on {len(work.copies)} packages", ours, "problemtools", peer)
        yield Row("The same, the first time on a machine", first, "problemtools", peer)
        yield Row("The same again, unchanged", rerun, "problemtools", peer)

    def sample(self, release: Path) -> Iterator[Row]:
        """Each grades its own copy of the sample contest, and must have every runtime for it."""

        def is_whole(said: str) -> bool:
            return "Standings" in said and "unavailable" not in said

        words = ("events/", "--no-cache", *self._sandbox)
        contenders = [
            Contender([GRADE, *words], is_whole, cwd=Path(__file__).parent.parent),
            Contender([release.resolve() / ".venv/bin/grade", *words], is_whole, cwd=release),
        ]
        race(contenders, 1)  # what a first run sets up is not charged
        ours, theirs = race(contenders, self._rounds)
        yield Row("The sample contest, uncached", ours, release.name, theirs)

    def _against_bare(
        self, name: str, end: str, entries: int, argv: list[str], env: dict[str, str]
    ) -> Row:
        work = Workload(self._folder / name, end, entries, 50)
        contenders = [work.graded("--no-cache", *self._sandbox), work.bare(argv, env)]
        ours, bare = race(contenders, self._rounds)
        return Row(f"{entries} {name} entries × 50 games", ours, "xargs", bare)

    def _compiled(
        self, name: str, end: str, entries: int, commands: tuple[str, str]
    ) -> Iterator[Row]:
        """What builds share is kept from run to run, so its first making has a row of its own."""
        folder = self._folder / name
        work = Workload(folder, end, entries, 30)
        shared = {"XDG_CACHE_HOME": str(folder / "shared")}
        first = run(replace(work.graded(*self._sandbox), env=shared))
        fresh = replace(work.graded("--no-cache", *self._sandbox), env=shared)
        ours, bare = race([fresh, work.built_bare(*commands)], self._rounds)
        yield Row(f"{entries} {name} entries × 30 games", ours, "xargs", bare)
        yield Row("The same, the first time on a machine", first, "xargs", bare)
        one_more = Workload(folder, end, entries, 31).graded(*self._sandbox, executed=entries)
        yield Row("One new game for them", run(replace(one_more, env=shared)), "xargs", bare)

    @cached_property
    def _python(self) -> str:
        """With no packages, whose .pth files would slow each of the others' starts."""
        venv.create(self._folder / "empty", symlinks=True)
        return str(self._folder / "empty/bin/python")

    @cached_property
    def _peer(self) -> Problemtools:
        return Problemtools(self._folder / "problemtools", self._python)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(_NAMES))
@click.option("--rounds", default=3, show_default=True, help="Runs of each; the median counts.")
@click.option("--sandbox", default="auto", type=click.Choice(["auto", "bubblewrap", "landlock"]))
@click.option(
    "--packages",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of problem packages to verify. With no names, only that is timed.",
)
@click.option(
    "--release",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A checkout of another release, after `make run`, to time the sample contest against.",
)
def main(
    names: tuple[str, ...], rounds: int, sandbox: str, packages: Path | None, release: Path | None
) -> None:
    """Time `grade` against bare scripts and problemtools. By default, run every benchmark."""
    # pip compiles what it installs, so the peer has its bytecode too.
    compileall.compile_dir(Path(grader.__file__).parent, quiet=2)
    rows: list[Row] = []
    try:
        with tempfile.TemporaryDirectory() as folder:
            benchmarks = Benchmarks(Path(folder), rounds, sandbox)
            if packages:
                rows += benchmarks.packages(packages)
            if release:
                rows += benchmarks.sample(release)
            for name in names or (() if packages or release else _NAMES):
                click.echo(f"Timing {name}...", err=True)
                rows += getattr(benchmarks, name)()
    finally:  # one contender that goes wrong should not cost the rows that are finished
        headers = ("Work", "grade", "Against", "Ratio")
        cells = [row.cells() for row in rows]
        click.echo(tabulate(cells, headers, "github", disable_numparse=True))


main()
