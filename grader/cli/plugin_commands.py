"""Finds a command by its name. An installed plugin wins over a built-in, and an event's never."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import click

from grader.cli.commands import OWN, own_command
from grader.cli.console import notify
from grader.cli.loaded import loaded_plugins
from grader.core.contest.layout import event_folders, sample_root
from grader.core.contest.locating import Locator
from grader.core.loading import EventPlugin, Plugins, Registry, blamed_on
from grader.errors import GradeError


class Commands:
    """All that work in a contest. A broken plugin costs a notice, and takes no other with it."""

    def __init__(self, contest: Path | None) -> None:
        self._contest = contest

    def find(self, name: str) -> click.Command | None:
        """It loads no more than it must, since every start of `grade` pays for that."""
        if name in OWN:
            with suppress(GradeError):  # a command that needs the plugins tells of it itself
                plugins = loaded_plugins()
                if any(each.package for each in plugins.registry.origins):
                    return _by_name(plugins.commands).get(name) or own_command(name)
            return own_command(name)
        return self._offered.get(name) or self.all.get(name)

    @cached_property
    def all(self) -> dict[str, click.Command]:
        commands = {name: own_command(name) for name in OWN} | self._offered
        return commands | dict(sorted(self._from_events().items()))

    @cached_property
    def _plugins(self) -> Plugins:
        try:
            plugins = loaded_plugins()
            _by_name(plugins.commands)
            plugins.events  # noqa: B018 (to learn now whether the hook fails)
        except GradeError as error:
            notify(f"Warning: {error}")
            return Plugins(Registry(installed=False))
        return plugins

    @cached_property
    def _offered(self) -> dict[str, click.Command]:
        return _by_name(self._plugins.commands)

    def _from_events(self) -> dict[str, click.Command]:
        """The contest's events, installed ones, and the sample's. The first to give a name wins."""
        locator = Locator(self._plugins)
        root = locator.enclosing_contest(self._contest or Path.cwd())
        own = event_folders(root) if root else {}
        commands: dict[str, click.Command] = {}
        served: set[str] = set()
        for folders in (own, self._plugins.events, event_folders(sample_root())):
            for name in sorted(folders.keys() - served):
                try:
                    plugin = EventPlugin(locator.trusted_plugin(folders[name]))
                    found = event_commands(plugin, self._plugins)
                except GradeError as error:
                    notify(f"Warning: {error}")
                    continue
                commands = found | commands
                if found:  # a pack's copy of an event has none, and must not hide the sample's
                    served.add(name)
        return commands


def event_commands(plugin: EventPlugin, plugins: Plugins) -> dict[str, click.Command]:
    """Raises GradeError if one has the name of a command that is there already."""
    with blamed_on(f"{plugin.file}: grader_commands"):
        found = [command for answer in plugin.hook.grader_commands() for command in answer]
    commands = _by_name(found, str(plugin.file))
    if commands:
        for name in sorted(commands.keys() & {*OWN, *_by_name(plugins.commands)}):
            raise GradeError(f"{plugin.file}: the command name {name} is taken; pick another")
    return commands


def _by_name(
    commands: Iterable[click.Command], source: str = "an installed plugin"
) -> dict[str, click.Command]:
    for command in commands:
        if not isinstance(command, click.Command):
            raise GradeError(f"{source}: grader_commands must return click commands")
    return {command.name or "": command for command in commands}
