"""Builds contests on disk, and drives the real `grade` command."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from textwrap import dedent

import pytest
import yaml

from grader.core.loading import Plugins
from grader.core.sandbox.choice import choose_sandbox
from grader.errors import GradeError
from tests import forking

ROOT = Path(__file__).parent.parent
GRADE = [sys.executable, "-m", "grader"]
ON_PYPY = {"languages": {"python": {"program": "pypy3"}}}


def grade(*args, cwd=None, env=None, stdin="", status=0, fork=True):
    """Run `grade`, and check its exit status (None: any) and that it shows no traceback.

    A test of start-up, imports or hash seeds needs a new interpreter, which is `fork=False`.
    """
    args, env = [*map(str, args)], {**os.environ, **(env or {})}
    if fork and forking.can_fork(env):
        done = forking.run(args, cwd, env, stdin)
    else:
        done = subprocess.run(
            [*GRADE, *args],
            cwd=cwd,
            env=env,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=forking.TIMEOUT,
        )
    assert "Traceback" not in done.stderr, done.stderr
    assert status in (None, done.returncode), f"{done.returncode}\n{done.stdout}\n{done.stderr}"
    return done


def lacking(what):
    """Skip for something that a user may not have. CI has everything."""
    if os.environ.get("CI"):
        pytest.fail(f"{what} is missing, and CI must have it")
    pytest.skip(f"{what} is missing")


def matrix(values, quick=()):
    """Parameters of which `make test` takes only the quick ones."""
    return [
        pytest.param(each, marks=() if each in quick else pytest.mark.matrix) for each in values
    ]


def require(*programs):
    for program in programs:
        if not shutil.which(program):
            lacking(program)


class Contest:
    def __init__(self, root):
        self.root = Path(root)
        for folder in ("events", "expected", "submissions"):
            (self.root / folder).mkdir(parents=True, exist_ok=True)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, bytes | str):
            content = yaml.safe_dump(content, allow_unicode=True, sort_keys=False)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return path

    def event(self, name, cases=(), generate=(), reference=None, plugin=None, **settings):
        self.write(f"events/{name}/event.yaml", {"title": name.title(), **settings})
        self.write(f"expected/{name}.yaml", {"cases": list(cases), "generate": list(generate)})
        if generate:
            self.fix_seed()
        if reference:
            self.write(f"events/{name}/reference.py", reference)
        if plugin:
            self.write(f"events/{name}/plugin.py", plugin)

    def borrow(self, name, *, references=("reference.py",)):
        """Copy one of the sample's events, leaving out the slow references."""
        folder = shutil.copytree(ROOT / "events" / name, self.root / "events" / name)
        for path in folder.glob("reference.*"):
            if path.name not in references:
                path.unlink()
        shutil.copytree(ROOT / "expected", self.root / "expected", dirs_exist_ok=True)
        self.fix_seed()

    def fix_seed(self):
        """Left to itself, a contest would draw other cases in each run of the tests."""
        self.write("seed.txt", "the tests' seed")

    def entry(self, contestant, file, source):
        return self.write(f"submissions/{contestant}/{file}", source)

    def grade(self, *args, **settings):
        return grade(*args, cwd=self.root, **settings)

    def report(self, *args, kept=False, **settings):
        """A test of another way to run would learn nothing from verdicts that were `kept`."""
        done = self.grade("events/", "--format", "json", *args, **settings)
        assert kept or "Their verdicts stand" not in done.stderr, "pass --no-cache, or kept=True"
        return json.loads(done.stdout)

    def results(self, *args, **settings):
        """Results by contestant, for contests in which each has one entry."""
        return {each["contestant"]: each for each in self.report(*args, **settings)["results"]}

    def verdicts(self, *args, **settings):
        return {who: each["verdict"] for who, each in self.results(*args, **settings).items()}

    def error(self, *args, **settings):
        """What a bad contest is told."""
        return self.grade(*(args or ["events/"]), status=2, **settings).stderr


@cache  # a probe starts a sandbox
def require_sandbox(name):
    try:
        choose_sandbox(name, ())
    except GradeError:
        lacking(f"the {name} sandbox")


def require_language(name):
    """`pypy` stands for Python as a contest can choose it."""
    if name == "pypy":
        require("pypy3")
    elif not _is_installed(name):
        lacking(name)


@cache
def _is_installed(language):
    return Plugins().languages[language].find_runtime() is not None


def bare_path(folder):
    """A PATH with the sandbox on it, and no runtime."""
    (bare := folder / "bin").mkdir()
    if bwrap := shutil.which("bwrap"):
        (bare / "bwrap").symlink_to(bwrap)
    return str(bare)


def processes_within(folder):
    """The processes whose working directory is in a folder that a test made."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if str((process / "cwd").readlink()).startswith(str(folder)):
                found.append(int(process.name))
    return found


@contextmanager
def busy_loops(cores):
    """Keep a loop spinning on each of these cores. Each also ends by itself, in time."""
    spin = "import time\nend = time.monotonic() + 900\nwhile time.monotonic() < end: pass"
    with ExitStack() as stack:
        for core in cores:
            loop = stack.enter_context(subprocess.Popen([sys.executable, "-c", spin]))
            stack.callback(loop.kill)
            os.sched_setaffinity(loop.pid, {core})
        yield


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value
