"""Errors whose own words hide their cause: code for an older or a newer version of a language."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from grader.languages import Language, Runtime


class Pitfall(NamedTuple):
    """It applies if `error` is in what was printed, and `source` in the program.

    With `since`, `what` is a feature which that version brought. Otherwise it is the whole cause.
    """

    what: str
    error: str
    since: str = ""
    source: str = ""
    program: str = ""  # the one compiler that has it


class LanguageWithPitfalls(Language):
    pitfalls: Sequence[Pitfall] = ()
    toolchain = ""  # what its version numbers are those of, if not of the language

    def hidden_cause(
        self, source: str, errors: str, runtime: Runtime, version: Callable[[], str]
    ) -> str:
        for each in self.pitfalls:
            if not _fits(each, source, errors, runtime):
                continue
            if not each.since:
                return each.what
            if () < _numbers(installed := version()) < _numbers(each.since):
                needed = f"{self.toolchain or self.title} {each.since}"
                return f"{each.what} came with {needed}, and this machine has {installed}"
        return ""


def _fits(pitfall: Pitfall, source: str, errors: str, runtime: Runtime) -> bool:
    return bool(
        pitfall.program in ("", PurePath(runtime.program).name)
        and re.search(pitfall.error, errors, re.MULTILINE)
        and re.search(pitfall.source, source, re.MULTILINE)
    )


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)))
