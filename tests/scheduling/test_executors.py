"""`--scheduler` goes to a plugin's executor."""

import os
import re
import shutil
from dataclasses import dataclass

import pytest

from grader.core.scheduling.shipping import Packed, unpacked
from grader.model import FileBlob
from tests.kit import ROOT, require_language

# All that it carries is pickled, and its worker is a process with another environment.
EXECUTOR = """
import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from types import SimpleNamespace

from grader import hookimpl
from grader.executors import RemoteWorker

def begin(address, order):
    global worker
    os.environ["SAMPLE_PLACE"] = address
    worker = RemoteWorker(order)
    return worker.abilities

def do(task):
    return worker.do(task)

def end():
    worker.close()

@contextmanager
def connect(address, order):
    if address.endswith("broken"):
        raise ValueError("no such room")
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        workers = [process.submit(begin, address, order).result()]
        try:
            yield SimpleNamespace(
                workers=[] if address.endswith("empty") else workers,
                width=1,
                submit=lambda task: process.submit(do, task),
            )
        finally:
            process.submit(end)

@hookimpl
def grader_executors():
    return {"room": connect}
"""
JUDGE = """
    import os
    from pathlib import Path
    from grader import WrongAnswer, hookimpl

    @hookimpl
    def grader_judge(case, output):
        if output.strip() != case.expect.strip():
            word = Path(__file__).with_name("word.txt").read_text()
            raise WrongAnswer(f"{word} {os.environ.get('SAMPLE_PLACE')}")
"""


def test_a_plugins_executor_builds_and_judges_at_its_scheme(contest, install):
    require_language("c")
    contest.event("double", [{"name": "two", "input": "2", "expect": "4"}], plugin=JUDGE)
    contest.write("events/double/word.txt", "judged in")
    contest.entry("right", "double.c", '#include <stdio.h>\nint main() { puts("4"); }')
    contest.entry("wrong", "double.py", "print(5)")
    results = contest.results("--scheduler", "room://next-door", env=install(EXECUTOR))
    assert results["right"]["verdict"] == "accepted"
    assert results["wrong"]["cases"][0]["message"] == "judged in room://next-door"


def test_the_manuals_executor(doubling, install):
    (example,) = re.findall("```python\n(.*?)```", (ROOT / "docs/cluster.md").read_text(), re.S)
    doubling.entry("one", "double.py", "print(2 * int(input()))")
    assert doubling.verdicts("--scheduler", "here://", env=install(example)) == {"one": "accepted"}


@pytest.mark.parametrize(
    ("room", "said"), [("broken", "failed: ValueError: no such room"), ("empty", "has no worker")]
)
def test_an_executors_trouble_is_one_line(doubling, install, room, said):
    (told,) = doubling.error("--scheduler", f"room://{room}", env=install(EXECUTOR)).splitlines()
    assert f"the executor for room://{room} {said}" in told


def test_without_the_dask_folder_its_addresses_get_a_plain_message(doubling, install, tmp_path):
    left_out = shutil.ignore_patterns("dask")
    other = shutil.copytree(ROOT / "grader", tmp_path / "other/grader", ignore=left_out).parent
    for path, advice in {
        str(other): "leave it out to grade here",
        f"{other}{os.pathsep}{install(EXECUTOR)['PYTHONPATH']}": "the plugins here take room://",
    }.items():
        (told,) = doubling.error(
            "--scheduler", "nowhere://a", env={"PYTHONPATH": path}
        ).splitlines()
        assert told.endswith(f"no plugin takes --scheduler nowhere://a; {advice}")


@dataclass
class AFormatsOwn:
    anything: object


def test_blobs_go_along_wherever_a_format_puts_them_and_equal_ones_once(tmp_path):
    (path := tmp_path / "large").write_bytes(data := os.urandom(100_000))
    packed = Packed(AFormatsOwn({"deep": [(FileBlob(path),) for _ in range(10)]}))
    path.unlink()
    assert len(packed.data) < 2 * len(data)
    assert [blob.read() for (blob,) in unpacked(packed.data, {}).anything["deep"]] == [data] * 10
