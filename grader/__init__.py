"""What a plugin author imports. docs/plugins.md names the modules that are public beside it."""

# Lazy, because pytest imports this package in every project that it runs in.
lazy from grader.core.contest.event_folder import EventFolder
lazy from grader.errors import GradeError, WrongAnswer
lazy from grader.hookspecs import Dialogue, Format, hookimpl
lazy from grader.languages import Language
lazy from grader.model import Blob, Case, Event, Limits, Report, Rules
lazy from grader.text import decode, printable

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
