"""The messages between the grader and the process that runs authors' code."""

from collections.abc import Mapping
from enum import Enum, auto

from msgspec import Struct

from grader.core.checking.judgement import Judgement
from grader.model import Case, Leniency


class Topic(Enum):
    OUTPUT = auto()
    DIALOGUE = auto()  # which the plugin is to lead
    FILES = auto()  # those that a dialogue left


class Question(Struct, frozen=True):
    """Asks for a judgement."""

    topic: Topic
    plugin: str | None  # the path of its file
    compare: str
    leniency: Leniency
    case: Case
    output: str = ""
    files: Mapping[str, bytes] = {}
    source: str = ""


class Action(Enum):
    SEND = auto()
    RECEIVE = auto()
    WAIT = auto()
    FINISH = auto()
    RERUN = auto()


class Instruction(Struct, frozen=True):
    """What the plugin wants of the entry. All but SEND get a text back, or None once it fails."""

    action: Action
    line: str = ""


class Answer(Struct, frozen=True):
    """Ends a question. A dialogue that the plugin never began has no judgement."""

    judgement: Judgement | None
