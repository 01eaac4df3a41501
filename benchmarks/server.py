"""Puts `grade serve` under the load of a contest's last minute, on loopback."""

import csv
import gzip
import http.client
import io
import json
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import click
from tabulate import tabulate
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from benchmarks.timing import Contender, run
from benchmarks.workload import GRADE, Workload
from grader.model.stamps import stamped

_CONTESTANTS, _HISTORY, _NEW, _EVENTS, _GAMES = 300, 1500, 50, 10, 20
_POLL_SECONDS, _MINUTE, _IDLE_SAMPLES = 5, 60, 200
_BOARDS = {"`/api/standings`": ("/api/standings", {}), "the live page": ("/", {"X-Refresh": "1"})}


class Round:
    """A contest near its end, in which two attempts in three are wrong, and no two are alike."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._rng, self._sent = folder, Random(0), 0
        self._source = Workload(folder, ".py", 1, _GAMES).sources[0]
        self.names = [f"team-{number}" for number in range(_CONTESTANTS)]
        self.events = ["bowling", *(f"bowling-{number}" for number in range(1, _EVENTS))]
        for event in self.events[1:]:
            (folder / f"events/{event}").symlink_to("bowling")
            (folder / f"expected/{event}.yaml").symlink_to("bowling.yaml")
        (folder / "submissions/entry-0/bowling.py").rename(folder / "bowling.py")
        (folder / "submissions/entry-0").rmdir()
        start = datetime.now(UTC) - timedelta(hours=5)
        (folder / "contest.yaml").write_text(f"start: {start:%F %R} UTC\nranking: icpc\n")
        for number in range(_HISTORY):
            event, source = self.attempt()
            name = stamped(event, start + timedelta(seconds=11 * number))
            (home := folder / "submissions" / self.names[number % _CONTESTANTS]).mkdir(
                exist_ok=True
            )
            (home / f"{name}.py").write_text(source)

    def attempt(self) -> tuple[str, str]:
        self._sent += 1
        slip = "print(1000)\n" if self._sent % 3 else ""
        return self._rng.choice(self.events), f"{self._source}{slip}# attempt {self._sent}\n"

    def grade(self, *words: str) -> str:
        return subprocess.check_output([GRADE, *words], cwd=self.folder, text=True)


class Caller:
    """One contestant, on a connection that stays open, as a browser's does."""

    def __init__(self, port: int, code: str) -> None:
        self._connect = partial(http.client.HTTPConnection, "127.0.0.1", port, timeout=60)
        self._connection, self._code = self._connect(), {"Authorization": f"Bearer {code}"}

    def timed(self, path: str, headers: Mapping[str, str]) -> float:
        began = time.perf_counter()
        self._connection.request(
            "GET", path, headers={**self._code, **headers, "Accept-Encoding": "gzip"}
        )
        response = self._connection.getresponse()
        data, seconds = response.read(), time.perf_counter() - began
        if response.status != 200 or b"team-299" not in gzip.decompress(data):
            raise SystemExit(f"{path} went wrong: {response.status}")
        return seconds

    def enter(self, event: str, source: str, pause: float) -> float:
        """The seconds until the verdict."""
        began = time.perf_counter()
        file = FileStorage(io.BytesIO(source.encode()), "mine.py")
        boundary, body = encode_multipart({"event": event, "file": file})
        form = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        identity = self.ask("/api/attempts", body, form)["id"]
        while (answer := self.ask(f"/api/attempts/{identity}"))["state"] != "done":
            time.sleep(pause)
        if answer["verdict"] != ("wrong-answer" if "print(1000)" in source else "accepted"):
            raise SystemExit(f"an attempt went wrong: {answer}")
        return time.perf_counter() - began

    def ask(self, path: str, body: bytes | None = None, more: Mapping[str, str] = {}) -> Any:
        with closing(self._connect()) as connection:
            connection.request("POST" if body else "GET", path, body, {**self._code, **more})
            response = connection.getresponse()
            if response.status not in (200, 201):
                raise SystemExit(f"{path} went wrong: {response.status}")
            return json.load(response)


@contextmanager
def _serving(folder: Path) -> Iterator[tuple[int, int]]:
    """The server's port and process id."""
    argv = [GRADE, "serve", "--port", "0"]
    with subprocess.Popen(argv, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield int(server.stdout.readline().rpartition(":")[2].strip("/\n")), server.pid
        finally:
            server.terminate()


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
    while probe.ask("/api/standings")["standings"] != wanted:
        time.sleep(0.5)
    check = Contender([GRADE, "check", "bowling.py"], lambda s: "accepted" in s, cwd=contest.folder)
    source, laps = (contest.folder / "bowling.py").read_text(), []
    for lap in range(9):
        laps.append((probe.enter("bowling", f"{source}# {lap}\n", 0.02), run(check).seconds))
    served, checked = map(statistics.median, zip(*laps, strict=True))
    yield _row("A verdict from the idle server", served, "`grade check`", checked)
    for name, (path, headers) in _BOARDS.items():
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
        contest = Round(Path(folder))
        codes = [code for _, code in csv.reader(contest.grade("invite", *contest.names).split())][
            1:
        ]
        click.echo("Judging the history...", err=True)
        contest.grade("events/")
        with _serving(contest.folder) as (port, process):
            rows = list(_measured(contest, port, codes))
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    assert peak
    click.echo(
        tabulate(rows, ("Work", "grade", "Against", "Ratio"), "github", disable_numparse=True)
    )
    click.echo(
        f"\nNo request failed. The server's peak memory was {int(peak[1]) * 1024 / 1e6:.0f} MB."
    )


if __name__ == "__main__":
    main()
