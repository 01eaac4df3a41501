"""Whose work gets a place, and whose program a core."""

from collections import Counter
from queue import SimpleQueue
from random import Random
from threading import Event, Thread
from types import SimpleNamespace

import pytest

from grader.core.contest.reading import read_contest
from grader.core.judging.opening import Options, open_judge
from grader.core.loading import Plugins
from grader.core.scheduling.fair_turns import FairTurns
from grader.core.scheduling.scheduler import Scheduler, Urgency
from grader.core.scheduling.turns import Owner, acting_for
from grader.model import Attempt, Program
from tests.kit import wait_until


@pytest.fixture
def scheduler():
    yield (scheduler := Scheduler())
    scheduler.stop()
    scheduler.join()


def test_attempts_go_before_checks_and_people_take_turns(scheduler):
    gate, order = Event(), []
    scheduler.fit(cores=1, places=1)
    scheduler.add("busy", Urgency.ATTEMPT, gate.wait)
    work = [("busy", "ATTEMPT"), ("a", "REJUDGING"), ("b", "CHECK"), ("c", "ATTEMPT")]
    for name, urgency in work:
        scheduler.add(name, Urgency[urgency], lambda name=name: order.append(name))
    gate.set()
    wait_until(lambda: len(order) == len(work))
    assert order == ["c", "busy", "b", "a"]


def test_the_time_that_somebody_has_had_fades(scheduler, monkeypatch):
    clock, order = SimpleNamespace(now=0, monotonic=lambda: clock.now), []
    monkeypatch.setattr("grader.core.scheduling.scheduler.time", clock)

    def take(seconds):
        clock.now += seconds

    def all_come_back():
        for name in ("lately", "long ago"):
            scheduler.add(name, Urgency.ATTEMPT, lambda name=name: order.append(name))

    scheduler.fit(cores=1, places=1)
    for name, seconds in {"long ago": 100, "between": 600, "lately": 10}.items():
        scheduler.add(name, Urgency.ATTEMPT, lambda seconds=seconds: take(seconds))
    scheduler.add("last", Urgency.ATTEMPT, all_come_back)
    wait_until(lambda: len(order) == 2)
    assert order == ["long ago", "lately"]


def test_many_accounts_at_one_address_leave_a_place_free(scheduler):
    gate, started = Event(), []

    def hog():
        started.append("hog")
        gate.wait(60)

    scheduler.fit(cores=1, places=4)
    for n in range(6):
        scheduler.add(f"hog-{n}", Urgency.ATTEMPT, hog, "one address")
    wait_until(lambda: len(started) >= 3, 10)
    scheduler.add("rival", Urgency.ATTEMPT, lambda: started.append("rival"), "another")
    wait_until(lambda: "rival" in started, 10)
    assert started == ["hog", "hog", "hog", "rival"]
    gate.set()


def test_all_of_a_rush_is_done_within_every_share(scheduler):
    rng, started, running = Random(0), SimpleQueue(), []

    def work(name, urgency, address):
        started.put((name, urgency, address, gate := Event()))
        gate.wait(60)

    scheduler.fit(cores=1, places=8)
    for _ in range(left := 2000):
        number, urgency = rng.randrange(100), rng.choice(list(Urgency))
        sent = f"account {number}", urgency, f"address {max(number, 90)}"
        scheduler.add(*sent[:2], lambda sent=sent: work(*sent), sent[2])
    while left:
        while not (running and started.empty()):
            running.append(started.get(timeout=60))
        names, urgencies, addresses, _ = zip(*running, strict=True)
        assert len(set(names)) == len(names)
        assert sum(each is not Urgency.ATTEMPT for each in urgencies) <= 4
        assert max(Counter(addresses).values()) <= 6
        running.pop(rng.randrange(len(running)))[-1].set()
        left -= 1


def test_an_owners_many_short_jobs_cannot_keep_a_long_one_waiting(monkeypatch):
    """Each case takes half a second, on a clock that only cases move."""
    cases, is_over = [], Event()
    for module in ("turns", "fair_turns"):
        clock = SimpleNamespace(monotonic=lambda: len(cases) / 2)
        monkeypatch.setattr(f"grader.core.scheduling.{module}.time", clock)
    monkeypatch.setattr("grader.core.scheduling.fair_turns.has_room_for_more", lambda: False)
    turns, audit = FairTurns(jobs=1), Owner()
    monkeypatch.setattr(turns, "_waiting", in_line := [])

    def short_jobs():
        while len(cases) < 40:
            with acting_for(audit), turns.taken():
                wait_until(lambda: len(in_line) == 2 or is_over.is_set(), 10)
                cases.append("short")
        is_over.set()

    threads = [Thread(target=short_jobs, daemon=True) for _ in range(2)]
    with turns.taken():
        for thread in threads:
            thread.start()
        while not is_over.is_set():
            wait_until(lambda: len(in_line) == 2 or is_over.is_set(), 10)
            cases.append("long")
            turns.offer()
    for thread in threads:
        thread.join(10)
    assert cases[:40].count("long") >= 10


def test_judges_that_share_a_scheduler_keep_to_one_jobs(scheduler, contest, tmp_path, monkeypatch):
    """As two snapshots of a served contest do. One of them runs its cases as shrinking does."""
    monkeypatch.setattr("grader.core.scheduling.fair_turns.has_room_for_more", lambda: False)
    plugin = f"""
        import time
        from pathlib import Path
        from grader import hookimpl

        @hookimpl
        def grader_judge():
            lock = Path({str(tmp_path / "lock")!r})
            lock.touch(exist_ok=False)
            time.sleep(0.1)
            lock.unlink()
            return True
    """
    contest.event("task", [{"name": str(n), "input": ""} for n in range(3)], plugin=plugin)
    plugins, program = Plugins(), Program.of_source("task.py", "python", "")
    opening = read_contest(contest.root, plugins), plugins, Options(jobs=1, shared=scheduler), print
    with open_judge(*opening) as old, open_judge(*opening) as new:
        result, job = old.submit(Attempt("one", "task", program)), new.suite("task").job(program)
        with new.worker.open(job) as judge:
            while not result.done():
                assert judge(job.cases[0]).verdict == "accepted"
        assert result.result().verdict == "accepted"
