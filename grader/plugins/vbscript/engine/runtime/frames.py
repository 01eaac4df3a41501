"""The names of a running procedure, for the code that `Eval` and `Execute` run within it."""

from collections.abc import Iterator

from ..errors import Code, ScriptError
from ..values.subtypes import Reference
from .classes import Instance


class Frame:
    """The names of one call of a procedure, or the script's global names."""

    def __init__(self, names: dict[str, Reference], owner: Instance | None) -> None:
        self.names, self.owner = names, owner

    def get(self, name: str) -> Reference | None:
        if name in self.names or self.owner is None:
            return self.names.get(name)
        if self.owner.kind.own.has(name):
            return self.owner.own(name)
        return self.owner.fields.get(name)

    def __iter__(self) -> Iterator[str]:
        yield from self.names
        if self.owner:
            yield from self.owner.fields
            yield from self.owner.kind.declared.members


def owner_of(frame: Frame | None) -> Instance:
    """`Me`, in code that is not written in a class."""
    if frame is None or frame.owner is None:
        raise ScriptError(Code.OBJECT_REQUIRED, "Me")
    return frame.owner
