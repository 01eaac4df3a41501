"""How much, and how often, a stranger may send."""

import math
import time
from collections import OrderedDict, deque
from threading import Lock

from werkzeug.exceptions import TooManyRequests

from grader.text import MIB

LARGEST_UPLOAD = 1 * MIB
TOO_LARGE = f"That is too large. A file, or all in a zip, may have {LARGEST_UPLOAD // MIB} MiB."
LARGEST_REQUEST = LARGEST_UPLOAD + (64 << 10)  # with the form around it
MOST_STORED = 16 * MIB  # in one contestant's attempts, unpacked
MOST_ACCOUNTS = 5000  # beyond which nobody may register
LONGEST_NAME, LONGEST_MESSAGE = 40, 2000
_MINUTE = 60


class RateLimit:
    """Lets each sender do something `most` times in any minute."""

    def __init__(self, most: int, what: str) -> None:
        self._most, self._what, self._lock = most, what, Lock()
        self._times: OrderedDict[str, deque[float]] = OrderedDict()  # the longest idle first

    def spend(self, sender: str) -> None:
        now = time.monotonic()
        with self._lock:
            while self._times and next(iter(self._times.values()))[-1] <= now - _MINUTE:
                self._times.popitem(last=False)
            times = self._times.setdefault(sender, deque(maxlen=self._most))
            if len(times) == self._most and (wait := math.ceil(times[0] + _MINUTE - now)) > 0:
                told = f"Too many {self._what}: the limit is {self._most} a minute."
                raise TooManyRequests(f"{told} Try again in {wait} s.", retry_after=wait)
            times.append(now)
            self._times.move_to_end(sender)


class RateLimits:
    """The first two go by network address, and the others by account."""

    def __init__(self, attempts: int) -> None:
        self.wrong_codes = RateLimit(20, "wrong codes")
        self.registrations = RateLimit(30, "registrations")
        self.sign_ins = RateLimit(20, "sign-ins")
        self.attempts = RateLimit(attempts, "attempts")
        self.checks = RateLimit(attempts, "checks")
        self.questions = RateLimit(5, "questions")
