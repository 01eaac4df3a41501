"""A grading keeps to one kind of worker for each language, whatever its executor does."""

import shutil
from concurrent.futures import Future
from contextlib import closing

import pytest
from msgspec.structs import replace

from grader.core.scheduling.remote import RemotePool
from grader.errors import GradeError
from grader.executors import Abilities, RemoteWorker, Task
from grader.model import Program
from tests.kit import require_language
from tests.scheduling.kit import order


class ByHand:
    """An executor whose tasks the test answers."""

    def __init__(self, *workers):
        self.workers, self.width, self.sent = list(workers), 1, []

    def submit(self, task):
        self.sent.append((task, future := Future()))
        return future


def having(**stamps):
    return Abilities("bubblewrap", stamps)


def stamps_here(**settings):
    with closing(RemoteWorker(replace(order(), **settings))) as worker:
        return worker.abilities.stamps


def test_the_stamp_of_the_most_workers_is_kept():
    pool = RemotePool(executor := ByHand(having(c="odd"), having(c="usual"), having(c="usual")))
    assert pool.stamp("c") == "usual"
    executor.workers = [having(c="odd")]
    pool.build(Program.of_source("a.c", "c", ""))
    ((task, _),) = executor.sent
    assert (pool.stamp("c"), task.languages, task.stamps) == ("usual", ["c"], {"c": "usual"})


def test_a_second_language_is_settled_among_the_workers_of_the_first():
    pool = RemotePool(executor := ByHand(having(c="old c", perl="old perl")))
    assert pool.stamp("c") == "old c"
    executor.workers += [having(c="new c", perl="new perl")] * 2
    assert pool.stamp("perl") == "old perl"


def test_work_still_goes_out_while_every_worker_is_away():
    pool = RemotePool(executor := ByHand(having(c="usual")))
    executor.workers, executor.width = [], 0
    pool.build(Program.of_source("a.c", "c", ""))
    assert (executor.sent[0][0].stamps, pool.width) == ({"c": "usual"}, 1)


def test_work_is_sent_again_for_a_language_that_has_come_since():
    pool = RemotePool(executor := ByHand(having(c="")))
    building = pool.build(Program.of_source("a.c", "c", ""))
    executor.workers = [having(c="late")]
    executor.sent[0][1].set_exception(GradeError("unlike"))
    assert [task.stamps for task, _ in executor.sent] == [{}, {"c": "late"}]
    executor.sent[1][1].set_exception(GradeError("gone"))
    assert str(building.exception(0)) == "gone"


@pytest.mark.parametrize("stamp", ["another machine's", ""])
def test_a_worker_refuses_an_unlike_task_even_if_the_executor_drops_its_stamps(stamp):
    RemotePool(executor := ByHand(having(python=stamp))).build(
        Program.of_source("a.py", "python", "")
    )
    ((task, _),) = executor.sent
    with closing(RemoteWorker(order())) as worker, pytest.raises(GradeError, match="unlike"):
        worker.do(Task(task.languages, task.data, task.shared))


def test_a_stamp_follows_the_runtime_but_not_its_place_or_time(tmp_path, monkeypatch):
    stamps = []
    for place, padding in {"here": b"", "there": b"", "upgraded": b"\0"}.items():
        (folder := tmp_path / place / "bin").mkdir(parents=True)
        with shutil.copy(shutil.which("sh"), folder / "ownsh").open("ab") as program:
            program.write(padding)
        monkeypatch.setenv("PATH", str(folder), prepend=":")
        stamps.append(stamps_here(languages={"own": {"program": "ownsh"}})["own"])
    assert stamps[0] == stamps[1] != stamps[2]


def test_a_stamp_follows_the_settings():
    adjusted = stamps_here(languages={"python": {"time_factor": 2}})
    assert len({each["python"] for each in (stamps_here(), stamps_here(cold=True), adjusted)}) == 3


def test_without_pypy_only_a_packages_python_has_another_stamp(tmp_path, monkeypatch):
    require_language("pypy")
    equipped = stamps_here()
    if bwrap := shutil.which("bwrap"):
        (tmp_path / "bwrap").symlink_to(bwrap)
    monkeypatch.setenv("PATH", str(tmp_path))
    bare = stamps_here()
    assert bare["python"] == equipped["python"]
    assert bare[":python"] not in ("", equipped[":python"])
