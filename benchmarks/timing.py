"""Times commands in turn, so that each meets the same machine."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


@dataclass(frozen=True)
class Contender:
    """`is_right` sees the output of every run: a fast wrong answer is no result."""

    argv: Sequence[str | Path]
    is_right: Callable[[str], bool]
    env: Mapping[str, str] = field(default_factory=dict)
    cwd: Path | None = None


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def race(contenders: Sequence[Contender], rounds: int) -> list[Cost]:
    """Each contender's median wall time, and the peak memory of its largest process."""
    laps = [[run(each) for each in contenders] for _ in range(rounds)]
    return [
        Cost(statistics.median(c.seconds for c in costs), max(c.megabytes for c in costs))
        for costs in zip(*laps, strict=True)
    ]


def run(contender: Contender) -> Cost:
    with tempfile.TemporaryFile("a+") as out, tempfile.TemporaryFile("a+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            contender.argv,
            cwd=contender.cwd,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=errors,
            env={**os.environ, **contender.env},
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        errors.seek(0)
        said = out.read()
        if process.returncode or not contender.is_right(said):
            raise SystemExit(f"{contender.argv} went wrong:\n{said[-999:]}{errors.read()[-999:]}")
    return Cost(seconds, usage.ru_maxrss * 1024 / 1e6)
