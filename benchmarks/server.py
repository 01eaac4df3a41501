"""Puts `grade serve` under the load of a contest's last minute, on loopback."""

import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import click
from tabulate import tabulate

from benchmarks.live_round import Caller, Round, peak_memory, serving
from benchmarks.timing import Contender, run
from benchmarks.workload import GRADE

_CONTESTANTS, _HISTORY, _NEW = 300, 1500, 50
_POLL_SECONDS, _MINUTE, _IDLE_SAMPLES = 5, 60, 200
_POLLED = {"`/api/standings`": ("/api/standings", {}), "the live page": ("/", {"X-Refresh": "1"})}


def _on_time(plans: Sequence[Sequence[tuple[float, Callable[[], float]]]]) -> list[list[float]]:
    """Carry out each plan in a thread of its own, each step at its second from now."""
    began = time.monotonic() + 1

    def follow(plan: Sequence[tuple[float, Callable[[], float]]]) -> list[float]:
        seconds = []
        for due, step in plan:
            time.sleep(max(began + due - time.monotonic(), 0))
            seconds.append(step())
        return seconds

    with ThreadPoolExecutor(len(plans)) as threads:
        return list(threads.map(follow, plans))


def _last_minute(
    contest: Round, callers: Sequence[Caller], path: str, headers: Mapping[str, str]
) -> tuple[list[float], list[float]]:
    """The seconds of each poll, and those until each verdict."""
    rng, plans = Random(1), []
    for caller in callers:
        phase, poll = rng.uniform(0, _POLL_SECONDS), partial(caller.timed, path, headers)
        plans.append([(phase + due, poll) for due in range(0, _MINUTE, _POLL_SECONDS)])
    for caller in rng.sample(callers, _NEW):
        plans.append([(rng.uniform(0, _MINUTE), partial(caller.enter, *contest.attempt(), 0.2))])
    times = _on_time(plans)
    return [s for each in times[: len(callers)] for s in each], [
        s for (s,) in times[len(callers) :]
    ]


def _row(work: str, ours: float, against: str, theirs: float) -> tuple[str, ...]:
    return (
        work,
        f"{1000 * ours:.1f} ms",
        f"{against}, {1000 * theirs:.1f} ms",
        f"{ours / theirs:.2f}",
    )


def _p95(seconds: Sequence[float]) -> float:
    return statistics.quantiles(seconds, n=20)[-1]


def _measured(contest: Round, port: int, codes: Sequence[str]) -> Iterator[tuple[str, ...]]:
    probe = Caller(port, codes[0])
    wanted = json.loads(contest.grade("events/", "--format", "json"))["standings"]
    if probe.ask("/api/standings")["standings"] != wanted:
        raise SystemExit("the server's first standings are not those of the folder")
    check = Contender([GRADE, "check", "bowling.py"], lambda s: "accepted" in s, cwd=contest.folder)
    source, laps = (contest.folder / "bowling.py").read_text(), []
    for lap in range(9):
        laps.append((probe.enter("bowling", f"{source}# {lap}\n", 0.02), run(check).seconds))
    served, checked = map(statistics.median, zip(*laps, strict=True))
    yield _row("A verdict from the idle server", served, "`grade check`", checked)
    for name, (path, headers) in _POLLED.items():
        callers = [Caller(port, code) for code in codes]
        poll, spacing = partial(callers[0].timed, path, headers), _POLL_SECONDS / _CONTESTANTS
        (idle,) = _on_time([[(place * spacing, poll) for place in range(_IDLE_SAMPLES)]])
        polls, verdicts = _last_minute(contest, callers, path, headers)
        yield _row(f"Polling {name}, 95th percentile", _p95(polls), "idle", _p95(idle))
        yield _row("The same, median", statistics.median(polls), "idle", statistics.median(idle))
        yield _row("A verdict meanwhile, median", statistics.median(verdicts), "idle", served)
    final = json.loads(contest.grade("events/", "--format", "json"))["standings"]
    if probe.ask("/api/standings")["standings"] != final:
        raise SystemExit("the server's standings are not those of the folder")


@click.command()
def main() -> None:
    """Time the server with 300 contestants, 1,500 attempts, and 50 more in a minute."""
    with tempfile.TemporaryDirectory() as folder:
        contest = Round(Path(folder), _CONTESTANTS)
        contest.add_history(_HISTORY)
        codes = contest.invite()
        click.echo("Judging the history...", err=True)
        contest.grade("events/")
        with serving(contest) as (port, process):
            rows = list(_measured(contest, port, codes))
            peak = peak_memory(process)
    click.echo(
        tabulate(rows, ("Work", "grade", "Against", "Ratio"), "github", disable_numparse=True)
    )
    click.echo(f"\nNo request failed. The server's peak memory was {peak:.0f} MB.")


if __name__ == "__main__":
    main()
