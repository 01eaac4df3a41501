r"""Follows TeX's conditionals, since authors hide text with `\iffalse` as they do with comments."""

from collections.abc import Container

from grader.statements.latex.notices import Unfollowed
from grader.statements.latex.tokens import Reader


class Conditions:
    r"""Keeps the flags of `\newif`. A test that is not understood, such as `\ifnum`, is false."""

    def __init__(self, macros: Container[str], unfollowed: Unfollowed) -> None:
        self._macros, self._unfollowed = macros, unfollowed
        self._flags = {r"\iftrue": True, r"\iffalse": False, r"\ifplastex": False}

    def follow(self, command: str, reader: Reader) -> bool:
        """Carries out a command, if it is part of a conditional or sets a flag."""
        if command == r"\newif":
            self._flags[reader.name()] = False
        elif command == r"\ifdefined":
            if reader.name() not in self._macros:
                self._skip_branch(reader)
        elif self._is_test(command):
            if command not in self._flags:
                self._unfollowed.add(command)
            if not self._flags.get(command):
                self._skip_branch(reader)
        elif command == r"\else":
            self._skip_branch(reader)
        elif command != r"\fi":
            return self._set_flag(command)
        return True

    def _set_flag(self, command: str) -> bool:
        for ending, value in (("true", True), ("false", False)):
            flag = r"\if" + command[1:].removesuffix(ending)
            if command.endswith(ending) and flag in self._flags:
                self._flags[flag] = value
                return True
        return False

    def _is_test(self, command: str) -> bool:
        is_other = command in (r"\iff", r"\ifthenelse") or command in self._macros
        return command.startswith(r"\if") and not is_other

    def _skip_branch(self, reader: Reader) -> None:
        depth = 0
        while reader:
            text = reader.take().text
            if depth == 0 and text in (r"\else", r"\fi"):
                return
            depth += self._is_test(text) - (text == r"\fi")
