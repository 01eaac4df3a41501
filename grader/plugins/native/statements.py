"""Reads an event's `statement.md` and its translations, and finds the images beside them."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote
lazy import html

from grader.errors import GradeError
from grader.files.reading import is_tools_own, label, listing, read_text
from grader.model import Blob, FileBlob
from grader.statements import Statements
from grader.statements.illustrated import Illustrated
from grader.statements.sources import LARGEST_MARKDOWN, folded, is_image_name

_STATEMENT = re.compile(r"statement(?:\.([\w-]+))?\.md", re.IGNORECASE)
_IMAGE_OR_COMMENT = re.compile(r"!\[|<img|<!--", re.IGNORECASE)
_SOLUTIONS = re.compile(r"(?:reference(?:-[^/]*)?|mistakes)/", re.IGNORECASE)


def read_statements(folder: Path, notices: list[str]) -> Mapping[str, str]:
    texts = {}
    for path in listing(folder):
        if match := _STATEMENT.fullmatch(path.name):
            language = (match[1] or "en").lower().replace("_", "-")
            try:
                texts[language] = read_text(path, LARGEST_MARKDOWN).strip() + "\n"
            except GradeError as error:
                notices.append(f"{error} (ignored)")
    if not any(map(_IMAGE_OR_COMMENT.search, texts.values())):
        return texts
    images = dict(_images_in(folder.resolve()))
    return Statements(
        {code: Illustrated(text, _mentioned(images, text)) for code, text in texts.items()}
    )


def _images_in(folder: Path) -> Iterator[tuple[str, Blob]]:
    """None is read. A link counts only if it leads to a file that could be shown itself."""
    for parent, folders, names in folder.walk():
        folders[:] = sorted(name for name in folders if not is_tools_own(name))
        for path in (parent / name for name in sorted(names) if is_image_name(name)):
            if _may_be_shown(path, folder) and _may_be_shown(real := path.resolve(), folder):
                with suppress(OSError):
                    yield label(path, folder), FileBlob(real)


def _may_be_shown(path: Path, folder: Path) -> bool:
    is_public = path.is_relative_to(folder) and not _SOLUTIONS.match(label(path, folder))
    return is_public and path.is_file() and os.access(path, os.R_OK)


def _mentioned(images: Mapping[str, Blob], text: str) -> dict[str, Blob]:
    """An edit to any other is no edit to the statement. To parse it would slow a grading down."""
    spelt = _loosely(unquote(html.unescape(text)))
    return {name: data for name, data in images.items() if _loosely(Path(name).name) in spelt}


def _loosely(text: str) -> str:
    return folded(text.replace("\\", ""))
