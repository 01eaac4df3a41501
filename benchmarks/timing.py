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

from grader.core.sandbox.inside.reaping import cpu_seconds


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
    own_cpu: float = 0  # the seconds that the command's first process used itself


def race(contenders: Sequence[Contender], rounds: int) -> list[Cost]:
    """Each contender's median wall time, and the peak memory of its largest process."""
    laps = [[run(each) for each in contenders] for _ in range(rounds)]
    return [
        Cost(
            statistics.median(c.seconds for c in costs),
            max(c.megabytes for c in costs),
            statistics.median(c.own_cpu for c in costs),
        )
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
            env={**_clean_environment(), **contender.env},
        )
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        seconds, own_cpu = time.perf_counter() - start, cpu_seconds(process.pid)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        errors.seek(0)
        said = out.read()
        if process.returncode or not contender.is_right(said):
            raise SystemExit(f"{contender.argv} went wrong:\n{said[-999:]}{errors.read()[-999:]}")
    return Cost(seconds, usage.ru_maxrss * 1024 / 1e6, own_cpu)


def _clean_environment() -> dict[str, str]:
    """A shell's variables can slow every start down: Node reads NODE_EXTRA_CA_CERTS, for one."""
    return {name: os.environ[name] for name in ("PATH", "HOME", "TMPDIR") if name in os.environ}
