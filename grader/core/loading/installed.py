"""What the plugins provide, by name. An installed plugin's name wins over a built-in one's."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property
from inspect import isclass
from pathlib import Path
from typing import TYPE_CHECKING

from grader.core.loading.blame import blamed_on
from grader.core.loading.registry import Registry
from grader.hookspecs import Comparison, Connector, Format, Reporter

if TYPE_CHECKING:
    import click

    from grader.core.checking.base import Checker
    from grader.core.languages.base import Language
    from grader.model import Ranking
    from grader.sandboxes import Sandbox


class Plugins:
    """`own_languages` are a contest's, which come after those of the plugins."""

    def __init__(
        self, registry: Registry | None = None, own_languages: Sequence[Language] = ()
    ) -> None:
        self.registry, self._own_languages = registry or Registry(), own_languages

    def with_languages(self, languages: Sequence[Language]) -> Plugins:
        return Plugins(self.registry, [*self._own_languages, *languages])

    @property
    def _offered_languages(self) -> list[Language]:
        return [*self.registry.answers("grader_languages"), *self._own_languages]

    @cached_property
    def languages(self) -> Mapping[str, Language]:
        from grader.core.languages.absent import Languages

        with blamed_on("a plugin's grader_languages"):
            return Languages({each.name: each for each in self._offered_languages})

    @cached_property
    def extensions(self) -> Mapping[str, Language]:
        """Languages by file extension, in lower case with its dot."""
        extensions: dict[str, Language] = {}
        for offered in self._offered_languages:
            language = self.languages[offered.name]
            # A contest that adjusts a language does not hand it back what a plugin has taken.
            if not offered.adjustments or "extensions" in offered.adjustments:
                ends = [end for end in offered.extensions if end in language.extensions]
                extensions |= {end.lower(): language for end in ends}
        return extensions

    @cached_property
    def comparisons(self) -> Mapping[str, Comparison]:
        return dict(self.registry.by_name("grader_comparisons", "a function", callable))

    @cached_property
    def reports(self) -> Mapping[str, Reporter]:
        reports: dict[str, Reporter] = {}
        wanted = "a function, or an instance of Reporter"
        for name, offered in self.registry.by_name("grader_reports", wanted, _is_report):
            if isinstance(offered, Reporter):
                reports[name] = offered
            else:  # a function, which keeps the ways of any report that it replaces
                reports[name] = copy(reports.get(name, Reporter()))
                reports[name].render = offered  # type: ignore[method-assign]
        return reports

    @cached_property
    def events(self) -> Mapping[str, Path]:
        with blamed_on("a plugin's grader_events"):
            folders = [Path(folder).resolve() for folder in self.registry.answers("grader_events")]
        return {folder.name.lower(): folder for folder in folders}

    @cached_property
    def commands(self) -> list[click.Command]:
        return list(self.registry.answers("grader_commands"))

    @cached_property
    def formats(self) -> Mapping[str, Format]:
        wanted = "an instance of Format, with a tuple of file names as its marks"
        return dict(self.registry.by_name("grader_formats", wanted, _is_format))

    @cached_property
    def rankings(self) -> Mapping[str, Ranking]:
        from grader.model import FeedbackLevel, Ranking

        def fits(each: object) -> bool:
            return (
                isinstance(each, Ranking)
                and each.feedback in list(FeedbackLevel)
                and not any(isinstance(names, str) for names in (each.columns, each.least_wins))
            )

        wanted = (
            "an instance of Ranking, with tuples as its columns and least_wins, and a feedback "
            f"that is one of {', '.join(FeedbackLevel)}"
        )
        offered = self.registry.by_name("grader_rankings", wanted, fits)
        return {name.lower(): each for name, each in offered}

    @cached_property
    def checkers(self) -> Mapping[str, type[Checker]]:
        wanted = "a subclass of Checker"
        return dict(self.registry.by_name("grader_checkers", wanted, isclass))

    @cached_property
    def sandboxes(self) -> Mapping[str, type[Sandbox]]:
        wanted = "a subclass of Sandbox"
        return dict(self.registry.by_name("grader_sandboxes", wanted, isclass))

    @cached_property
    def executors(self) -> Mapping[str, Connector]:
        return dict(self.registry.by_name("grader_executors", "a function", callable))


def _is_report(offered: object) -> bool:
    return isinstance(offered, Reporter) or (callable(offered) and not isclass(offered))


def _is_format(offered: object) -> bool:
    marks = getattr(offered, "marks", None)
    return isinstance(offered, Format) and isinstance(marks, tuple | list) and bool(marks)
