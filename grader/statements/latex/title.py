"""Reads the problem's name from a LaTeX statement, as plain text."""

import re
from collections.abc import Mapping

from grader.model import Blob
from grader.statements.latex.expansion import LARGEST_SOURCE, Expander
from grader.statements.latex.tokens import Reader, spelt
from grader.statements.sources import UnusableFile, read_text

_PLAIN_NAME = re.compile(r"%%[ \t]*plainproblemname:[ \t]*(\S.*)")
_NAME = re.compile(r"\\problemname\s*(\{.{0,300})", re.DOTALL)
# Nested, each of these can double the library's work.
_MOST_BRACKETS, _MOST_BRACES = 4, 12


def title_in(name: str, files: Mapping[str, Blob]) -> str:
    """The title that a file states, which is empty if it leaves that to `problem.yaml`."""
    try:
        source = read_text(files[name], LARGEST_SOURCE)
    except UnusableFile:
        return ""
    if plain := _PLAIN_NAME.search(source):
        return plain[1].strip()
    if not (stated := _NAME.search(Expander(files, {}).expand(source))):
        return ""
    title = spelt(Reader.of(stated[1]).argument())
    return " ".join(_plain(title).split())


def _plain(title: str) -> str:
    if title.strip() == r"\problemyamlname":
        return ""
    if not re.search(r"[\\${~`]|--|''", title):
        return title
    if title.count("[") > _MOST_BRACKETS or title.count("{") > _MOST_BRACES:
        return title
    from pylatexenc.latex2text import LatexNodes2Text

    try:
        return str(LatexNodes2Text().latex_to_text(title))
    except Exception:  # on broken input, the library fails in many ways
        return title
