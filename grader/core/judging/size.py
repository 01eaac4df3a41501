"""Counts a program's bytes, for code golf."""

from pathlib import PurePath

from grader.model import Event, Program
from grader.model.stamps import without_stamp

_USUAL_STEMS = ("main", "reference")


def size_of(program: Program, event: Event) -> int:
    """Of all its own files, with each source as it is run: in UTF-8, with plain line ends.

    A program can read its files' names, so those that its author was free to choose count too.
    """
    names = set(program.files)
    is_lone_file = without_stamp(PurePath(program.file).name) == program.main
    stem = program.main.rpartition(".")[0].lower()
    if is_lone_file or stem in (*event.names, *_USUAL_STEMS):
        names.remove(program.main)
    in_names = sum(len(name.encode(errors="surrogateescape")) for name in names)
    return in_names + sum(data.size for data in program.files.values())
