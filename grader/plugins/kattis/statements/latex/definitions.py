"""Reads the definitions of macros and environments."""

from dataclasses import dataclass

from grader.plugins.kattis.statements.latex.tokens import Reader, Token, tokenize


@dataclass(frozen=True)
class Macro:
    body: list[str]
    arguments: int = 0
    default: list[Token] | None = None  # of the first argument, which it makes optional


def read_definition(command: str, reader: Reader, macros: dict[str, Macro]) -> bool:
    """Adds what a command defines to the macros, if it is one that defines."""
    match command:
        case r"\newcommand" | r"\renewcommand" | r"\DeclareRobustCommand":
            name = _name(reader)
            macros[name] = _macro(reader)
        case r"\providecommand":
            macros.setdefault(_name(reader), _macro(reader))
        case r"\newenvironment" | r"\renewenvironment":
            name = _name(reader)
            macros[rf"\begin{{{name}}}"] = _macro(reader)
            macros[rf"\end{{{name}}}"] = Macro(_body(reader))
        case r"\def" | r"\gdef" | r"\edef" | r"\xdef":
            name, arguments = reader.name(), 0
            while reader and reader.peek() != "{":
                arguments += reader.take().text.startswith("#")
            macros[name] = Macro(_body(reader), min(arguments, 9))
        case r"\let":
            name = reader.name()
            reader.skip("=")
            other = reader.name() or r"\relax"
            macros[name] = macros.get(other, Macro([other]))
        case r"\DeclareMathOperator":
            name = _name(reader)
            macros[name] = Macro([*tokenize(r"\operatorname{"), *_body(reader), "}"])
        case _:
            return False
    return True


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
