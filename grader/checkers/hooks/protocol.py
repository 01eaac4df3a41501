"""The messages between the grader and the process that runs authors' code."""

from enum import Enum, auto

from msgspec import Struct

from grader.checkers.judgement import Judgement
from grader.model import Case


class Question(Struct, frozen=True):
    """Asks for a judgement: of an `output`, or else of a dialogue that the plugin is to lead."""

    plugin: str | None  # the path of its file
    compare: str
    case: Case
    output: str | None


class Action(Enum):
    SEND = auto()
    RECEIVE = auto()
    FINISH = auto()
    RERUN = auto()


class Request(Struct, frozen=True):
    """What the plugin wants of the entry. All but SEND get a text back, or None once it fails."""

    action: Action
    line: str = ""


class Answer(Struct, frozen=True):
    """Ends a question. A dialogue that the plugin never began has no judgement."""

    judgement: Judgement | None
