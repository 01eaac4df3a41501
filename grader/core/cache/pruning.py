"""Brings the cache within its bound, by dropping what was used longest ago."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from sqlite3 import Connection

from grader.core.cache.blobs import BlobStore, digests_in
from grader.core.cache.database import NAMES_A_FILE

_ROOM_IN_USE = """
    SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""


def prune(database: Connection, blobs: BlobStore, damaged: Sequence[Path], bound: int) -> None:
    """Remove orphans, and then as much as the bound asks. The caller holds the write lock.

    If it is killed, some records may be left without their files, and those count as absent.
    """
    contents = _Contents(database, blobs)
    contents.remove_orphans()
    room = bound - contents.size()
    for path in reversed(damaged):
        room -= path.stat().st_size
        if room < 0:
            path.unlink()
    if contents.size() <= bound:
        return
    keys = [key for (key,) in database.execute("SELECT key FROM uses ORDER BY used")]
    # What could never fit goes first, or it would push all the rest out before it went too.
    keys.sort(key=lambda key: contents.size_of_files(key) < bound)
    for key in keys:
        contents.drop(key)
        if contents.size() <= bound:
            return


class _Contents:
    """The records and the files that they share."""

    def __init__(self, database: Connection, blobs: BlobStore) -> None:
        self._database, self._blobs = database, blobs
        self._sizes = blobs.sizes()
        self._size_of_all_files = sum(self._sizes.values())
        self._files: defaultdict[bytes, set[str]] = defaultdict(set)
        for key, record in database.execute(
            f"SELECT key, record FROM records WHERE {NAMES_A_FILE}"
        ):
            self._files[key].update(digests_in(record))
        self._users = Counter(digest for digests in self._files.values() for digest in digests)

    def size(self) -> int:
        records: int = self._database.execute(_ROOM_IN_USE).fetchone()[0]
        return records + self._size_of_all_files

    def size_of_files(self, key: bytes) -> int:
        return sum(self._sizes.get(digest, 0) for digest in self._files[key])

    def remove_orphans(self) -> None:
        self._blobs.remove_unfinished()
        for digest in self._sizes.keys() - self._users.keys():
            self._remove(digest)

    def drop(self, key: bytes) -> None:
        self._database.execute("DELETE FROM records WHERE key = ?", [key])
        self._database.execute("DELETE FROM uses WHERE key = ?", [key])
        for digest in self._files[key]:
            self._users[digest] -= 1
            if not self._users[digest]:
                self._remove(digest)

    def _remove(self, digest: str) -> None:
        self._blobs.remove(digest)
        self._size_of_all_files -= self._sizes.pop(digest, 0)
