"""Set-up that the pinned tests share."""

import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent

from tests.kit import GRADE, Contest, require

STORED = Path(__file__).parent / "stored"
ONE, TWO = "c-b2bed05b3a5f", "c-5690b193fe30"  # one@example.org and two@example.org
RULING = {
    "contestant": "sample-late",
    "event": "double",
    "points": 2,
    "reason": "The mail server was down",
}


def stored_contest(folder):
    require("perl")
    return Contest(shutil.copytree(STORED / "contest", folder))


def install(folder, code):
    """Lays a package out as pip would, and returns the environment that finds it."""
    (info := folder / "sample_package-1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: sample-package\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[grader]\nsample = sample_package\n")
    (folder / "sample_package").mkdir()
    (folder / "sample_package/__init__.py").write_text(dedent(code))
    return {"PYTHONPATH": str(folder)}


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


@contextmanager
def running(*args, cwd, log):
    """`grade` in the background, with all that it prints going to `log`."""
    with (
        log.open("w") as out,
        subprocess.Popen(
            [*GRADE, *args],
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=out,
            # Tests that a script started with `&` would hand down an ignored SIGINT.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
    ):
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(30)
            finally:
                process.kill()
