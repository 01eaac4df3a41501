"""The time at which a verdict is told says little of the hidden cases."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from grader.core.feedback.freezing import pending_result
from grader.core.scheduling.stopwatch import Stopwatch
from grader.core.scheduling.turns import Turns
from grader.model import Attempt, Program, Verdict
from grader.plugins.server.live.pacing import Pacing
from tests.kit import wait_until
from tests.server.kit import RIGHT

WRONG = replace(
    pending_result(Attempt("one", "double", Program.of_source("a.py", "python", ""))),
    verdict=Verdict.WRONG_ANSWER,
)
SLEEPS = "import time\nif input() == '7': time.sleep({})\nprint(4)"


@pytest.fixture
def told_after(monkeypatch):
    """Gives when a result is told whose pieces ran side by side, on a clock of the test's own."""
    clock, pacing = SimpleNamespace(now=0), Pacing()
    monkeypatch.setattr("grader.core.scheduling.stopwatch.time", clock)
    clock.monotonic = lambda: clock.now

    def told_after(*pieces, waiting=0, scoring=0, **changes):
        clock.now = 0
        stopwatch = Stopwatch()
        for seconds in sorted(pieces):
            clock.now = waiting + seconds
            stopwatch.add(seconds)
        clock.now += scoring
        return pytest.approx(clock.now + pacing.delay(replace(WRONG, **changes), stopwatch))

    return told_after


def test_the_beat_doubles_and_never_shortens(told_after):
    times = [told_after(seconds) for seconds in (0.05, 0.3, 0.1, 1.7, 0.3, 1.1, 0.01)]
    assert times == [0.125, 0.5, 0.5, 2, 2, 2, 2]


def test_a_slow_attempt_delays_only_its_like(told_after):
    assert [told_after(3), told_after(0.1, verdict=Verdict.RUNTIME_ERROR)] == [4, 4]
    for change in ({"contestant": "two"}, {"event": "triple"}, {"points": 1}):
        assert told_after(0.1, **change) == 0.125
    for verdict in (Verdict.TIME_LIMIT, Verdict.COMPILE_ERROR):
        assert told_after(0.1, verdict=verdict) == 0.125


def test_pieces_side_by_side_count_once_and_scoring_counts_too(told_after):
    assert told_after(0.9, 0.8, 0.7) == 1
    assert told_after(0.1, scoring=1) == 2


def test_waiting_for_rivals_does_not_lengthen_the_beat(told_after):
    assert told_after(0.1, waiting=4.05) == 4.25
    assert told_after(0.1) == 0.125


def test_waiting_for_a_turn_is_not_a_jobs_own_time(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr("grader.core.scheduling.turns.time", clock)
    is_waiting = Event()

    class WatchedTurns(Turns):
        def _may_start(self, job, now):
            if not (may := super()._may_start(job, now)):
                is_waiting.set()
            return may

    turns = WatchedTurns(1)

    def job():
        began = turns.own_clock()
        with turns.taken():
            clock.now += 1
        return turns.own_clock() - began

    with ThreadPoolExecutor(1) as pool:
        with turns.taken():
            own = pool.submit(job)
            assert is_waiting.wait(60)
            clock.now += 30
        assert own.result() == 1


def test_nothing_shows_before_the_beat(serve, doubling, sandbox):
    cases = [{"name": f"n{n}", "input": n, "expect": 2 * n, "hidden": n == 7} for n in (2, 7)]
    doubling.event("double", cases)
    entrant = serve("--sandbox", sandbox).invite("one").sign_in()
    assert entrant.enter(SLEEPS.format(1.1))["verdict"] == "wrong-answer"
    # The beat is now 2 s or more. A busy machine can only make each of these later.
    began = time.monotonic()
    attempt = entrant.send(SLEEPS.format(0)).json["id"]
    check = entrant.send(RIGHT, kind="checks").json["id"]
    seen = []

    def look():
        paths = f"/api/attempts/{attempt}", f"/api/checks/{check}"
        verdicts = [entrant.get(path).json["verdict"] for path in paths]
        wrong = entrant.get("/attempts").words.lower().count("wrong answer")
        if time.monotonic() - began < 2:
            seen.append((*verdicts, wrong))
        return all(verdicts)

    wait_until(look)
    assert set(seen) == {(None, None, 1)}
