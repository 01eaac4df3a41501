"""Tells contestants what runs their programs: each language's version, and its commands."""

from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock
from typing import NamedTuple

from grader.grading import short_commands, version
from grader.plugins.server.live.snapshot import Snapshot


class Toolchain(NamedTuple):
    name: str
    extensions: tuple[str, ...]  # the usual one first
    version: str | None  # None while it is being asked, and empty on a cluster
    commands: dict[str, str]
    seconds: float  # that a case may take


class Toolchains:
    """Some runtimes take seconds to tell their version, so no page waits for that."""

    def __init__(self) -> None:
        self._askers, self._lock = ThreadPoolExecutor(2), Lock()
        self._versions: dict[tuple[str, str], Future[str]] = {}

    def of(self, snapshot: Snapshot, event: str) -> list[Toolchain]:
        names = snapshot.languages(event)
        if "python" in names:  # a package's may be PyPy, which no contestant should have to guess
            self._version(snapshot, event, "python").result()
        return [self._toolchain(snapshot, event, *each) for each in names.items()]

    def close(self) -> None:
        self._askers.shutdown(cancel_futures=True)

    def _toolchain(self, snapshot: Snapshot, event: str, name: str, usual: str) -> Toolchain:
        judge, rules = snapshot.judge, snapshot.contest.events[event].rules
        language, runtime = snapshot.runner_of(event, name)
        own = (key for key, each in judge.plugins.extensions.items() if each.name == name)
        asked = self._version(snapshot, event, name)
        return Toolchain(
            name,
            tuple(dict.fromkeys([usual, *own])),
            ("" if asked.exception() else asked.result()) if asked.done() else None,
            short_commands(language, runtime, rules),
            language.limits(rules.limits).time,
        )

    def _version(self, snapshot: Snapshot, event: str, name: str) -> Future[str]:
        language, runtime = snapshot.runner_of(event, name)
        key = name, runtime.program if runtime else ""
        kind = "PyPy " if "pypy" in language.program else ""
        with self._lock:
            if key not in self._versions:
                self._versions[key] = self._askers.submit(
                    lambda: kind + version(language, runtime) if runtime else ""
                )
            return self._versions[key]
