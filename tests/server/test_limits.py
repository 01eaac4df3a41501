"""The rate limits, at a closeness of requests that no client can arrange."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from werkzeug.exceptions import TooManyRequests

from grader.plugins.server.web.limits import RateLimits


@pytest.fixture
def hasty_threads():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(interval)


def test_requests_that_come_at_once_are_each_counted(hasty_threads):
    senders, rounds = 8, 100
    limit, together = RateLimits(senders * rounds).attempts, Barrier(senders, timeout=30)

    def send(_):
        together.wait()
        limit.spend("entrant")

    with ThreadPoolExecutor(senders) as threads:
        for _ in range(rounds):
            time.sleep(0.012)  # the library's timer has ended, and each of them would start it
            list(threads.map(send, range(senders)))
    with pytest.raises(TooManyRequests):
        limit.spend("entrant")
