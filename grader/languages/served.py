"""A language whose runtime needs a server beside it, as Wine does."""

from abc import ABC, abstractmethod

from grader.languages.base import Language
from grader.languages.values import Setup
from grader.sandbox.box import Box


class LanguageWithServer(Language, ABC):
    """Only bubblewrap can host one. It is no part of the public interface."""

    @abstractmethod
    def start_server(self, setup: Setup, box: Box) -> None:
        """Called once for a box, before anything of the entry's runs in it."""
