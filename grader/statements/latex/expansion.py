"""Expands macros, constants and included files, which leaves LaTeX that needs only parsing."""

import re
from collections.abc import Iterable, Iterator, Mapping

from grader.model import Blob
from grader.statements.latex.conditions import Conditions
from grader.statements.latex.definitions import Macro, Macros
from grader.statements.latex.notices import Unfollowed
from grader.statements.latex.tokens import (
    CODE_BLOCK,
    Reader,
    Token,
    joined,
    spelt,
    tokenize,
    verbatim,
)
from grader.statements.sources import UnusableFile, find, read_text

LARGEST_SOURCE = 200_000

_MOST_ADDED = 200_000  # characters, by all the macros and files of one statement
_COST_OF_A_FAILURE = 1000  # so that a bad file is not read without end
_DEEPEST = 40
_BRACES = {r"\begingroup": "{", r"\bgroup": "{", r"\endgroup": "}", r"\egroup": "}"}


class Expander:
    """Expands one statement.

    Nothing is expanded inside itself, nor once the allowance is spent, so it always ends.
    """

    def __init__(self, files: Mapping[str, Blob], constants: Mapping[str, str]) -> None:
        self._files, self._constants = files, constants
        self.unfollowed = Unfollowed()
        self._macros = Macros(self.unfollowed)
        self._conditions = Conditions(self._macros.by_name, self.unfollowed)
        self._allowance = _MOST_ADDED
        if "timelimit" in constants:
            self._macros.by_name[r"\timelimit"] = Macro(list(tokenize(constants["timelimit"])))

    @property
    def is_spent(self) -> bool:
        return self._allowance <= 0

    def expand(self, source: str) -> str:
        return joined(self.stream(Reader.of(source)))

    def stream(self, reader: Reader) -> Iterator[str]:
        """Each token that is left. The caller may take a command's arguments from the reader."""
        while reader:
            token = reader.take()
            if token.text in (r"\begin", r"\end"):
                token = token._replace(text=f"{token.text}{{{reader.name()}}}")
            if token.text.startswith("\\") and self._carry_out(token, reader):
                continue
            text = _BRACES.get(token.text, token.text)
            if text == "{" or text.startswith(r"\begin{"):
                self._macros.open_group()
            elif text == "}" or text.startswith(r"\end{"):
                self._macros.close_group()
            yield text

    def _carry_out(self, token: Token, reader: Reader) -> bool:
        """Whether the command is dealt with. If not, it is left for the parser."""
        command = token.text
        if macro := self._macros.by_name.get(command):
            return self._call(macro, token, reader)
        if command == r"\constant":
            self._constant(token, reader)
        elif command in (r"\input", r"\include", r"\verbatiminput", r"\lstinputlisting"):
            self._include(token, reader)
        elif command in (r"\endinput", r"\end{document}"):
            reader.drop_from(token.origins)
        elif not self._macros.follow(command, reader):
            return self._conditions.follow(command, reader)
        return True

    def _call(self, macro: Macro, token: Token, reader: Reader) -> bool:
        if not self._may_expand(token.text, token):
            return False
        arguments = []
        if macro.default is not None:
            option = reader.option()
            arguments.append(macro.default if option is None else option)
        while len(arguments) < macro.arguments:
            arguments.append(reader.argument())
        by_mark = {f"#{number}": tokens for number, tokens in enumerate(arguments, 1)}
        origins, tokens = token.origins | {token.text}, []
        for text in macro.body:
            own = Token(text[1:] if text.startswith("##") else text, origins)
            added = by_mark.get(text, [own])
            self._allowance -= sum(len(each.text) for each in added) or 1
            if self._allowance < 0:
                return False
            tokens += added
        reader.push(tokens)
        return True

    def _constant(self, token: Token, reader: Reader) -> None:
        name = reader.name()
        value = self._constants.get(name, self._constants.get(name.removesuffix(".value")))
        if self._may_expand(name, token):
            source = re.sub(r"\\?%", r"\\%", _inert(name) if value is None else value)
            self._insert(reader, tokenize(source), len(source), token.origins | {name})

    def _include(self, token: Token, reader: Reader) -> None:
        if re.search("(?:first|last)line|linerange", spelt(reader.option() or ())):
            self.unfollowed.add(f"the range of lines of {token.text}")
        name = reader.file_name()
        if self.is_spent:
            return
        try:
            name = find(self._files, name, (".tex",))
            if not self._may_expand(name, token):
                return
            source = read_text(self._files[name], LARGEST_SOURCE)
        except UnusableFile as error:
            self._allowance -= _COST_OF_A_FAILURE
            self._insert(
                reader, tokenize(f"{{[{_inert(name)} is left out: {error}]}}"), 0, token.origins
            )
            return
        is_latex = token.text in (r"\input", r"\include")
        texts = tokenize(source) if is_latex else [verbatim(CODE_BLOCK, source)]
        self._insert(reader, texts, len(source), token.origins | {name})

    def _insert(
        self, reader: Reader, texts: Iterable[str], cost: int, origins: frozenset[str]
    ) -> None:
        self._allowance -= cost
        reader.push([Token(text, origins) for text in texts])

    def _may_expand(self, origin: str, token: Token) -> bool:
        return not self.is_spent and origin not in token.origins and len(token.origins) < _DEEPEST


def _inert(name: str) -> str:
    """A name without the characters that LaTeX would act on."""
    return "".join(character for character in name if character not in "\\{}$%&#")
