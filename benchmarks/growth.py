"""How `grade serve` fares as a round grows tenfold, to 15,000 attempts by 1,000 teams."""

import json
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import click
from tabulate import tabulate

from benchmarks.live_round import Caller, Round, peak_memory, serving
from benchmarks.workload import GRADE

_SMALL, _LARGE, _PER_TEAM = 1500, 15_000, 15
_LAPS, _RESTARTS = 15, 3
_BOARDS = {"`/api/standings`": "/api/standings", "the board's page": "/"}


class Graded:
    """A round whose history is judged, with no more than so many different `programs`."""

    def __init__(self, folder: Path, attempts: int, programs: int, grade: str = GRADE) -> None:
        click.echo(f"Judging {attempts:,} attempts...", err=True)
        self.round = contest = Round(folder, attempts // _PER_TEAM, grade)
        contest.add_history(new := min(attempts, programs))
        contest.grade("events/")
        contest.add_history(attempts - new, repeating=True)
        self.codes = contest.invite()
        self.standings: Any = json.loads(contest.grade("events/", "--format", "json"))["standings"]

    def restart(self, *, crash: bool) -> tuple[float, bool]:
        """The seconds from the command to the right board, and whether that was the first."""
        began, boards = time.perf_counter(), 1
        with serving(self.round, crash=crash) as (port, _):
            while Caller(port, self.codes[0]).ask("/api/standings")["standings"] != self.standings:
                boards += 1
                time.sleep(1)  # so that asking does not slow it down
            return time.perf_counter() - began, boards == 1


def _attempts(small: Graded, large: Graded) -> tuple[dict[str, list[float]], float]:
    """By board, the median seconds for an attempt and that board in each round. Then the memory."""
    with serving(small.round) as (one, _), serving(large.round) as (other, process):
        medians = {}
        for place, (name, path) in enumerate(_BOARDS.items()):
            teams = range(place * _LAPS, (place + 1) * _LAPS)
            laps = [(_attempt(small, one, t, path), _attempt(large, other, t, path)) for t in teams]
            medians[name] = [statistics.median(each) for each in zip(*laps, strict=True)]
        return medians, peak_memory(process)


def _attempt(graded: Graded, port: int, team: int, path: str) -> float:
    caller = Caller(port, graded.codes[team])
    caller.sign_in()
    return caller.enter(*graded.round.attempt(), pause=0.01) + caller.timed(path, {})


def _row(work: str, ours: float, against: str, theirs: float) -> tuple[str, ...]:
    return work, f"{ours:.2f} s", f"{against}, {theirs:.2f} s", f"{ours / theirs:.2f}"


@click.command()
@click.option(
    "--release",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A checkout of another release, after `make run`, to time a restart against.",
)
@click.option(
    "--programs",
    default=_SMALL,
    show_default=True,
    help="How many attempts are different programs. Each takes a twentieth of a second to judge.",
)
def main(release: Path | None, programs: int) -> None:
    """Time a restart, and a new attempt with its sender's board."""
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        small = Graded(Path(scratch, "small"), _SMALL, programs)
        large = Graded(Path(scratch, "large"), _LARGE, programs)
        # Each start is after a stop of the other kind.
        starts = [large.restart(crash=bool(lap % 2)) for lap in range(2 * _RESTARTS + 1)][1:]
        if not all(is_first for _, is_first in starts):
            raise SystemExit("the first board after a restart was wrong")
        stopped, killed = (statistics.median(s for s, _ in starts[odd::2]) for odd in (0, 1))
        if release:
            command = str(release.resolve() / ".venv/bin/grade")
            earlier = Graded(Path(scratch, "earlier"), _LARGE, programs, command)
            theirs = statistics.median(earlier.restart(crash=False)[0] for _ in range(_RESTARTS))
            rows.append(_row("The right board after a restart", stopped, release.name, theirs))
            rows.append(_row("The same after `kill -9`", killed, release.name, theirs))
        else:
            rows.append(_row("The right board after `kill -9`", killed, "a restart", stopped))
        medians, peak = _attempts(small, large)
    for name, (few, many) in medians.items():
        rows.append(_row(f"A new attempt, and then {name}", many, f"at {_SMALL:,}", few))
    headers = "Work", f"At {_LARGE:,} attempts", "Against", "Ratio"
    click.echo(tabulate(rows, headers, "github", disable_numparse=True))
    click.echo(f"\nThe larger server's peak memory was {peak:.0f} MB.")


if __name__ == "__main__":
    main()
