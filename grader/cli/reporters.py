"""Finds the report that `--format` or `--output` asks for, among those that the plugins offer."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import click

from grader.cli.console import notify, stdout_kept_clean
from grader.cli.loaded import loaded_plugins
from grader.cli.refusals import refusal_reported
from grader.core.loading import Plugins, Registry, blamed_on
from grader.errors import GradeError, suggestion
from grader.hookspecs import Reporter

Reporters = Mapping[str, Reporter]


class FormatOption(click.Option):
    """Its help is worded from the reports that there are, and only when it is shown."""

    def __init__(self, *args: Any, describe: Callable[[Reporters], str], **settings: Any) -> None:
        super().__init__(*args, **settings)
        self._describe = describe

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        self.help = self._describe(any_reporters())
        return super().get_help_record(ctx)


def plugins_with_reports(name: str | None, output: Path | None) -> Plugins:
    """If an installed plugin is broken, a built-in report may still have to tell of that."""
    try:
        with stdout_kept_clean():
            plugins = loaded_plugins()
            plugins.reports  # noqa: B018 (to learn now whether the hook fails)
    except GradeError:
        with refusal_reported(_built_in().get(name or ""), output):
            raise
    return plugins


def any_reporters() -> Reporters:
    """For help and completion, which a broken plugin must not stop."""
    try:
        return plugins_with_reports(None, None).reports
    except GradeError:
        return _built_in()


def _built_in() -> Reporters:
    return Plugins(Registry(installed=False)).reports


def implied_name(output: Path | None, reporters: Reporters) -> str:
    """The report that a file's ending stands for, or else the default one."""
    ending = output.suffix.lower() if output else ""
    for name, each in reversed([*reporters.items()]):
        if ending in each.suffixes and not each.folder_of:
            return name
        if ending in each.suffixes:
            advice = f"For {each.folder_of}, pass --format {name} --output DIR."
            notify(f"{output} will hold plain text. {advice}")
    if not (defaults := [name for name, each in reporters.items() if each.is_default]):
        raise GradeError(f"no format is the default here; pass --format: {in_words(reporters)}")
    return defaults[-1]


def named(name: str, reporters: Reporters) -> Reporter:
    if name in reporters:
        return reporters[name]
    with blamed_on("a plugin's grader_reports"):
        styles = {k: style for each in reporters.values() for k, style in each.styles().items()}
    if name not in styles:
        advice = suggestion(name, [*reporters, *styles], listed=in_words(reporters))
        raise GradeError(f"no format is named {name}; {advice}")
    return styles[name]


def in_words(reporters: Reporters) -> str:
    names = [f"{name} (default)" for name, each in reporters.items() if each.is_default]
    names += [name for name, each in reporters.items() if not each.is_default]
    names += [f"or {each.styles_in_words}" for each in reporters.values() if each.styles_in_words]
    return ", ".join(names) or "none, as no plugin offers one"
