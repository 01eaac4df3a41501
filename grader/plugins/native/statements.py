"""Reads an event's `statement.md`, and its translations."""

import re
from collections.abc import Mapping
from pathlib import Path

from grader.errors import GradeError
from grader.files.reading import MAX_SOURCE, listing, read_text

_STATEMENT = re.compile(r"statement(?:\.([\w-]+))?\.md", re.IGNORECASE)


def read_statements(folder: Path, notices: list[str]) -> Mapping[str, str]:
    statements = {}
    for path in listing(folder):
        if match := _STATEMENT.fullmatch(path.name):
            language = (match[1] or "en").lower().replace("_", "-")
            try:
                statements[language] = read_text(path, MAX_SOURCE).strip() + "\n"
            except GradeError as error:
                notices.append(f"{error} (ignored)")
    return statements
