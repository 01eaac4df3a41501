"""Finds the script among a mail's attachments."""

from collections.abc import Collection, Mapping, Sequence

from grader.grading import HEADERS_AND_MODULES, files_in_zip, named_events
from grader.model import Event
from grader.plugins.mail.message.charsets import declared_text
from grader.plugins.mail.message.mime import Attachment

MAX_ZIPS = 5


def source_files(attached: Sequence[Attachment], extensions: Collection[str]) -> list[Attachment]:
    """The attached scripts and headers. With no loose script, those in zips count too.

    Raises ValueError for a zip that cannot be read.
    """
    files = list(attached)
    if not any(each.suffix in extensions for each in attached):
        # Office documents are zips too, so the name must agree. It may be disguised for a filter.
        zips = [each for each in attached if ".zip" in each.name.lower() and each.data[:2] == b"PK"]
        if len(zips) > MAX_ZIPS:
            raise ValueError(f"it has more than the limit of {MAX_ZIPS} zips")
        files += [file for each in zips for file in _unzipped(each)]
    return [each for each in files if each.suffix in (*extensions, *HEADERS_AND_MODULES)]


def _unzipped(archive: Attachment) -> list[Attachment]:
    try:
        files = files_in_zip(archive.data)
    except ValueError as error:
        raise ValueError(f"{archive.name} cannot be read: {error}") from error
    return [Attachment(f"{archive.name}/{path}", data, None) for path, data in files.items()]


def only_script(
    scripts: Sequence[Attachment], event: Event, events: Mapping[str, Event]
) -> Attachment | None:
    """The one of these that is the entry. Raises ValueError if that is unclear."""
    exact = [each for each in scripts if each.stem == event.name]
    likely = exact or [s for s in scripts if event in named_events(s.stem, events)] or scripts
    if len({each.data for each in likely}) > 1:
        raise ValueError(
            f"{len(likely)} attachments could be the entry; "
            f"send the whole program as one file, named after {event.name}"
        )
    return likely[0] if likely else None


def script_text(attachment: Attachment) -> str:
    try:
        return declared_text(attachment.data, attachment.charset)
    except ValueError as error:
        raise ValueError(f"{attachment.name} cannot be read: {error}") from error
