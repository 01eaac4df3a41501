r"""Puts the numbers in for `\ref` and its kin, once every `\label` is known."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.statements.latex.counters import Counters
from grader.statements.latex.notices import Unfollowed

COMMANDS = (r"\ref", r"\eqref", r"\autoref", r"\cref", r"\Cref", r"\vref", r"\subref")


@dataclass(eq=False)
class Target:
    """What a label names. A subfigure also has a `letter`."""

    kind: str
    number: str
    letter: str = ""


@dataclass(frozen=True)
class Reference:
    command: str
    labels: list[str]


# A `Target` among these stands for a heading's number, which is shown only if it is referred to.
Part = str | Reference | Target


class References:
    def __init__(self, counters: Counters, unfollowed: Unfollowed) -> None:
        self._counters, self._unfollowed = counters, unfollowed
        self.targets: dict[str, Target | None] = {}

    def resolved(self, parts: list[Part]) -> Iterator[str]:
        references = [part for part in parts if isinstance(part, Reference)]
        cited = {self.targets.get(label) for each in references for label in each.labels}
        for part in parts:
            if isinstance(part, Reference):
                yield f"{{{', '.join(self._one(part.command, label) for label in part.labels)}}}"
            elif isinstance(part, Target):
                yield f"{{{part.number}}} " if part in cited else ""
            else:
                yield part

    def _one(self, command: str, label: str) -> str:
        if not (target := self.targets.get(label)):
            self._unfollowed.add(f"{command}{{{label}}}")
            return "??"
        self._counters.spend(len(target.kind) + len(target.number) + len(target.letter))
        match command:
            case r"\eqref":
                return f"({target.number})"
            case r"\subref":
                return target.letter or target.number
            case r"\autoref" | r"\cref":
                return f"{target.kind}~{target.number}"
            case r"\Cref":
                return f"{target.kind[:1].upper()}{target.kind[1:]}~{target.number}"
        return target.number
