"""One good reading of the contest's files, with a judge for it. Each edit brings a new one."""

import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from functools import cached_property
from pathlib import Path
from threading import Lock, Thread

from markupsafe import Markup
from msgspec.structs import replace

from grader.commands import Plugins
from grader.errors import GradeError, Stopped
from grader.grading import (
    Language,
    Options,
    Owner,
    Runtime,
    Suite,
    Unsettled,
    acting_for,
    open_judge,
    public_part,
)
from grader.model import Attempt, Contest, Event, Result, Schedule, signature_of
from grader.plugins.authoring.pack_file import write_pack
from grader.plugins.authoring.packing import events_to_pack, for_pack
from grader.plugins.server.live.copies import Reading
from grader.plugins.site.markup import statement


class Snapshot:
    """A contest that is ready to judge, with any derived time limits filled in.

    `derived` has the events whose limits it derived itself.
    Making one raises GradeError if the files are broken.
    """

    def __init__(
        self, reading: Reading, plugins: Plugins, options: Options, notify: Callable[[str], None]
    ) -> None:
        with ExitStack() as stack:
            contest = stack.enter_context(closing(reading)).contest
            self._scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="grade-")))
            stack.enter_context(reading.named_as_originals())
            self.judge = stack.enter_context(open_judge(contest, plugins, options, notify))
            self.suites = self.judge.suites()
            self.public_suites = {
                name: self.judge.suite_for(public_part(suite.event), seed=None)
                for name, suite in self.suites.items()
            }
            self._stack = stack.pop_all()
        self.contest = self.judge.report([], []).contest
        self.unsettled = _as_opened(reading.unsettled, self.contest)
        assert self.judge.recorder
        self.recorder = self.judge.recorder
        self.derived = [
            event
            for name, event in self.contest.events.items()
            if event.timing.derivation != contest.events[name].timing.derivation
        ]
        self._packs: dict[tuple[tuple[str, ...], Schedule], Future[Path]] = {}
        self._packed: dict[str, Event] = {}
        self._statements: dict[tuple[str, str], tuple[str, Markup]] = {}
        self._lock = Lock()

    @cached_property
    def public_digests(self) -> dict[str, str]:
        """Each changes with what an event's page shows to contestants, and with nothing secret."""
        digests = {}
        for name, event in self.contest.events.items():
            cases = [case.digest for case in self.public_suites[name].cases]
            shown = event.label, event.title, event.statements, event.deadline, event.rules.limits
            digests[name] = signature_of(repr((shown, cases)))
        return digests

    def revise(self, contest: Contest, unsettled: Unsettled) -> None:
        """After a decision of the jury's, which changes nothing about how an event is judged."""
        self.contest, self.unsettled = contest, unsettled
        vars(self).pop("public_digests", None)

    def languages(self, event: str) -> dict[str, str]:
        """Those that the event takes and that can run here, each with its usual extension."""
        admission = self.contest.events[event].admission
        found: dict[str, str] = {}
        for extension, language in self.judge.plugins.extensions.items():
            if not admission.refusal(language.name) and self.can_run(event, language.name):
                found.setdefault(language.name, extension)
        return dict(sorted(found.items()))

    def can_run(self, event: str, language: str) -> bool:
        """On a cluster, only a worker that is asked to can tell."""
        runs_as = self.contest.events[event].admission.runs_as.get(language, language)
        return not (self.judge.host and self.judge.host.obstacle(runs_as))

    def runner_of(self, event: str, language: str) -> tuple[Language, Runtime | None]:
        """The language that runs such programs, as PyPy may for Python, and its runtime here."""
        name = self.contest.events[event].admission.runs_as.get(language, language)
        if host := self.judge.host:
            return host.languages[name], host.runtime(name)
        return self.judge.plugins.languages[language], None

    def statement(self, event: str, language: str) -> tuple[str, Markup]:
        """Its heading and its HTML, which are kept, since everyone asks for them at the start."""
        if (key := (event, language)) not in self._statements:
            self._statements[key] = statement(
                self.contest.events[event].statements.get(language, "")
            )
        return self._statements[key]

    def references(self, events: Iterable[str]) -> list[Result]:
        return self.judge.results(
            Attempt(None, name, each)
            for name in events
            for each in self.contest.events[name].references
        )

    def pack(self, events: Iterable[str]) -> Future[Path]:
        """The Competitors' Pack of these events, which is made when it is first wanted."""
        with self._lock:
            contest, names = self.contest, tuple(events)
            if (key := (names, contest.schedule)) not in self._packs:
                path = self._scratch / str(len(self._packs)) / "pack.zip"
                self._packs[key] = pack = Future[Path]()
                # A daemon, since it could wait for ever on a judge that has been closed.
                Thread(
                    target=self._make_pack, args=[contest, names, path, pack], daemon=True
                ).start()
            return self._packs[key]

    def prepare_pack(self, now: datetime) -> None:
        """Everyone will want it at the start."""
        contest = self.contest
        if contest.publish_pack and contest.schedule.is_early(now):
            self.pack(events_to_pack(contest, now))

    def judges_alike(self, earlier: Snapshot, event: str) -> bool:
        """Whether what an attempt got in the earlier snapshot is what it would get in this one."""
        if event in earlier.suites and earlier.contest.languages == self.contest.languages:
            with suppress(OSError):  # a file that there was no room to copy has changed since
                return _deciding_part(earlier.suites[event]) == _deciding_part(self.suites[event])
        return False

    def close(self) -> None:
        self._stack.close()

    def _make_pack(
        self, contest: Contest, names: Sequence[str], path: Path, pack: Future[Path]
    ) -> None:
        try:
            with acting_for(Owner()):
                self._write_pack(contest, names, path)
            pack.set_result(path)
        except (Exception, Stopped) as error:
            pack.set_exception(GradeError(str(error) or repr(error)))

    def _write_pack(self, contest: Contest, names: Sequence[str], path: Path) -> None:
        for name in names:
            if name not in self._packed:
                self._packed[name] = for_pack(self.judge, contest.events[name])
        events = [replace(self._packed[n], deadline=contest.events[n].deadline) for n in names]
        path.parent.mkdir()
        with path.open("wb") as file:
            write_pack(file, contest, events, self.judge.plugins)


def _as_opened(read: Unsettled, opened: Contest) -> Unsettled:
    """With the seed and the time limits that opening it has filled in."""
    events = {
        name: replace(event, deadline=read.contest.events[name].deadline)
        for name, event in opened.events.items()
    }
    return replace(read, contest=replace(read.contest, events=events, seed=opened.seed))


def _deciding_part(suite: Suite) -> Suite:
    """The suite without the parts that could change no result."""
    code = suite.rules.plugin  # each snapshot has its own copy
    rules = replace(suite.rules, plugin=code and replace(code, file=Path()))
    event = replace(
        suite.event,
        rules=rules,
        title="",
        label="",
        practice=False,  # these three are for each attempt to tell
        start=None,
        deadline=None,
        admission=replace(suite.event.admission, allowed=None),
        statements={},
        attachments={},
        lines={},
        findings=(),
    )
    return replace(suite, event=event, rules=rules)
