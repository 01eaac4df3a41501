"""Decides when a verdict is told, since an entry can spell hidden input in the time that it takes.

To hide that time wholly, every verdict would have to wait for the sum of its cases' limits, which
is minutes. So a verdict comes on a beat that can only double, which tells less with each try.
"""

from collections import defaultdict

from grader.grading import Stopwatch
from grader.model import Result, Verdict

_SHORTEST_BEAT = 0.125  # seconds
_WITH_OWN_BEATS = (Verdict.TIME_LIMIT, Verdict.COMPILE_ERROR)


class Pacing:
    def __init__(self) -> None:
        self._beats: defaultdict[object, float] = defaultdict(lambda: _SHORTEST_BEAT)

    def delay(self, result: Result, stopwatch: Stopwatch) -> float:
        """The seconds from now until the result may be told."""
        # Only what is told anyway sets results apart, so that a mended entry is quick again.
        kind = result.verdict if result.verdict in _WITH_OWN_BEATS else None
        alike = result.contestant, result.event, result.points, kind
        # By the elapsed time, rivals could lengthen the beat for good.
        while self._beats[alike] < stopwatch.own():
            self._beats[alike] *= 2
        return -stopwatch.elapsed() % self._beats[alike]
