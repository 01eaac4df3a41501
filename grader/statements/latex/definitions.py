"""Reads the definitions of macros and environments."""

from dataclasses import dataclass, replace

from grader.statements.latex.notices import Unfollowed
from grader.statements.latex.tokens import Reader, Token, tokenize


@dataclass(frozen=True)
class Macro:
    body: list[str]
    arguments: int = 0
    default: list[Token] | None = None  # of the first argument, which it makes optional


class Macros:
    """The macros in force. A definition lasts to the end of its group, unless it is global."""

    def __init__(self, unfollowed: Unfollowed) -> None:
        self._unfollowed = unfollowed
        self._groups: list[dict[str, Macro | None]] = []  # what each has to put back
        self.by_name: dict[str, Macro] = {}

    def open_group(self) -> None:
        self._groups.append({})

    def close_group(self) -> None:
        for name, earlier in (self._groups.pop() if self._groups else {}).items():
            if earlier:
                self.by_name[name] = earlier
            else:
                self.by_name.pop(name, None)

    def follow(self, command: str, reader: Reader) -> bool:
        """Adds what a command defines, if it is one that defines."""
        is_global = command in (r"\gdef", r"\xdef")
        if command == r"\global" and reader.peek() in (r"\def", r"\edef", r"\let"):
            command, is_global = reader.take().text, True
        if (defined := self._read(command, reader)) is None:
            return False
        for name, macro in defined.items():
            if self._groups and not is_global:
                self._groups[-1].setdefault(name, self.by_name.get(name))
            self.by_name[name] = macro
        return True

    def _read(self, command: str, reader: Reader) -> dict[str, Macro] | None:
        match command:
            case r"\newcommand" | r"\renewcommand" | r"\DeclareRobustCommand":
                return {_name(reader): _macro(reader)}
            case r"\providecommand":
                name, macro = _name(reader), _macro(reader)
                return {} if name in self.by_name else {name: macro}
            case r"\newenvironment" | r"\renewenvironment":
                name, opening = _name(reader), _macro(reader)
                return {
                    rf"\begin{{{name}}}": replace(opening, body=["{", *opening.body]),
                    rf"\end{{{name}}}": Macro([*_body(reader), "}"]),
                }
            case r"\def" | r"\gdef" | r"\edef" | r"\xdef":
                name, marks = reader.name(), []
                while reader and reader.peek() != "{":
                    marks.append(reader.take().text)
                if any(mark.strip() and not mark.startswith("#") for mark in marks):
                    self._unfollowed.add(f"the delimited arguments of {name}")
                arguments = sum(mark.startswith("#") for mark in marks)
                return {name: Macro(_body(reader), min(arguments, 9))}
            case r"\let":
                name = reader.name()
                reader.skip("=")
                other = reader.name() or r"\relax"
                return {name: self.by_name.get(other, Macro([other]))}
            case r"\DeclareMathOperator":
                return {_name(reader): Macro([*tokenize(r"\operatorname{"), *_body(reader), "}"])}
        return None


def _name(reader: Reader) -> str:
    reader.skip("*")
    return reader.name()


def _macro(reader: Reader) -> Macro:
    count = "".join(token.text for token in reader.option() or ()).strip()
    default = reader.option()
    return Macro(_body(reader), int(count) if count in tuple("123456789") else 0, default)


def _body(reader: Reader) -> list[str]:
    # In a definition inside another, `##1` is the inner one's `#1`.
    body: list[str] = []
    for token in reader.argument():
        if body and body[-1] == "#" and token.text.startswith("#"):
            body[-1] += token.text
        else:
            body.append(token.text)
    return body
