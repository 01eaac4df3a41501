"""How much, and how often, a stranger may send."""

import ipaddress
import math
import time
from collections import Counter, OrderedDict, deque
from contextlib import suppress
from threading import Lock

from werkzeug.exceptions import TooManyRequests

from grader.text import MIB

LARGEST_UPLOAD, USUAL_UPLOAD = 1 * MIB, 64 << 10
TOO_LARGE = f"That is too large. A file, or all in a zip, may have {LARGEST_UPLOAD // MIB} MiB."
LARGEST_REQUEST = LARGEST_UPLOAD + (64 << 10)  # with the form around it
MOST_STORED = 16 * MIB  # in one contestant's attempts, as sent or unpacked
MOST_ACCOUNTS = 5000  # beyond which nobody may register
LONGEST_NAME, LONGEST_MESSAGE = 40, 2000
ARRIVAL = "grader.arrival"  # the key, in a request's environment, of when its last byte came
_MINUTE = 60


def network_of(address: str) -> str:
    """An address as limits count it. Anyone with IPv6 has a whole network of them."""
    with suppress(ValueError):
        six = ipaddress.IPv6Address(address)
        return str(six.ipv4_mapped or ipaddress.IPv6Network((six, 64), strict=False))
    return address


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


class Allowance:
    """Lets each sender have `most` of something, for as long as the server runs."""

    def __init__(self, most: int, what: str) -> None:
        self._most, self._what, self._lock = most, what, Lock()
        self._spent: Counter[str] = Counter()

    def spend(self, sender: str, amount: int) -> None:
        with self._lock:
            if self._spent[sender] + amount > self._most:
                raise TooManyRequests(f"Your network has had its {self._what}. Tell the jury.")
            self._spent[sender] += amount


class RateLimits:
    """The first four go by network address, and the others by account."""

    def __init__(self, attempts: int) -> None:
        self.wrong_codes = RateLimit(20, "wrong codes")
        self.registrations = RateLimit(30, "registrations")
        # Where anyone may register, a limit for each account bounds nobody.
        self.accounts = Allowance(500, "500 accounts")
        self.large_programs = Allowance(512 * MIB, "512 MiB of large programs")
        self.sign_ins = RateLimit(20, "sign-ins")
        self.attempts = RateLimit(attempts, "attempts")
        self.checks = RateLimit(attempts, "checks")
        self.large_views = RateLimit(10, "looks at large programs")
        self.questions = RateLimit(5, "questions")
