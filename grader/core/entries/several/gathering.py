"""Gathers the files that count from a folder or a zip, within limits."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.core.entries.several import litter
from grader.core.entries.several.code_pages import USUAL_CODE_PAGE, likeliest_code_page
from grader.core.entries.several.in_zip import open_zip, zip_items
from grader.core.entries.several.items import (
    MAX_LISTED,
    TOO_MANY_NAMES,
    Directory,
    File,
    Item,
    Special,
)
from grader.core.entries.several.names import check_distinct, checked_path, quoted
from grader.core.entries.several.on_disk import folder_items
from grader.files.reading import Refusal, as_reason
from grader.text import MIB

MAX_FILES = 200
MAX_FILE = 4 * MIB
MAX_TOTAL = 8 * MIB
MAX_ZIP = 32 * MIB


def files_in_folder(folder: Path) -> dict[str, bytes]:
    """A folder's files by path, in order. Raises ValueError with the reason for a refusal."""
    with as_reason():
        return _read(folder_items(folder))


def files_in_zip(data: bytes) -> dict[str, bytes]:
    """A zip's files by path, in order. Raises ValueError with the reason for a refusal."""
    opened = open_zip(data)
    files = _read(zip_items(opened, USUAL_CODE_PAGE))
    code_page = likeliest_code_page(opened.infolist(), files.values())
    return files if code_page == USUAL_CODE_PAGE else _read(zip_items(opened, code_page))


def _read(top: Sequence[Item]) -> dict[str, bytes]:
    files: list[tuple[str, bytes]] = []
    total = 0
    for path, file in _Walk(listed=len(top)).files(top, ""):
        if len(files) == MAX_FILES:
            raise Refusal(f"it holds more than the limit of {MAX_FILES} files")
        data = file.start(MAX_FILE + 1)
        if len(data) > MAX_FILE:
            limit = f"the limit of {MAX_FILE // MIB} MiB"
            raise Refusal(f"it holds a file larger than {limit}", quoted(path))
        total += len(data)
        if total > MAX_TOTAL:
            raise Refusal(f"it holds more than the limit of {MAX_TOTAL // MIB} MiB in all")
        files.append((path, data))
    check_distinct(path for path, _ in files)
    return dict(sorted(files))


class _Walk:
    """Finds the files that are no litter. It counts names, as empty folders cost time too."""

    def __init__(self, listed: int) -> None:
        self._listed = listed

    def files(self, items: Sequence[Item], above: str) -> Iterator[tuple[str, File]]:
        outputs = litter.output_names([item.name for item in items])
        for item in sorted(items, key=lambda item: item.name):
            if litter.is_tools_name(item.name):
                continue
            path = checked_path(above + item.name)
            if isinstance(item, Special):
                raise Refusal(f"it holds {item.description}", quoted(path))
            if isinstance(item, File):
                if not litter.is_executable(item):
                    yield path, item
            elif item.name.lower() not in outputs:
                yield from self._files_in(item, path)

    def _files_in(self, folder: Directory, path: str) -> Iterator[tuple[str, File]]:
        items = folder.contents()
        self._listed += len(items)
        if self._listed > MAX_LISTED:
            raise Refusal(TOO_MANY_NAMES)
        if not litter.is_tools_folder(folder.name, [item.name for item in items]):
            yield from self.files(items, f"{path}/")
