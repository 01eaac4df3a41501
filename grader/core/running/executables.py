"""What a native program's headers say about how it will run."""

import struct
from contextlib import suppress
from typing import NamedTuple

from grader.core.sandbox.resources import physical_memory
from grader.model import Blob

_ELF_64_LITTLE_ENDIAN = b"\x7fELF\x02\x01"
_NAMES_THE_LOADER = 3  # PT_INTERP


class _Segment(NamedTuple):
    kind: int
    size: int  # in memory


def is_too_large_to_load(executable: Blob) -> bool:
    """Whether its static arrays pass the machine's memory. The kernel then ends it by signal 11."""
    return any(segment.size > physical_memory() for segment in _segments(executable))


def is_static(executable: Blob) -> bool:
    """Whether it loads no library, and so none of ours."""
    kinds = {segment.kind for segment in _segments(executable)}
    return bool(kinds) and _NAMES_THE_LOADER not in kinds


def _segments(executable: Blob) -> list[_Segment]:
    start = next(executable.chunks(), b"")
    if start.startswith(_ELF_64_LITTLE_ENDIAN):
        with suppress(struct.error, OverflowError):
            table, size, count = struct.unpack_from("<32xQ14xHH", start)
            places = (table + size * number for number in range(count))
            return [_Segment(*struct.unpack_from("<I36xQ", start, place)) for place in places]
    return []
