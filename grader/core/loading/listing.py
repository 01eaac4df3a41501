"""Tells people which plugins there are, where each came from, and what it adds."""

import symtable
from collections.abc import Iterable, Mapping
from importlib.util import decode_source
from pathlib import Path

from grader.core.loading.registry import Origin
from grader.hookspecs import EventHooks
from grader.model import Finding, Level


def list_plugins(origins: Iterable[Origin], of_events: Mapping[str, Path]) -> list[Finding]:
    """`of_events` has each event's `plugin.py`, by the name to show for it. None of them is run."""
    built_in: dict[str, list[str]] = {}
    installed = []
    for origin in origins:
        if origin.package:
            text = f"{origin.name}, from the package {origin.package}: {_named(origin.hooks)}"
            installed.append(Finding(Level.OK, text))
        else:
            for hook in origin.hooks:
                built_in.setdefault(_named([hook]), []).append(origin.name)
    lines = [f"for {what}: {', '.join(names)}" for what, names in sorted(built_in.items())]
    return [
        Finding(Level.OK, "\n".join(["built in", *lines])),
        *installed,
        *(_event_plugin(name, file) for name, file in of_events.items()),
    ]


def _event_plugin(name: str, file: Path) -> Finding:
    try:
        source = decode_source(file.read_bytes())
        defined = symtable.symtable(source, file.name, "exec").get_identifiers()
    except (OSError, SyntaxError, ValueError) as error:
        return Finding(Level.NOTE, f"{name} cannot be read: {error}")
    hooks = [each for each in defined if each.startswith("grader_") and hasattr(EventHooks, each)]
    return Finding(Level.OK, f"{name}: {_named(hooks)}")


def _named(hooks: Iterable[str]) -> str:
    return ", ".join(sorted(hook.removeprefix("grader_") for hook in hooks)) or "no hooks"
