"""`--scheduler`, with a scheduler and a worker on 127.0.0.1."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from importlib.util import find_spec

import pytest

from tests.kit import lacking, wait_until
from tests.pinned.matching import told

LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
JUDGE = """
    import os
    from pathlib import Path
    from grader import WrongAnswer, hookimpl
    from .rules import WORD

    @hookimpl
    def grader_judge(output):
        if output.strip() != "4":
            data = Path(__file__).with_name("data.txt").read_text()
            raise WrongAnswer(f"{WORD} {data} {os.environ.get('SAMPLE_PLACE')}")
"""


@pytest.fixture
def address(tmp_path):
    if not find_spec("distributed"):
        lacking("Dask")
    found, log = tmp_path / "scheduler.json", tmp_path / "dask.log"
    with ExitStack() as stack:
        out = stack.enter_context(log.open("w"))
        for role, *flags in (
            ("scheduler", "--port", "0"),
            ("worker", "--no-nanny", "--nthreads", "1"),
        ):
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", role, "--scheduler-file", found, *flags, *LOCAL],
                cwd=tmp_path,
                env={**os.environ, "TMPDIR": str(tmp_path), "SAMPLE_PLACE": role},
                stderr=out,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
        wait_until(lambda: "Registered to" in log.read_text())
        yield json.loads(found.read_text())["address"]


def test_a_worker_judges_with_the_plugin_and_its_data(contest, address):
    contest.event("double", [{"name": "two", "input": "2", "expect": "4"}], plugin=JUDGE)
    contest.write("events/double/rules.py", "WORD = 'judged'")
    contest.write("events/double/data.txt", "by the")
    contest.entry("right", "double.py", "print(4)")
    contest.entry("wrong", "double.py", "print(5)")
    results = contest.results("--scheduler", address)
    assert told(results["right"]) == ("accepted", "")
    assert told(results["wrong"]) == ("wrong-answer", "judged by the worker")
