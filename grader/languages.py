"""One small plugin a language: how to find it, prepare a source for it, and read its errors.

The names here are public. They are what the methods of `Language` take and return.
"""

from grader.core.languages.base import Language
from grader.core.languages.values import MissingPart, Preparation, Runtime, Setup
from grader.core.sandbox.values import Command, Needs

__all__ = ["Command", "Language", "MissingPart", "Needs", "Preparation", "Runtime", "Setup"]
