"""An edit, a ruling or a rejudge, as it waits for the jury and as the log keeps it."""

from datetime import UTC, datetime
from enum import StrEnum

from msgspec import Struct, field

from grader.model.report import Changes


class ActKind(StrEnum):
    EDIT = "edit"
    RULING = "ruling"
    REJUDGE = "rejudge"
    DISCARD = "discard"  # of a rejudge
    REFUSAL = "refusal"  # of a broken edit
    ACCOUNT = "account"  # one was made, given a new code, disabled or enabled
    MESSAGE = "message"  # one was sent, edited or withdrawn
    ALARM = "alarm"  # something was done to a running server's data


class Act(Struct, frozen=True, kw_only=True):
    """`details` say what was done, and `cautions` what it reveals or why it is in doubt.

    `record.db` and the log's JSON have these keys.
    """

    kind: ActKind
    time: datetime = field(default_factory=lambda: datetime.now(UTC))
    author: str = ""
    files: tuple[str, ...] = ()
    details: tuple[str, ...] = ()
    cautions: tuple[str, ...] = ()
    changes: Changes = Changes({}, {})


class Waiting(Struct, frozen=True):
    """An act that does not count yet. Another that takes its place has another `id`.

    An edit has the `basis` that its preview rests on, which is a digest of the contest's parts.
    """

    id: str
    act: Act
    basis: bytes = b""
