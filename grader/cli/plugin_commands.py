"""The commands that plugins add."""

from pathlib import Path

import click

from grader.cli.commands import RESERVED
from grader.cli.console import notify
from grader.errors import GradeError
from grader.formats.layout import enclosing_contest, event_folders, sample_root, trusted_plugin
from grader.plugins import EventPlugin, Plugins, blamed_on


def plugin_commands(contest: Path | None) -> dict[str, click.Command]:
    """From the sample's events, installed packages and the contest's events. The last wins.

    A broken plugin costs a notice, and takes no other command with it.
    """
    commands: dict[str, click.Command] = {}
    root = enclosing_contest(contest or Path.cwd())
    layers = [event_folders(root) if root else {}, event_folders(sample_root())]
    try:
        plugins = Plugins(built_in=())
        commands |= _by_name(plugins.commands, "an installed plugin")
        layers.insert(1, dict(plugins.events))
    except GradeError as error:
        notify(f"Warning: {error}")
    return commands | _from_events(layers)


def _from_events(layers: list[dict[str, Path]]) -> dict[str, click.Command]:
    """Each layer has events' folders by name. The first to give an event or a command wins."""
    commands: dict[str, click.Command] = {}
    served: set[str] = set()
    for layer in layers:
        for name in sorted(layer.keys() - served):
            try:
                found = event_commands(EventPlugin(trusted_plugin(layer[name])))
            except GradeError as error:
                notify(f"Warning: {error}")
                continue
            commands = found | commands
            if found:  # a pack's copy of an event has none, and must not hide the sample's
                served.add(name)
    return commands


def event_commands(plugin: EventPlugin) -> dict[str, click.Command]:
    with blamed_on(f"{plugin.file}: grader_commands"):
        found = [command for answer in plugin.hook.grader_commands() for command in answer]
    return _by_name(found, str(plugin.file))


def _by_name(commands: list[click.Command], source: str) -> dict[str, click.Command]:
    for command in commands:
        if not isinstance(command, click.Command):
            raise GradeError(f"{source}: grader_commands must return click commands")
        if command.name in RESERVED:
            raise GradeError(f"{source}: the command name {command.name} is built in; pick another")
    return {command.name or "": command for command in commands}
