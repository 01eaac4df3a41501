"""The messages between the grader and the process that runs authors' code."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto

from msgspec import Struct

from grader.core.checking.judgement import Judgement
from grader.model import Case, Leniency

QUICK_REPLY = 0.001  # seconds; beside a slower one, passing through the grader costs little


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
    measures: bool  # whether a number is a raw value
    output: str = ""
    files: Mapping[str, bytes] = {}
    source: str = ""


class Action(Enum):
    SEND = auto()
    RECEIVE = auto()
    WAIT = auto()
    FINISH = auto()
    RERUN = auto()
    HAND_BACK = auto()


class Instruction(Struct, frozen=True):
    """What the plugin wants of the entry. SEND and HAND_BACK get no reply.

    The others get a text, or None once the entry has failed. RECEIVE may get its text in a `Loan`.
    """

    action: Action
    line: str = ""


class Loan(Struct, frozen=True):
    """A line, and the use of the entry's pipes, whose handles follow this message."""

    line: str
    unread: bytes
    room: int
    kept_moves: int


class Handback(Instruction, frozen=True):
    """Ends a loan, before any other message. It has all that passed meanwhile."""

    received: bytes = b""
    taken: int = 0
    unsent: bytes = b""
    moves: Sequence[tuple[str, str]] = ()  # the last ones
    waited: float = 0  # seconds, for the entry


class Answer(Struct, frozen=True):
    """Ends a question. A dialogue that the plugin never began has no judgement."""

    judgement: Judgement | None
