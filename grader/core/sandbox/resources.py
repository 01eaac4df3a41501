"""The cores and the memory that we may use: the machine's, or less in a container."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from grader.model import MIB

_TOP = Path("/")


def physical_memory() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def usable_memory(top: Path = _TOP) -> int:
    caps = (cap for folder in _cgroups("memory", top) for cap in _memory_cap(folder))
    return min((physical_memory(), *caps))


def free_memory() -> int:
    """The bytes that could still be had, with file caches given up."""
    free = [labelled("/proc/meminfo", "MemAvailable:") * 1024]
    for folder in _cgroups("memory", _TOP):
        for cap in _memory_cap(folder):
            stat = f"{folder}/memory.stat"
            free.append(cap - (labelled(stat, "anon ") or labelled(stat, "total_rss ")))
    return min(free)


def usable_cores(top: Path = _TOP) -> int:
    usable = getattr(os, "sched_getaffinity", None)
    cores = [len(usable(0)) if usable else os.cpu_count() or 1]
    for folder in _cgroups("cpu", top):
        numbers = _numbers(folder, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")
        if len(numbers) == 2:  # with no quota, there is only the period
            cores.append(math.ceil(numbers[0] / numbers[1]))
    return min(cores)


def default_jobs(memory_limit: float, top: Path = _TOP) -> int:
    """One for each core, as far as there is memory for each to use so many MiB."""
    return max(min(usable_cores(top), int(usable_memory(top) / (memory_limit * MIB))), 1)


def _cgroups(controller: str, top: Path) -> Iterator[Path]:
    """The folders of our cgroup and of those above it, in version 1 or 2."""
    with suppress(OSError):
        for line in (top / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                own = Path(path.lstrip("/"))
                yield from (top / "sys/fs/cgroup" / controllers / p for p in (own, *own.parents))


def _memory_cap(folder: Path) -> list[int]:
    return _numbers(folder, "memory.max", "memory.limit_in_bytes")


def _numbers(folder: Path, *names: str) -> list[int]:
    """Those in whichever of the files exist. No limit is written as `max` or as -1."""
    words = []
    for name in names:
        with suppress(OSError):
            words += (folder / name).read_text().split()
    return [int(word) for word in words if word.isdigit()]


def labelled(path: str, label: str) -> int:
    """The number after the label that starts a line of one of the kernel's files, or else 0."""
    with suppress(OSError, IndexError, ValueError), open(path, "rb") as file:
        return int((b"\n" + file.read()).split(f"\n{label}".encode())[1].split(None, 1)[0])
    return 0
