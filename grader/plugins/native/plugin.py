"""Offers the format."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from grader import Format, hookimpl

if TYPE_CHECKING:
    from grader import Blob, Event, EventFolder


class Native(Format):
    marks = ("event.yaml", "event.yml")
    trusted = True

    def read(self, folder: EventFolder) -> Event:
        from grader.plugins.native.event import read_event

        return read_event(folder)

    def pack(self, event: Event) -> Mapping[str, Blob]:
        from grader.plugins.native.pack import packed_files

        return packed_files(event)


@hookimpl
def grader_formats() -> dict[str, Format]:
    return {"native": Native()}
