"""Opens attached zips, in memory and within limits."""

import io
import stat
import zipfile
from collections.abc import Callable, Iterator
from pathlib import PureWindowsPath

from grader.files.reading import MAX_SOURCE
from grader.files.zips import ZipRefusal, damage_refused, read_start
from grader.model import MIB
from grader.plugins.mail.message.mime import Attachment

MAX_FILES = 200
MAX_UNPACKED = 10 * MIB
MAX_NESTING = 2


def is_zip(attachment: Attachment) -> bool:
    """Whether an attachment is a zip.

    Office documents are zips too, so the name must agree. It may be disguised for a filter.
    """
    return ".zip" in attachment.name.lower() and attachment.data.startswith(b"PK")


class Unzipper:
    """Unpacks a mail's zips.

    Its limits hold over all the zips of one mail. It unpacks only files with `wanted` names.
    """

    def __init__(self, wanted: Callable[[str], bool]) -> None:
        self._wanted = wanted
        self._files, self._bytes = 0, 0

    def files(self, archive: Attachment) -> list[Attachment]:
        """A zip's wanted files.

        Each is named by its path, from the zip's own name. Raises ValueError with the cause.
        """
        try:
            with damage_refused():
                return list(self._walk(archive, depth=1))
        except ZipRefusal as error:
            raise ValueError(f"its zip {archive.name} {error}") from error

    def _walk(self, archive: Attachment, depth: int) -> Iterator[Attachment]:
        if depth > MAX_NESTING:
            raise ZipRefusal(f"nests deeper than the limit of {MAX_NESTING} zips")
        with zipfile.ZipFile(io.BytesIO(archive.data)) as opened:
            self._files += len(opened.infolist())
            if self._files > MAX_FILES:
                raise ZipRefusal(f"holds more than the limit of {MAX_FILES} files")
            for member in filter(_is_own_file, opened.infolist()):
                name = f"{archive.name}/{member.filename}"
                if name.lower().endswith(".zip"):
                    inner = Attachment(name, self._unpack(opened, member, MAX_UNPACKED), None)
                    yield from self._walk(inner, depth + 1)
                elif self._wanted(name):
                    yield Attachment(name, self._unpack(opened, member, MAX_SOURCE), None)

    def _unpack(self, opened: zipfile.ZipFile, member: zipfile.ZipInfo, most: int) -> bytes:
        data = read_start(opened, member, most + 1)
        if len(data) > most:
            raise ZipRefusal(f"holds a file larger than the limit of {most // MIB} MiB")
        self._bytes += len(data)
        if self._bytes > MAX_UNPACKED:
            raise ZipRefusal(f"unpacks to more than the limit of {MAX_UNPACKED // MIB} MiB")
        return data


def _is_own_file(member: zipfile.ZipInfo) -> bool:
    """Not a folder, a link, or what a Mac or an editor keeps beside people's files."""
    parts = PureWindowsPath(member.filename).parts
    hidden = any(part.startswith((".", "__MACOSX")) and part != ".." for part in parts)
    return bool(parts) and not (
        hidden or member.is_dir() or stat.S_ISLNK(member.external_attr >> 16)
    )
