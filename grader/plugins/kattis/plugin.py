"""Offers the format, and the checkers that its packages use."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from grader import Format, hookimpl

if TYPE_CHECKING:
    from grader import Blob, Event, EventFolder, Language
    from grader.checkers import Checker
    from grader.model import Finding


class Kattis(Format):
    # Other spellings count, so that the reader can say what to rename.
    marks = ("problem.yaml", "problem.yml", "problem.yaml.txt", "domjudge-problem.ini")

    def read(self, folder: EventFolder) -> Event:
        from grader.plugins.kattis.event import read_package

        return read_package(folder)

    def pack(self, event: Event) -> Mapping[str, Blob]:
        from grader.plugins.kattis.pack import packed_files

        return packed_files(event)

    def variants(self, languages: Mapping[str, Language]) -> Mapping[str, Language]:
        from grader.plugins.kattis.variants import variants

        return variants(languages)

    def advice(self, languages: Mapping[str, Language]) -> list[Finding]:
        from grader.plugins.kattis.variants import pypy_findings

        return pypy_findings(languages)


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
