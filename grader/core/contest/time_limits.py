"""`time-limits.yaml`, which keeps each derived time limit, and the record of how it came about."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.files.reading import find_yaml
from grader.files.writing import replace_whole, sole_writer
from grader.files.yaml_parser import read_yaml
from grader.files.yaml_writer import as_yaml
from grader.model import Event, LimitOrigin, Timing
from grader.model.problem import LEAST_LIMIT, MOST_LIMITS
from grader.model.solutions import Derivation

_RECORD = "time-limits.json"
_HEADER = """\
# CPU seconds for a case, in the events that give no limit of their own. You may edit the numbers.
# `grade verify --derive-limits` works them out again, and rewrites this file.
"""


class KeptLimits:
    """The limits in a folder's file, which is read when an event first needs it."""

    def __init__(self, folder: Path) -> None:
        self._file = find_yaml(folder, "time-limits") or folder / "time-limits.yaml"

    def applied_to(self, event: Event, key: str) -> Event:
        """The event with the limit that the file has under this key, unless it gives one."""
        timing = replace(event.timing, file=self._file, key=key)
        kept = None if timing.origin is LimitOrigin.GIVEN else self._limits.get(key)
        if kept is None:
            return replace(event, timing=timing)
        derivation = self._derivations.get(key)
        is_ours = derivation and derivation.seconds == kept
        derived = replace(
            timing, origin=LimitOrigin.DERIVED, derivation=derivation if is_ours else None
        )
        return replace(event.with_time_limit(kept), timing=derived)

    @cached_property
    def _limits(self) -> dict[str, float]:
        return _read(self._file)

    @cached_property
    def _derivations(self) -> dict[str, Derivation]:
        return _read_record(self._file)


def keep_limit(timing: Timing, derivation: Derivation, *, replacing: bool) -> float:
    """Save a limit, and return the one that holds, since another run may just have saved one.

    Raises OSError.
    """
    assert timing.file
    timing.file.parent.mkdir(parents=True, exist_ok=True)
    with sole_writer(timing.file.parent):
        limits = _read(timing.file)
        if replacing or timing.key not in limits:
            limits[timing.key] = derivation.seconds
            record = msgspec.json.encode(_read_record(timing.file) | {timing.key: derivation})
            replace_whole(timing.file.with_name(_RECORD), msgspec.json.format(record) + b"\n")
            replace_whole(timing.file, _HEADER.encode() + as_yaml(limits).read())
        return limits[timing.key]


def _read(path: Path) -> dict[str, float]:
    nodes = read_yaml(path).mapping() if path.exists() else {}
    limits: dict[str, float] = {}
    for written, node in nodes.items():
        # An event's name is in lower case. A package outside any contest goes by its path.
        key = written if written.startswith("/") else written.lower()
        if key in limits:
            node.fail(f"duplicate key {written!r}")
        limits[key] = node.number(LEAST_LIMIT, MOST_LIMITS["time"])
    return limits


def _read_record(beside: Path) -> dict[str, Derivation]:
    """Without it, every limit counts as the organiser's own, and stays."""
    with suppress(OSError, msgspec.DecodeError):
        record = beside.with_name(_RECORD).read_bytes()
        return msgspec.json.decode(record, type=dict[str, Derivation])
    return {}
