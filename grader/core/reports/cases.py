"""The parts of a case as a reader is shown them, each with its label."""

import re
import shlex
from collections.abc import Mapping
from typing import NamedTuple

from grader.core.checking.answers import file_text
from grader.files.times import format_time
from grader.model import Blob, Case, as_blob
from grader.model.names import is_folder_name
from grader.text import plural

INPUT = "Input"
_SNIFFED = 1 << 16
_SPEAKER = re.compile("^[<>]", re.MULTILINE)


class Part(NamedTuple):
    label: str
    data: Blob


def given_parts(
    case: Case, most_files: int, shared: Mapping[str, Blob] | None = None
) -> list[Part]:
    """What a program is given. Its own files come before those that are `shared` by every case."""
    parts = []
    if case.args:
        parts.append(Part("Arguments", as_blob(shlex.join(case.args))))
    if case.now:
        parts.append(Part("Clock", as_blob(format_time(case.now))))
    if case.example and case.example.is_dialogue:
        parts.append(Part("Dialogue", _with_speakers(case.data)))
    elif case.data.size or not case.environment:
        parts.append(Part(INPUT, case.data))
    files = sorted(case.environment.files.items(), key=lambda file: file[0] in (shared or {}))
    return [*parts, *_file_parts(dict(files), "File", most_files)]


def expected_files(case: Case, most_files: int) -> list[Part]:
    return _file_parts(case.answer_files, "Writes", most_files)


def readable(data: Blob) -> Blob:
    """A text file as text, however it is encoded. A binary one is described."""
    start = next(data.chunks(), b"")[:_SNIFFED]
    if data.size > _SNIFFED and b"\0" not in start:
        return data
    text = file_text(start)
    if text is None:
        return as_blob(f"(binary, {plural(data.size, 'byte')}: {start[:12].hex(' ')} ...)")
    return as_blob(text)


def _with_speakers(dialogue: Blob) -> Blob:
    text = _SPEAKER.sub(
        lambda mark: "judge  " if mark[0] == "<" else "you    ", dialogue.head(_SNIFFED)
    )
    return as_blob(text)


def _file_parts(files: Mapping[str, Blob], label: str, most: int) -> list[Part]:
    parts = [
        Part(f"Folder {name}", as_blob("(empty)"))
        if is_folder_name(name)
        else Part(f"{label} {name}", readable(files[name]))
        for name in list(files)[:most]
    ]
    if rest := list(files)[most:]:
        parts.append(Part(plural(len(rest), "more file"), as_blob(", ".join(rest))))
    return parts
