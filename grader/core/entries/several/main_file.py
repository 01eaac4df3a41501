"""Decides which of a program's files is the main one."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.core.entries.several.names import extension, quoted
from grader.core.languages.base import Language
from grader.files.reading import Refusal

_MAY_BE_BUILT = re.compile(r"(^|/)(target|obj|build|out|dist)/", re.IGNORECASE)
_LOADS = rb"(?:^[ \t]*(?:import|from|use|do|source|\.) |\brequire|\binclude).{0,200}"
_RUNS_ALONE = re.compile(rb"__main__|require\.main|__FILE__ *==|== *__FILE__|unless caller")


class _Source(NamedTuple):
    path: str
    language: Language
    starts: bool  # whether it is known to have an entry point


def main_file(
    files: Mapping[str, bytes], stems: Sequence[str], extensions: Mapping[str, Language]
) -> str:
    """The path of the main file: the one named by the earliest stem, or the only possible one.

    Raises ValueError, with what to rename, if that is unclear.
    """
    sources = _candidates(files, extensions)
    found = _named(sources, stems)
    loading = [each for each in _named(sources, ["main"]) if each not in found]
    if len(found) == len(loading) == 1 and _is_library(found[0], loading[0], files):
        found = loading
    if len(found) > 1:
        advice = "keep that name for one of them"
    else:
        found = found or _likeliest(sources)
        advice = f"rename the one that runs to {stems[0]}{extension(found[0].path)}"
    if len(found) == 1:
        return found[0].path
    raise Refusal("its main file is unclear", f"{quoted(*(f.path for f in found))}; {advice}")


def _is_library(source: _Source, other: _Source, files: Mapping[str, bytes]) -> bool:
    """Whether the other file loads it, and it shows no sign of running by itself."""
    stem = re.escape(PurePosixPath(source.path).stem.encode())
    loads = re.search(_LOADS + rb"\b" + stem + rb"\b", files[other.path], re.MULTILINE)
    return bool(loads) and not (source.starts or _RUNS_ALONE.search(files[source.path]))


def _candidates(files: Mapping[str, bytes], extensions: Mapping[str, Language]) -> list[_Source]:
    """Its sources, less a build's copies and those beside one that has an entry point."""
    paths = [path for path in files if extension(path) in extensions]
    if not paths:
        raise _no_source(files, extensions)
    sources = []
    for path in [path for path in paths if not _MAY_BE_BUILT.search(path)] or paths:
        language = extensions[extension(path)]
        sources.append(_Source(path, language, _has_entry_point(files[path], language)))
    started = {each.language.name for each in sources if each.starts}
    return [each for each in sources if each.starts or each.language.name not in started]


def _no_source(files: Mapping[str, bytes], extensions: Mapping[str, Language]) -> Refusal:
    if zips := [path for path in files if extension(path) == ".zip"]:
        return Refusal("it holds no source file, and a zip inside it is not opened", quoted(*zips))
    if not files:
        return Refusal("it holds no source file")
    known = ", ".join(sorted(extensions))
    return Refusal(
        "it holds no source file", f"only {quoted(*files)}; a source ends in one of {known}"
    )


def _has_entry_point(data: bytes, language: Language) -> bool:
    if language.entry_point:
        with suppress(ValueError):
            return bool(re.search(language.entry_point, language.decode_source(data), re.MULTILINE))
    return False


def _named(sources: Sequence[_Source], stems: Sequence[str]) -> list[_Source]:
    """Of those with one of the stems, the ones nearest the top that have the earliest."""
    ranks = {
        source: (source.path.count("/"), stems.index(stem))
        for source in sources
        if (stem := PurePosixPath(source.path).stem.lower()) in stems
    }
    return [source for source, rank in ranks.items() if rank == min(ranks.values())]


def _likeliest(sources: Sequence[_Source]) -> list[_Source]:
    starting = [each for each in sources if each.starts]
    unknown = [each for each in sources if not each.language.entry_point]
    return starting or unknown or list(sources)
