"""Adds its cause to an error that hides it, such as a source in another language."""

from collections.abc import Collection
from functools import cache, cached_property, partial

from msgspec.structs import replace

from grader.core.languages.base import Language
from grader.core.languages.errors import abridged
from grader.core.languages.recognising import likelier_language
from grader.core.languages.values import Runtime
from grader.core.running.describing import version
from grader.core.running.messages import ONLY_STANDARD
from grader.core.sandbox.values import Run
from grader.model import Outcome, Verdict, failed
from grader.text import shorten

_LONGEST_ERROR = 140  # characters, so that the limit on a message never cuts its cause


class Causes:
    """For one source. It keeps nothing of a run, so no case's message can tell of another's."""

    def __init__(
        self, source: str, language: Language, runtime: Runtime, languages: Collection[Language]
    ) -> None:
        self._source, self._language, self._languages = source, language, languages
        self._runtime, self._version = runtime, cache(partial(version, language, runtime))

    def added_to(self, outcome: Outcome, run: Run) -> Outcome:
        """A compile error or a crash, with the cause after its message where one is known."""
        if outcome.verdict.undecided:
            return outcome
        is_of_a_build = outcome.verdict is Verdict.COMPILE_ERROR  # which may print on stdout
        said = run.stderr + run.stdout if is_of_a_build else run.stderr
        errors = abridged(self._language.decode_output(said))
        cause = self.other_language or self._language.hidden_cause(
            self._source, errors, self._runtime, self._version
        )
        return with_cause(outcome, cause) if cause else outcome

    @cached_property
    def other_language(self) -> str:
        """What to tell its author, if it seems to be in one."""
        other = likelier_language(self._source, self._language, self._languages)
        if other is None:
            return ""
        sent, meant = (each.title or each.name for each in (self._language, other))
        return f"it was sent as {sent}, but looks like {meant}: name it {other.extensions[0]}"


def with_cause(outcome: Outcome, cause: str) -> Outcome:
    """It goes after an error, which starts with its line, and before what is said of an output."""

    def told(message: str) -> str:
        said = shorten(message.removesuffix(ONLY_STANDARD), _LONGEST_ERROR).rstrip(".")
        parts = (cause, said) if outcome.verdict.by_output else (said, cause)
        return failed(outcome.verdict, "; ".join(filter(None, parts))).message

    public = None if outcome.public_message is None else told(outcome.public_message)
    return replace(outcome, message=told(outcome.message), public_message=public)
