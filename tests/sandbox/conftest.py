"""The conformance suite runs in each sandbox, as the present user and, under root, as nobody."""

import json
import os
import shutil
import site
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.kit import GRADE, ROOT, Contest, lacking

NOBODY = 65534


class Rig:
    """A contest, a home and a temporary folder that belong to the user under test."""

    def __init__(self, folder, sandbox, user, command):
        self.folder, self.sandbox, self.user = folder, sandbox, user
        self._command, self._extra = command
        self.contest = Contest(folder / "contest")
        self.home, self.tmp = folder / "home", folder / "tmp"
        self.home.mkdir()
        self.tmp.mkdir()

    def event(self, cases=1, **settings):
        """The event `probe`, in which the right output is `ok`."""
        listed = [{"name": f"case-{n}", "input": str(n), "expect": "ok"} for n in range(cases)]
        self.contest.event("probe", listed, **settings)

    def enter(self, **sources):
        """Python entries by contestant. A name that ends in _pl, _sh or _c picks that language."""
        for name, source in sources.items():
            end = name.rpartition("_")[2]
            self.contest.entry(name, f"probe.{end if end in ('pl', 'sh', 'c') else 'py'}", source)

    def start(self, *args):
        if self.user is not None:
            for path in (self.folder, *self.folder.rglob("*")):
                os.lchown(path, self.user, self.user)
        places = {"HOME": str(self.home), "TMPDIR": str(self.tmp), "PATH": os.environ["PATH"]}
        return subprocess.Popen(
            [*self._command, "events/", "--sandbox", self.sandbox, "--format", "json", *args],
            cwd=self.contest.root,
            env={**places, **self._extra, "GRADER_SECRET": "swordfish"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            user=self.user,
            group=self.user,
            extra_groups=None if self.user is None else [],
        )

    def results(self, *args):
        out, err = (process := self.start(*args)).communicate(timeout=300)
        assert process.returncode == 0, err + out
        report = json.loads(out)
        assert report["sandbox"] == self.sandbox
        assert list(self.tmp.iterdir()) == []
        return {each["contestant"]: each for each in report["results"]}

    def failures(self):
        """Each entry that was not accepted, with its first message."""
        return {
            who: next(case["message"] for case in each["cases"] if case["message"])
            for who, each in self.results().items()
            if each["verdict"] != "accepted"
        }


@pytest.fixture(scope="session")
def command_for_nobody():
    """The grader on this Python, or on the system's if this one lies where nobody cannot go."""
    python = os.path.realpath(Path(sys.base_prefix, "bin/python3"))
    if not all(folder.stat().st_mode & stat.S_IXOTH for folder in Path(python).parents):
        python = "/usr/bin/python3"
    if not os.access(python, os.X_OK):
        lacking(python)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        shutil.copytree(ROOT / "grader", Path(folder, "grader"))
        shutil.copytree(
            site.getsitepackages()[0],
            packages := Path(folder, "site-packages"),
            ignore=shutil.ignore_patterns("playwright*", "mypy*", "distributed*", "dask*"),
        )
        extra = {"PYTHONPATH": f"{folder}:{packages}"}
        if subprocess.run([python, "-c", "import msgspec"], env=extra).returncode:
            lacking(f"a {python} of this Python's version")
        yield [python, "-m", "grader"], extra


@pytest.fixture(
    params=["self", pytest.param("nobody", marks=pytest.mark.matrix)]
    if os.geteuid() == 0
    else ["self"]
)
def rig(request, sandbox):
    with tempfile.TemporaryDirectory() as folder:
        if request.param == "self":
            yield Rig(Path(folder), sandbox, None, (GRADE, {}))
        else:
            yield Rig(Path(folder), sandbox, NOBODY, request.getfixturevalue("command_for_nobody"))
