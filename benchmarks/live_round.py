"""An ICPC round that is served on loopback, and its contestants."""

import csv
import gzip
import http.client
import io
import json
import re
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlencode

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from benchmarks.workload import GRADE, Workload
from grader.model.stamps import stamped

_EVENTS, _GAMES = 10, 20


class Round:
    """A contest near its end, in which two attempts in three are wrong."""

    def __init__(self, folder: Path, teams: int, grade: str = GRADE) -> None:
        self.folder, self.command, self._rng = folder, grade, Random(0)
        self._source = Workload(folder, ".py", 1, _GAMES).sources[0]
        self._made: list[tuple[str, str]] = []
        self._stored = 0
        self.names = [f"team-{number}" for number in range(teams)]
        self.events = ["bowling", *(f"bowling-{number}" for number in range(1, _EVENTS))]
        for event in self.events[1:]:
            (folder / f"events/{event}").symlink_to("bowling")
            (folder / f"expected/{event}.yaml").symlink_to("bowling.yaml")
        (folder / "submissions/entry-0/bowling.py").rename(folder / "bowling.py")
        (folder / "submissions/entry-0").rmdir()
        self._start = datetime.now(UTC) - timedelta(hours=5)
        (folder / "contest.yaml").write_text(f"start: {self._start:%F %R} UTC\nranking: icpc\n")

    def add_history(self, count: int, *, repeating: bool = False) -> None:
        """Each is a new program, unless they are `repeating` those that came before."""
        for number in range(self._stored, self._stored + count):
            event, source = self._rng.choice(self._made) if repeating else self.attempt()
            name = stamped(event, self._start + timedelta(seconds=number))
            home = self.folder / "submissions" / self.names[number % len(self.names)]
            home.mkdir(exist_ok=True)
            (home / f"{name}.py").write_text(source)
        self._stored += count

    def attempt(self) -> tuple[str, str]:
        number = len(self._made) + 1
        slip = "print(1000)\n" if number % 3 else ""
        source = f"{self._source}{slip}# attempt {number}\n"
        self._made.append((self._rng.choice(self.events), source))
        return self._made[-1]

    def invite(self) -> list[str]:
        rows = csv.DictReader(io.StringIO(self.grade("invite", *self.names)))
        return [row["code"] for row in rows]

    def grade(self, *words: str) -> str:
        return subprocess.check_output([self.command, *words], cwd=self.folder, text=True)


class Caller:
    """One contestant, on a connection that stays open, as a browser's does."""

    def __init__(self, port: int, code: str) -> None:
        self._connect = partial(http.client.HTTPConnection, "127.0.0.1", port, timeout=600)
        self._connection, self._code = self._connect(), code
        self._headers = {"Authorization": f"Bearer {code}"}

    def sign_in(self) -> None:
        token = re.search(rb'name="token" value="(\w+)"', self._page("GET", "/sign-in", None))
        assert token
        self._page("POST", "/sign-in", urlencode({"token": token[1], "code": self._code}))

    def timed(self, path: str, headers: Mapping[str, str]) -> float:
        began = time.perf_counter()
        headers = {**self._headers, **headers, "Accept-Encoding": "gzip"}
        self._connection.request("GET", path, headers=headers)
        response = self._connection.getresponse()
        data, seconds = response.read(), time.perf_counter() - began
        if response.getheader("Content-Encoding"):
            data = gzip.decompress(data)
        if response.status != 200 or b"team-99" not in data:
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
            connection.request("POST" if body else "GET", path, body, {**self._headers, **more})
            response = connection.getresponse()
            if response.status not in (200, 201):
                raise SystemExit(f"{path} went wrong: {response.status}")
            return json.load(response)

    def _page(self, method: str, path: str, form: str | None) -> bytes:
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        self._connection.request(method, path, form, self._headers | kind)
        response = self._connection.getresponse()
        self._headers["Cookie"] = response.getheader("Set-Cookie", "").partition(";")[0]
        return response.read()


@contextmanager
def serving(contest: Round, *, crash: bool = False) -> Iterator[tuple[int, int]]:
    """The server's port and process id."""
    argv = [contest.command, "serve", "--port", "0"]
    with subprocess.Popen(argv, cwd=contest.folder, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield int(server.stdout.readline().rpartition(":")[2].strip("/\n")), server.pid
        finally:
            (server.kill if crash else server.terminate)()


def peak_memory(process: int) -> float:
    """In MB."""
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    assert peak
    return int(peak[1]) * 1024 / 1e6
