"""Tells what editors and builds leave among a program's files from what its author wrote."""

import re
from collections.abc import Collection
from typing import NamedTuple

from grader.core.entries.several.items import File
from grader.core.entries.several.names import extension
from grader.files.reading import is_litter

_TOOLS_NAME = re.compile(
    r"node_modules|cmakefiles|cmake-build-.*|dist-newstyle|nbproject|icon\r"
    r"|.*\.(dsym|xcodeproj|egg-info|class|jar|pyc|o|obj|a|so|dylib|dll|exe|pdb|ilk|gch|pch|hi)"
)
# A virtual environment, CMake's folder, and Cargo's or any other cache, whatever their names
_TOOLS_MARKS = frozenset({"pyvenv.cfg", "cmakecache.txt", "cachedir.tag"})
_EXECUTABLE_MARKS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


class _Output(NamedTuple):
    """Patterns for a build's folder, and for a name beside or inside it that shows it to be one."""

    name: str
    beside: str
    inside: str


# The name alone is not enough: Perl programs live in bin/, and `target` may be a package.
_OUTPUTS = (
    _Output("target", r"cargo\.toml|pom\.xml|build\.sbt", "debug|release|classes"),
    _Output("bin|obj", r".*\.(csproj|cbp)|\.classpath", r"debug|release|project\.assets\.json"),
    _Output("build|dist", r"build\.(gradle|gradle\.kts|xml)|setup\.py", "classes|cmakefiles"),
    _Output("out", r".*\.iml", "production"),
    _Output("x64|debug|release", r".*\.(sln|vcxproj)", r".*\.(tlog|pdb)"),
)


def is_tools_name(name: str) -> bool:
    return is_litter(name.lower()) or bool(_TOOLS_NAME.fullmatch(name.lower()))


def output_names(beside: Collection[str]) -> set[str]:
    """The folders that a build would make here, by the project files among these names."""
    shown = [each for each in _OUTPUTS if _any_is(each.beside, beside)]
    return {name for each in shown for name in each.name.split("|")}


def is_tools_folder(name: str, inside: Collection[str]) -> bool:
    """Whether the names inside a folder show that a tool made it."""
    if _TOOLS_MARKS & {each.lower() for each in inside}:
        return True
    return any(_any_is(each.name, [name]) and _any_is(each.inside, inside) for each in _OUTPUTS)


def is_executable(file: File) -> bool:
    """Whether it is what a compiler leaves on Linux or macOS, where that has no extension."""
    return extension(file.name) in ("", ".out") and file.start(4) in _EXECUTABLE_MARKS


def _any_is(pattern: str, names: Collection[str]) -> bool:
    return any(re.fullmatch(pattern, name.lower()) for name in names)
