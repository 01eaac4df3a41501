"""A language whose programs may count on either line end."""

import copy
from abc import ABC, abstractmethod

from grader.core.languages.base import Language


class LanguageOfBothLineEnds(Language, ABC):
    """A language that tells by a source which line end it needs. This class is not public."""

    @abstractmethod
    def counts_on_crlf(self, text: str) -> bool:
        """Whether a program with this source needs its input as Windows would have it."""


def with_line_ends_for(text: str, language: Language) -> Language:
    """The language, with the line end that a program of this source is to be given."""
    if not (isinstance(language, LanguageOfBothLineEnds) and language.counts_on_crlf(text)):
        return language
    windows = copy.copy(language)
    windows.text_line_end = "\r\n"
    return windows
