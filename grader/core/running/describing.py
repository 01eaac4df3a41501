"""Describes a language to people: its version, and its commands as a shell would take them."""

import os
import re
import shlex
from collections.abc import Sequence
from contextlib import suppress

from grader.core.languages.base import Language
from grader.core.languages.templates import filled_words
from grader.core.languages.values import Runtime, Setup
from grader.core.sandbox.installation import ask
from grader.model import Rules

_NEEDS_NO_QUOTES = re.compile(r"(?:[\w@%+=:,./{}-]|\$TMPDIR)+")
_FOLDER = re.compile(r"(?<![^\s:])(?:/[^\s:/]+)+/")


def version(language: Language, runtime: Runtime) -> str:
    """The version that the runtime gives when it is asked."""
    variables = {**os.environ, **runtime.build_environment}
    said = ask([runtime.program, language.version_flag], variables)
    number = re.search(rb"\d+(\.\d+)+", said.stdout + said.stderr)
    return number[0].decode() if number else "of unknown version"


def commands(language: Language, runtime: Runtime | None, rules: Rules) -> dict[str, str]:
    """How one file is built and run under these rules. With no runtime, placeholders may stay."""
    # A plugin's own methods may count on a real sandbox, and must not stop a statement's showing.
    with suppress(Exception):
        if runtime:
            return _as_run(language, runtime, rules)
    return _as_written(language)


def short_commands(language: Language, runtime: Runtime | None, rules: Rules) -> dict[str, str]:
    """For contestants, who have no use for the folders that the programs lie in."""
    found = commands(language, runtime, rules)
    return {label: _FOLDER.sub("", line) for label, line in found.items()}


def _as_run(language: Language, runtime: Runtime, rules: Rules) -> dict[str, str]:
    script = f"entry{language.extensions[0]}"
    setup = Setup(
        runtime=runtime,
        script=script,
        sources=(script,),
        limits=language.limits(rules.limits),
        heap=rules.limits.memory,
        delivery=rules.delivery,
        cold=False,
    )
    build = language.build_command(setup, language.blank) if language.product else None
    found = {"build": _line(build.argv)} if build else {}
    return found | {"run": _line(language.describe_run(setup))}


def _as_written(language: Language) -> dict[str, str]:
    script = f"entry{language.extensions[0]}"
    values = {"program": language.program, "source": script, "sources": script}
    if language.runner:
        values["runner"] = language.runner
    templates = {"build": language.build} if language.product else {}
    templates["run"] = language.run
    return {label: _line(filled_words(words, values)) for label, words in templates.items()}


def _quoted(word: str) -> str:
    return word if _NEEDS_NO_QUOTES.fullmatch(word) else shlex.quote(word)


def _line(argv: Sequence[str]) -> str:
    return " ".join(map(_quoted, argv))
