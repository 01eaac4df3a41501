"""A language whose runtime is slow to start, and can stay running for a program's cases."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from grader.core.languages.base import Language
from grader.core.languages.values import Setup
from grader.core.sandbox.values import Command


class LanguageThatStaysWarm(Language, ABC):
    """A language with a warm host, which `sandbox/warm.py` describes. This class is not public."""

    @abstractmethod
    def warm_host(self, setup: Setup) -> Command:
        """The command that stays running. It gets the environment of the cases as well."""

    @abstractmethod
    def warm_request(self, setup: Setup, args: Sequence[str]) -> Sequence[str] | None:
        """What to tell the host, once the files of `run_command` are in place. None means cold."""
