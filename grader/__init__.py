"""What a plugin author imports. docs/plugins.md names the modules that are public beside it."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grader.core.contest.event_folder import EventFolder
    from grader.errors import GradeError, WrongAnswer
    from grader.hookspecs import Dialogue, Format, hookimpl
    from grader.languages import Language
    from grader.model import Blob, Case, Event, Limits, Report, Rules
    from grader.text import decode, printable

__version__ = "1.1.0"
__all__ = [
    "Blob",
    "Case",
    "Dialogue",
    "Event",
    "EventFolder",
    "Format",
    "GradeError",
    "Language",
    "Limits",
    "Report",
    "Rules",
    "WrongAnswer",
    "decode",
    "hookimpl",
    "printable",
]

_HOMES = {
    **dict.fromkeys(("Blob", "Case", "Event", "Limits", "Rules"), "model"),
    "EventFolder": "core.contest.event_folder",
    "Format": "hookspecs",
    "GradeError": "errors",
    "Dialogue": "hookspecs",
    "Language": "languages",
    "Report": "model",
    "WrongAnswer": "errors",
    "decode": "text",
    "hookimpl": "hookspecs",
    "printable": "text",
}


def __getattr__(name: str) -> object:
    # Lazy, because pytest imports this package in every project that it runs in.
    if name not in _HOMES:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    return getattr(import_module(f"grader.{_HOMES[name]}"), name)
