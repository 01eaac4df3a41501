"""Offers the format, and the checkers that its packages use."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from grader import Format, hookimpl

if TYPE_CHECKING:
    from grader import Blob, Event, EventFolder
    from grader.checkers import Checker


class Kattis(Format):
    # Other spellings count, so that the reader can say what to rename.
    marks = ("problem.yaml", "problem.yml", "problem.yaml.txt")

    def read(self, folder: EventFolder) -> Event:
        from grader.plugins.kattis.event import read_package

        return read_package(folder)

    def pack(self, event: Event) -> Mapping[str, Blob]:
        from grader.plugins.kattis.pack import packed_files

        return packed_files(event)


@hookimpl
def grader_formats() -> dict[str, Format]:
    return {"kattis": Kattis()}


@hookimpl
def grader_checkers() -> dict[str, type[Checker]]:
    from grader.plugins.kattis.checkers.default import DefaultValidator
    from grader.plugins.kattis.checkers.programs import InputValidation, OutputValidators

    return {
        "kattis-default": DefaultValidator,
        "kattis-output": OutputValidators,
        "kattis-input": InputValidation,
    }
