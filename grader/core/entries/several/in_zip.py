"""Lists a zip that is in memory as files and folders."""

import io
import re
import stat
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from grader.core.entries.several.code_pages import member_name
from grader.core.entries.several.items import (
    MAX_LISTED,
    TOO_MANY_NAMES,
    Directory,
    File,
    Item,
    Special,
)
from grader.core.entries.several.names import quoted
from grader.files.reading import Refusal

_LISTED_MARK = b"PK\1\2"
_DOS_FOLDER = 0x10
_ENCRYPTED = 0x1
_BOUNDED = (ZIP_STORED, ZIP_DEFLATED)  # Python unpacks the others with no bound on the size
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, OverflowError)
_ADVICE = "zip it again in the ordinary way"
_CLIMBS_OUT = re.compile(r"^/.|^[A-Za-z]:|(^|/)\.\.(/|$)", re.DOTALL)
_EMPTY_STEPS = re.compile(r"(?<![^/])\.?/")  # as in ./a and a//b


class _Member(NamedTuple):
    path: str  # from the folder that is being listed
    info: ZipInfo


def open_zip(data: bytes) -> ZipFile:
    """Read a zip's list of members. Raises ValueError with the reason for a refusal."""
    if not data.startswith(b"PK"):
        raise Refusal("it is not a zip, whatever its name; make one, or send a folder")
    # The zipfile package would read a list of any length into memory.
    if data.count(_LISTED_MARK) > MAX_LISTED:
        raise Refusal(TOO_MANY_NAMES)
    with _damage_refused():
        opened = ZipFile(io.BytesIO(data))
    # Members that share their bytes would have those unpacked over and over.
    if sum(info.compress_size for info in opened.infolist()) > len(data):
        raise Refusal("it is damaged: its files claim more room than it has")
    return opened


def zip_items(opened: ZipFile, code_page: str) -> list[Item]:
    """What lies at the top of a zip. Raises ValueError for a path that climbs out of it."""
    members = [_Member(_path(member_name(info, code_page)), info) for info in opened.infolist()]
    return _items(opened, [member for member in members if not _is_folder(member)])


def _path(name: str) -> str:
    path = name.replace("\\", "/")
    if _CLIMBS_OUT.search(path):
        raise Refusal("it holds a path that climbs out of it", quoted(name))
    return _EMPTY_STEPS.sub("", path)


def _is_folder(member: _Member) -> bool:
    marks = member.info.external_attr
    marked = bool(marks & _DOS_FOLDER) or stat.S_ISDIR(marks >> 16)
    return marked or not member.path or member.path.endswith("/")


def _items(opened: ZipFile, members: Iterable[_Member]) -> list[Item]:
    items: list[Item] = []
    folders: defaultdict[str, list[_Member]] = defaultdict(list)
    for path, info in members:
        name, _, rest = path.partition("/")
        kind = stat.S_IFMT(info.external_attr >> 16)  # 0 in a zip from Windows
        if rest:
            folders[name].append(_Member(rest, info))
        elif kind in (0, stat.S_IFREG):
            items.append(File(name, partial(_start, opened, info)))
        else:
            items.append(Special(name, kind == stat.S_IFLNK))
    for name, inside in folders.items():
        items.append(Directory(name, partial(_items, opened, inside)))
    return items


def _start(opened: ZipFile, member: ZipInfo, size: int) -> bytes:
    """Up to `size` bytes of a member, whatever size the zip claims for it."""
    if member.flag_bits & _ENCRYPTED:
        raise Refusal(f"it needs a password; {_ADVICE}")
    if member.compress_type not in _BOUNDED:
        raise Refusal(f"it is packed by a method other than Deflate; {_ADVICE}")
    with _damage_refused(), opened.open(member) as file:
        return file.read(size)


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except (ValueError, *_DAMAGE) as error:
        raise Refusal(f"it is damaged; {_ADVICE}") from error
