"""One small plugin a language: how to find it, prepare a source for it, and read its errors.

The names here are public. The classes are what the methods of `Language` take, return and raise,
and the functions help with `find_runtime` and `summarise_error`.
"""

from grader.core.languages.base import Language
from grader.core.languages.errors import abridged, with_place
from grader.core.languages.templates import Placeholders
from grader.core.languages.values import MissingPart, Preparation, Runtime, Setup, Unsuited
from grader.core.sandbox.installation import installation, interpreter
from grader.core.sandbox.values import Command, Needs

__all__ = [
    "Command",
    "Language",
    "MissingPart",
    "Needs",
    "Placeholders",
    "Preparation",
    "Runtime",
    "Setup",
    "Unsuited",
    "abridged",
    "installation",
    "interpreter",
    "with_place",
]
