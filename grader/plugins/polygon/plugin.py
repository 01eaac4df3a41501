"""Offers the format, and the checkers that its packages use."""

from collections.abc import Mapping

from grader import Format, hookimpl
lazy from grader import Blob, Event, EventFolder, Language
lazy from grader.checkers import Checker, ExitStatusChecker
lazy from grader.plugins.polygon.checking import Testlib, TestlibWithPoints
lazy from grader.plugins.polygon.event import read_package
lazy from grader.plugins.polygon.pack import packed_files
lazy from grader.plugins.polygon.variants import variants


class Polygon(Format):
    marks = ("problem.xml",)

    def read(self, folder: EventFolder) -> Event:
        return read_package(folder)

    def pack(self, event: Event) -> Mapping[str, Blob]:
        return packed_files(event)

    def variants(self, languages: Mapping[str, Language]) -> Mapping[str, Language]:
        return variants(languages)


@hookimpl
def grader_formats() -> dict[str, Format]:
    return {"polygon": Polygon()}


@hookimpl
def grader_checkers() -> dict[str, type[Checker]]:
    return {
        "testlib": Testlib,
        "testlib-points": TestlibWithPoints,
        "testlib-input": ExitStatusChecker,
    }
