"""Counts a program's bytes, for code golf."""

from grader.model import Event, Program

_USUAL_STEMS = ("main", "reference")


def size_of(program: Program, event: Event) -> int | None:
    """Of all its own files, with each source as it is run: in UTF-8, with plain line ends.

    A program can read its files' names, so those that its author was free to choose count too.
    A lone file is renamed before it runs. A source that is not text has no size.
    """
    if program.defect:
        return None
    names = set(program.files)
    stem = program.main.rpartition(".")[0].lower()
    if len(names) == 1 or stem in (*event.names, *_USUAL_STEMS):
        names.remove(program.main)
    in_names = sum(len(name.encode(errors="surrogateescape")) for name in names)
    return in_names + sum(data.size for data in program.files.values())
