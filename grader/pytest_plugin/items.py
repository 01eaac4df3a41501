"""A program as a pytest file or folder, and each of its cases as a test."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import click
import pytest
from msgspec.structs import replace

from grader.core.contest.reading import read_contest
from grader.core.feedback.checking import result_with_evidence
from grader.core.feedback.explaining import Reader, feedback_on
from grader.core.feedback.feedback import Feedback
from grader.core.judging.opening import Options, open_judge
from grader.core.loading import Plugins
from grader.core.reports.entry.exhibits import exhibit_lines, exhibit_of
from grader.core.reports.terminal.columns import page_width
from grader.core.reports.wording import known_mistake, spoken
from grader.errors import GradeError
from grader.files.reading import label
from grader.model import Attempt, Verdict

_CONTESTS = pytest.StashKey[dict[Path, "OpenContest"]]()


class OpenContest:
    """A contest with its judge, for as long as the pytest run lasts."""

    def __init__(self, root: Path, config: pytest.Config) -> None:
        plugins, stack = Plugins(), ExitStack()
        contest = read_contest(root, plugins)
        config.add_cleanup(stack.close)
        self.judge = stack.enter_context(open_judge(contest, plugins, Options(), warnings.warn))
        self.skipped = {each.file: each.reason for each in contest.skipped}
        # An entry is tested on its cases even if it came late.
        self.attempts = {
            each.program.file: replace(each, received=None, time_problem="")
            for each in contest.attempts
        }
        for event in contest.events.values():
            self.attempts |= {
                each.file: Attempt(None, event.name, each) for each in event.references
            }


def _opened(root: Path, config: pytest.Config) -> OpenContest:
    contests = config.stash.setdefault(_CONTESTS, {})
    if root not in contests:
        contests[root] = OpenContest(root, config)
    return contests[root]


def program_folder(path: Path, root: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """None for a folder of the author's that is no reference, which pytest then treats as usual."""
    file = label(path, root)
    with suppress(GradeError):  # collecting it reports that
        if file.lower().startswith("events/") and file not in _opened(root, parent.config).attempts:
            return None
    return ProgramFolder.from_parent(parent, path=path, root=root)


class ProgramCases(pytest.Collector):
    def __init__(self, *, root: Path, **settings: Any) -> None:
        super().__init__(**settings)
        self._root = root

    def collect(self) -> Iterator[pytest.Item]:
        file = label(self.path, self._root)
        try:
            self._contest = _opened(self._root, self.config)
            if file in self._contest.skipped:
                pytest.skip(self._contest.skipped[file], allow_module_level=True)
            if file not in self._contest.attempts:
                return
            self._attempt = self._contest.attempts[file]
            self.suite = self._contest.judge.suite(self._attempt.event)
        except GradeError as error:
            raise self.CollectError(str(error)) from None
        language = self._attempt.program.language
        for case in self.suite.cases:
            item = CaseItem.from_parent(self, name=case.name)
            item.extra_keyword_matches.update(filter(None, (case.group, language)))
            yield item

    @cached_property
    def chosen(self) -> dict[str, int]:
        """The place in the result of each selected case, by its name."""
        names = {item.name for item in self.session.items if item.parent is self}
        in_order = (case.name for case in self.suite.cases if case.name in names)
        return {name: place for place, name in enumerate(in_order)}

    @cached_property
    def feedback(self) -> Feedback:
        """The selected cases all run at once, in one sandbox."""
        cases = tuple(case for case in self.suite.cases if case.name in self.chosen)
        judge, suite, attempt = self._contest.judge, replace(self.suite, cases=cases), self._attempt
        reader = Reader.LOCAL_CONTESTANT if attempt.contestant else Reader.JURY
        return feedback_on(
            judge, suite, attempt, result_with_evidence(judge, suite, attempt), reader
        )


class ProgramFile(ProgramCases, pytest.File):
    """A source file or a zip."""


class ProgramFolder(ProgramCases, pytest.Directory):
    """Its files are never collected, so none is imported."""


class PackagePart(pytest.File):
    """A folder of a problem package, of which only the way to each reference is collected.

    It is no `Directory`, since pytest would import the conftest.py in one.
    """

    def __init__(self, *, root: Path, **settings: Any) -> None:
        super().__init__(**settings)
        self._root = root

    def collect(self) -> Iterator[pytest.Collector]:
        try:
            files = [self._root / file for file in _opened(self._root, self.config).attempts]
        except GradeError as error:
            raise self.CollectError(str(error)) from None
        within = [file.relative_to(self.path) for file in files if file.is_relative_to(self.path)]
        for name in sorted({file.parts[0] for file in within}):
            kind = ProgramFile if self.path / name in files else PackagePart
            yield kind.from_parent(self, path=self.path / name, root=self._root)


class CaseItem(pytest.Item):
    def runtest(self) -> None:
        assert isinstance(self.parent, ProgramCases)
        feedback, place = self.parent.feedback, self.parent.chosen[self.name]
        case, outcome = feedback.cases[place], feedback.outcomes[place]
        if outcome.verdict is Verdict.ACCEPTED:
            return
        if outcome.verdict in (Verdict.UNAVAILABLE, Verdict.NOT_RUN):
            pytest.skip(outcome.message or spoken(outcome.verdict))
        lines = [f"{spoken(outcome.verdict)}: {outcome.message or 'this case is hidden'}"]
        if outcome.message:
            shown = exhibit_of(self.parent.suite.event, case, outcome, "Input", page_width())
            lines += ["", *exhibit_lines(shown, page_width())]
        if feedback.hint:
            lines += ["", known_mistake(feedback)]
        pytest.fail(click.unstyle("\n".join(lines)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name}: {self.name}"
