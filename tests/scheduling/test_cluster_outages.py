"""The Dask executor itself, through outages that are longer than its patience."""

import os
import time
from contextlib import ExitStack

import pytest
from distributed import Client, Future
from msgspec.structs import replace

from grader.core.scheduling.remote import RemotePool
from grader.errors import GradeError
from grader.model import Program
from grader.plugins.dask import cluster as dask_cluster
from tests.kit import require_language, wait_until
from tests.scheduling.kit import order

pytestmark = pytest.mark.slow

PROGRAM = Program.of_source("main.c", "c", "int main() {}")


@pytest.fixture
def connect(cluster, monkeypatch):
    require_language("c")
    with ExitStack() as stack:

        def connect(patience):
            executor = stack.enter_context(dask_cluster.connected(cluster.address, order()))
            monkeypatch.setattr(dask_cluster, "_WORKER_SECONDS", patience)
            return executor, RemotePool(executor)

        yield connect


def builds(pool):
    return not pool.build(PROGRAM).result(60).failure


@pytest.mark.parametrize(("lost", "cause"), [("worker", "every worker"), ("scheduler", "sched")])
def test_a_long_outage_fails_tasks_until_it_ends(cluster, connect, lost, cause):
    first, _ = cluster.worker("first")
    executor, pool = connect(patience=2)
    first.kill() if lost == "worker" else cluster.stop_scheduler()
    wait_until(lambda: (executor.workers, executor.width) == ([], 0))
    began = time.monotonic()
    with pytest.raises(GradeError, match=cause):
        builds(pool)
    assert time.monotonic() - began > 2
    with pytest.raises(GradeError, match=cause):
        pool.build(replace(PROGRAM, language="python")).result(1.5)
    if lost == "scheduler":
        cluster.restart_scheduler()
    cluster.worker("second")
    cluster.worker("third")
    wait_until(lambda: len(executor.workers) == 2)
    assert builds(pool)
    assert pool.width == 4


class Fatal:
    """It ends the process that unpickles it."""

    language = "c"

    def __reduce__(self):
        return os._exit, (1,)


def test_a_task_that_kills_its_workers_ends(cluster, connect, monkeypatch):
    monkeypatch.setattr(dask_cluster, "_TRIES", 2)
    first, _ = cluster.worker("first")
    _, pool = connect(patience=60)
    fatal = pool.build(Fatal())
    first.wait(60)
    cluster.worker("second")
    with pytest.raises(GradeError, match="in 2 tries"):
        fatal.result(60)
    cluster.worker("third")
    assert builds(pool)


def test_a_task_that_dask_cancels_is_sent_again(cluster, connect):
    cluster.worker("only")
    _, pool = connect(patience=60)
    with Client(cluster.address, set_as_default=False) as other:
        busy = other.submit(time.sleep, 3)
        wait_until(lambda: any(other.processing().values()))
        building = pool.build(PROGRAM)
        (keys,) = wait_until(lambda: [each for each in other.processing().values() if each[1:]])
        other.cancel([Future(key, other) for key in keys if key != busy.key], force=True)
        assert not building.result(60).failure
