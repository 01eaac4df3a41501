"""How much, and how often, a stranger may send."""

import ipaddress
import math
import time
from contextlib import suppress
from threading import Lock

from limits import RateLimitItem, RateLimitItemPerMinute, RateLimitItemPerYear
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from grader.text import MIB

LARGEST_UPLOAD, USUAL_UPLOAD = 1 * MIB, 64 << 10
TOO_LARGE = f"That is too large. A file, or all in a zip, may have {LARGEST_UPLOAD // MIB} MiB."
LARGEST_REQUEST = LARGEST_UPLOAD + (64 << 10)  # with the form around it
MOST_STORED = 16 * MIB  # in one contestant's attempts, as sent or unpacked
MOST_ACCOUNTS = 5000  # beyond which nobody may register
LONGEST_NAME, LONGEST_MESSAGE = 40, 2000
# The key, in a request's environment, of the monotonic time at which its last byte came.
ARRIVAL = "grader.arrival"


def network_of(address: str) -> str:
    """An address as limits count it. Anyone with IPv6 has a whole network of them."""
    with suppress(ValueError):
        six = ipaddress.IPv6Address(address)
        return str(six.ipv4_mapped or ipaddress.IPv6Network((six, 64), strict=False))
    return address


class Limit:
    """Lets each sender have `most` of something in a period, which starts with their first."""

    def __init__(self, most: RateLimitItem, refusal: str) -> None:
        self._most, self._refusal = most, refusal
        # The library's moving window never forgets a sender, and walks them all at each request.
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._lock = Lock()  # or two requests at once may both start the storage's one timer

    def spend(self, sender: str, amount: int = 1) -> None:
        with self._lock:
            is_allowed = self._limiter.hit(self._most, sender, cost=amount)
        if not is_allowed:
            reset = self._limiter.get_window_stats(self._most, sender).reset_time
            wait = max(1, math.ceil(reset - time.time()))
            raise TooManyRequests(self._refusal.format(wait=wait), retry_after=wait)


def _per_minute(most: int, what: str) -> Limit:
    refusal = f"Too many {what}: the limit is {most} a minute. Try again in {{wait}} s."
    return Limit(RateLimitItemPerMinute(most), refusal)


def _in_all(most: int, what: str) -> Limit:
    return Limit(RateLimitItemPerYear(most), f"Your network has had its {what}. Tell the jury.")


class RateLimits:
    """The first four go by network address, and the others by account."""

    def __init__(self, attempts: int) -> None:
        self.wrong_codes = _per_minute(20, "wrong codes")
        self.registrations = _per_minute(30, "registrations")
        # Where anyone may register, a limit for each account bounds nobody.
        self.accounts = _in_all(500, "500 accounts")
        self.large_programs = _in_all(512 * MIB, "512 MiB of large programs")
        self.sign_ins = _per_minute(20, "sign-ins")
        self.attempts = _per_minute(attempts, "attempts")
        self.checks = _per_minute(attempts, "checks")
        self.large_views = _per_minute(10, "looks at large programs")
        self.questions = _per_minute(5, "questions")
