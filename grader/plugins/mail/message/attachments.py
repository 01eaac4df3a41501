"""Finds the script among a mail's attachments."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import PureWindowsPath

from grader.core.entries.several.names import HEADERS_AND_MODULES
from grader.model import Event
from grader.plugins.mail.message.archives import Unzipper, is_zip
from grader.plugins.mail.message.charsets import declared_text
from grader.plugins.mail.message.languages import Language
from grader.plugins.mail.message.mime import Attachment


def attached_languages(
    attachments: Sequence[Attachment], languages: Collection[Language]
) -> list[Language]:
    """The languages of the loose scripts, or else the zipped. Raises ValueError for a bad zip."""

    def languages_of(files: Sequence[Attachment]) -> list[Language]:
        suffixes = {_script_name(file.name).suffix for file in files}
        owners = {each.name: each for each in languages if suffixes & set(each.owned_extensions)}
        return list(owners.values())

    return languages_of(attachments) or languages_of(_unzipped(attachments, languages))


def attached_script(
    attachments: Sequence[Attachment], event: Event, language: Language, *, pasted: bool
) -> Attachment | None:
    """The attachment that is the entry, if any.

    Raises ValueError if it is unclear which file is the entry.

    `pasted` is whether the body holds a program. That gives way only to a file that is clearly one.
    """
    if scripts := [each for each in attachments if _is_in(each.name, [language])]:
        return _only_one(scripts, event, language)
    try:
        zipped = _unzipped(attachments, [language])
        if pasted:
            return _only_one(_named_after(event.name, zipped), event, language)
    except ValueError:
        if pasted:
            return None
        raise
    untyped = [each for each in attachments if not _script_name(each.name).suffix]
    return _only_one(zipped or untyped, event, language)


def has_script_named(attachments: Sequence[Attachment], event: str, language: Language) -> bool:
    names = source_names(attachments, [language])
    return any(_script_name(name).stem == event and _is_in(name, [language]) for name in names)


def script_stems(attachments: Sequence[Attachment], languages: Collection[Language]) -> set[str]:
    """The names of the scripts, zipped ones too, in lower case and with no extension."""
    names = source_names(attachments, languages)
    return {_script_name(name).stem for name in names if _is_in(name, languages)}


def other_events_among(names: Collection[str], own: Event, events: Collection[Event]) -> list[str]:
    """The events besides `own` that files with these names are called after."""
    stems = {_script_name(name).stem for name in names} - _stems_for(own)
    return [event.name for event in events if stems & _stems_for(event)]


def is_named_after(event: str, script: Attachment) -> bool:
    return _script_name(script.name).stem == event


def source_names(attachments: Sequence[Attachment], languages: Collection[Language]) -> list[str]:
    """The names of the source files, zipped ones too, as far as a zip can be read."""
    names = [each.name for each in attachments]

    def note_without_unpacking(name: str) -> bool:
        names.append(name)
        return False

    unzipper = Unzipper(note_without_unpacking)
    for archive in filter(is_zip, attachments):
        with suppress(ValueError):
            unzipper.files(archive)
    return [
        name
        for name in names
        if _is_in(name, languages) or _script_name(name).suffix in HEADERS_AND_MODULES
    ]


def script_text(attachment: Attachment) -> str:
    try:
        return declared_text(attachment.data, attachment.charset)
    except ValueError as error:
        raise ValueError(f"{attachment.name} cannot be read: {error}") from error


def _unzipped(
    attachments: Sequence[Attachment], languages: Collection[Language]
) -> list[Attachment]:
    unzipper = Unzipper(lambda name: _is_in(name, languages))
    return [file for each in attachments if is_zip(each) for file in unzipper.files(each)]


def _only_one(scripts: Sequence[Attachment], event: Event, language: Language) -> Attachment | None:
    numbered = [each for each in scripts if _script_name(each.name).stem in _stems_for(event)]
    scripts = _named_after(event.name, scripts) or numbered or scripts
    if len({each.data for each in scripts}) > 1:
        raise ValueError(
            f"{len(scripts)} attachments could be the entry; "
            f"send the whole program as one file, {event.name}{language.extensions[0]}"
        )
    return scripts[0] if scripts else None


def _stems_for(event: Event) -> set[str]:
    """What people call a script for an event: its name, or its number as in event9."""
    gaps = () if event.number is None else ("", " ", "_", "-")
    return {event.name, *(f"event{gap}{event.number}" for gap in gaps)}


def _named_after(event: str, scripts: Sequence[Attachment]) -> list[Attachment]:
    return [each for each in scripts if is_named_after(event, each)]


def _is_in(name: str, languages: Collection[Language]) -> bool:
    return any(_script_name(name).suffix in each.extensions for each in languages)


def _script_name(name: str) -> PureWindowsPath:
    """A name in lower case, less any `.txt`.

    People add .txt to a script's name to get it past mail filters.
    """
    return PureWindowsPath(name.lower().removesuffix(".txt"))
