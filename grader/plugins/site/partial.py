"""Keeps a site of one contestant, or of some events, from replacing one that shows more."""

import hashlib
from pathlib import Path

import msgspec

from grader.errors import GradeError
from grader.model import Request

_NOTE = ".grade-scope"


class Scope(msgspec.Struct, frozen=True):
    """What a site is limited to, where None is no limit.

    `contestant` is a digest, since a site is published and a folder may be named by an address.
    """

    contestant: str | None = None
    events: tuple[str, ...] | None = None

    @classmethod
    def of(cls, request: Request) -> Scope:
        if (contestant := request.contestant) is not None:
            contestant = hashlib.sha256(contestant.encode(errors="backslashreplace")).hexdigest()
        return cls(contestant, tuple(sorted({name.lower() for name in request.events})) or None)

    def files(self) -> dict[str, str]:
        """The note that tells a later build that this site is partial. A full site has none."""
        return {} if self == Scope() else {_NOTE: msgspec.json.encode(self).decode()}


def refuse_to_shrink(request: Request) -> None:
    """Raises GradeError if the folder holds a site with something that this one would lack."""
    folder, all_events, scope = request.output, request.all_events, Scope.of(request)
    assert folder
    if "index.html" not in request.earlier_files or not (folder / "index.html").exists():
        return
    earlier = _earlier_scope(folder)
    shown = {name for name in all_events if earlier.events is None or name in earlier.events}
    lost_events = sorted(shown - {*(scope.events or all_events)})
    if scope.contestant not in (None, earlier.contestant):
        lost, remedy = "other contestants", "leave out --contestant"
    elif lost_events:
        lost, remedy = ", ".join(lost_events), "grade all the events"
    else:
        return
    raise GradeError(
        f"the site in {folder} also shows {lost}, which this build would remove; "
        f"{remedy}, or name another folder with --output"
    )


def _earlier_scope(folder: Path) -> Scope:
    try:
        return msgspec.json.decode((folder / _NOTE).read_bytes(), type=Scope)
    except FileNotFoundError, msgspec.DecodeError:
        return Scope()
