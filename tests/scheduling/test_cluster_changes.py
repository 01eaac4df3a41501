"""`grade serve` and `grade events/` on a cluster whose workers and scheduler come and go."""

import json
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from tests.kit import GRADE, require_language, wait_until
from tests.packages.kit import add_package, enter
from tests.scheduling.kit import wait_for_job
from tests.server.conftest import serve  # noqa: F401
from tests.server.kit import RIGHT, WRONG

pytestmark = pytest.mark.slow

NAPS = f"import time; time.sleep(0.5); {RIGHT}"
RIGHT_ON_PYPY = f"import sys, time; time.sleep(0.2); assert 'PyPy' in sys.version; {RIGHT}"
HASTY = """
from grader.cli.main import main
from grader.plugins.dask import cluster
cluster._WORKER_SECONDS = 2
main()
"""


@contextmanager
def grading(contest, cluster, command=GRADE):
    argv = [*command, "events/", "--format", "json", "--scheduler", cluster.address]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(argv, cwd=contest.root, **pipes) as grader:
        try:
            yield grader
        finally:
            grader.kill()


def verdicts_of(grader):
    report, errors = grader.communicate(timeout=60)
    assert report, errors
    assert "Traceback" not in errors
    return [each["verdict"] for each in json.loads(report)["results"]]


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "stopped"])
def test_a_server_carries_on_when_its_only_worker_is_replaced(cluster, serve, ending):  # noqa: F811
    first, scratch = cluster.worker("first")
    entrant = serve("--scheduler", cluster.address).invite("entrant")
    sent = entrant.send(NAPS).json
    wait_for_job(scratch, "sleep")
    first.send_signal(ending)
    cluster.worker("second")
    assert entrant.verdict(sent["id"])["verdict"] == "accepted"
    assert entrant.enter(WRONG)["verdict"] == "wrong-answer"


def test_a_server_carries_on_when_the_scheduler_restarts(cluster, serve):  # noqa: F811
    _, scratch = cluster.worker("first")
    server = serve("--scheduler", cluster.address)
    early, meanwhile, late = map(server.invite, ("early", "meanwhile", "late"))
    sent = {early: early.send(NAPS).json}
    wait_for_job(scratch, "sleep")
    cluster.stop_scheduler()
    sent[meanwhile] = meanwhile.send(f"{RIGHT}  # meanwhile").json
    cluster.restart_scheduler()
    cluster.worker("second")
    sent[late] = late.send(f"{RIGHT}  # late").json
    verdicts = [person.verdict(each["id"])["verdict"] for person, each in sent.items()]
    assert verdicts == ["accepted"] * 3


@pytest.mark.parametrize("lost", ["worker", "scheduler"])
def test_a_grading_carries_on_with_its_judge_after_a_loss(cluster, contest, lost):
    judge = "from grader import hookimpl\n@hookimpl\ndef grader_judge(output): return '4' in output"
    contest.event("double", [{"name": f"{n}", "input": "2"} for n in "abc"], plugin=judge)
    enter(contest, one=NAPS, two=f"{NAPS}  # too")
    first, scratch = cluster.worker("first")
    with grading(contest, cluster) as grader:
        wait_for_job(scratch, "sleep")
        first.kill() if lost == "worker" else cluster.restart_scheduler()
        cluster.worker("second")
        assert verdicts_of(grader) == ["accepted"] * 2


def test_a_grading_carries_on_when_it_never_sees_the_cluster_empty(cluster, doubling):
    enter(doubling, one=NAPS)
    first, scratch = cluster.worker("first")
    with grading(doubling, cluster) as grader:
        wait_for_job(scratch, "sleep")
        grader.send_signal(signal.SIGSTOP)
        first.kill()
        cluster.worker("second")
        grader.send_signal(signal.SIGCONT)
        assert verdicts_of(grader) == ["accepted"]


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_a_server_stops_promptly_without_its_scheduler(cluster, serve, ending):  # noqa: F811
    _, scratch = cluster.worker("only")
    server = serve("--scheduler", cluster.address)
    server.invite("entrant").send(NAPS)
    wait_for_job(scratch, "sleep")
    cluster.scheduler.send_signal(ending)
    began = time.monotonic()
    server.stop()
    assert time.monotonic() - began < 9


def test_a_server_leaves_out_a_later_worker_without_pypy(cluster, contest, serve):  # noqa: F811
    require_language("pypy")
    add_package(contest, "package")
    cluster.worker("first")
    server = serve("--scheduler", cluster.address)
    people = [server.invite(f"entrant-{number}") for number in range(4)]
    assert people[0].enter(RIGHT_ON_PYPY, "package")["verdict"] == "accepted"
    cluster.worker("unlike", PATH=cluster.bare_path())
    sent = [each.send(f"{RIGHT_ON_PYPY}  # {n}", "package").json for n, each in enumerate(people)]
    verdicts = [who.verdict(each["id"])["verdict"] for who, each in zip(people, sent, strict=True)]
    assert verdicts == ["accepted"] * 4


def test_a_grading_says_that_only_an_unlike_worker_remains(cluster, contest):
    require_language("pypy")
    add_package(contest, "double")
    enter(contest, **{f"entrant-{n}": f"{RIGHT_ON_PYPY}  # {n}" for n in range(4)})
    first, scratch = cluster.worker("first")
    with grading(contest, cluster, [sys.executable, "-c", HASTY]) as grader:
        wait_for_job(scratch, "sleep")
        first.send_signal(signal.SIGSTOP)  # so that work is left, however long the other takes
        unlike, _ = cluster.worker("unlike", PATH=cluster.bare_path())
        first.kill()
        errors = grader.communicate(timeout=60)[1]
    assert grader.returncode == 2
    assert "is left out for being unlike" in errors
    assert "pypy3" in errors
    unlike.kill()
    cluster.worker("like")
    assert set(contest.verdicts("--scheduler", cluster.address).values()) == {"accepted"}


@pytest.mark.slow
@pytest.mark.parametrize("lost", ["worker", "scheduler"])
def test_a_server_judges_what_a_long_outage_kept_it_from(cluster, serve, install, lost):  # noqa: F811
    env = install("from grader.plugins.dask import cluster\ncluster._WORKER_SECONDS = 3")
    first, _ = cluster.worker("first", **env)
    hasty = ["env", f"PYTHONPATH={env['PYTHONPATH']}"]
    entrant = serve("--scheduler", cluster.address, wrapper=hasty).invite("entrant")
    first.kill() if lost == "worker" else cluster.stop_scheduler()
    sent = entrant.enter(RIGHT)
    assert sent["verdict"] == "judge-error"
    if lost == "scheduler":
        cluster.restart_scheduler()
    cluster.worker("second", **env)
    wait_until(lambda: entrant.verdict(sent["id"])["verdict"] == "accepted")
    assert entrant.standings()[0]["points"] == 1
