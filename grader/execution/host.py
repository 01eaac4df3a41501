"""What a machine needs to run jobs. Its threads share one host."""

from collections.abc import Mapping
from pathlib import Path
from threading import Event
from typing import NamedTuple

from grader.files.reading import find, listing
from grader.languages.base import Runtime
from grader.model import Contest
from grader.plugins import EventPlugin, Plugins
from grader.sandbox.base import Sandbox


class Startup(NamedTuple):
    """What a program that does nothing costs in some language: CPU seconds and MiB."""

    seconds: float
    memory: float


class Host:
    def __init__(
        self, plugins: Plugins, events: Mapping[str, EventPlugin], sandbox: Sandbox, cold: bool
    ) -> None:
        self.plugins, self.events, self.sandbox, self.cold = plugins, events, sandbox, cold
        self.stop = Event()
        self.startups: dict[str, Startup] = {}
        self._runtimes: dict[str, Runtime | None] = {}

    def runtime(self, language: str) -> Runtime | None:
        if language not in self._runtimes:
            self._runtimes[language] = self.plugins.languages[language]._locate()
        return self._runtimes[language]

    def stamp(self, language: str) -> str:
        runtime = self.runtime(language)
        return runtime.stamp() if runtime else ""


def event_plugins(contest: Contest) -> dict[str, EventPlugin]:
    return {name: EventPlugin(find(e.folder, "plugin.py")) for name, e in contest.events.items()}


def secrets(contest: Contest) -> tuple[str, ...]:
    """The folders that entries must not read. Any part of a contest may be a link elsewhere."""
    folders: list[Path] = [contest.root, *listing(contest.root), contest.root / ".grade"]
    for event in contest.events.values():
        folders += [event.folder, event.fixtures, event.fixtures.parent]
    return tuple(str(folder) for folder in dict.fromkeys(folders))
