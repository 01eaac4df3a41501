"""Remembers what the languages' syntax checks said, in `intake/syntax.json`.

So each text is checked once, and a mail reads the same on a machine that lacks its language.
"""

import hashlib
from collections.abc import Callable, Mapping
from pathlib import Path

import msgspec

from grader.files.reading import MAX_YAML, read_bytes
from grader.plugins.mail.writing import write_whole

SyntaxCheck = Callable[[str, str], str]
"""From a language's name and a source to its error, or to nothing. It may raise Unavailable."""


def check_key(language: str, source: str) -> str:
    return f"{language} {hashlib.sha256(source.encode()).hexdigest()}"


class RememberedChecks:
    """A syntax check that runs once for each text. Threads may share it."""

    def __init__(self, file: Path, check: SyntaxCheck) -> None:
        self._file, self._check = file, check
        try:
            saved = read_bytes(file, MAX_YAML, follow=False)
            self._errors = msgspec.json.decode(saved, type=dict[str, str])
        except ValueError, msgspec.DecodeError:
            self._errors = {}
        self._saved = len(self._errors)

    def error(self, language: str, source: str) -> str:
        key = check_key(language, source)
        if key not in self._errors:
            self._errors[key] = self._check(language, source)
        return self._errors[key]

    def still_say(self, errors: Mapping[str, str | None]) -> bool:
        """Whether each of these checks is remembered, with the same result."""
        return errors.items() <= self._errors.items()

    def save(self) -> None:
        if len(self._errors) > self._saved:
            encoded = msgspec.json.encode(self._errors, order="sorted")
            write_whole(self._file, msgspec.json.format(encoded) + b"\n")
