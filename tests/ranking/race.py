"""`ranking: race`: the first to solve an event gets most."""

from bisect import bisect_left

from grader import hookimpl
from grader.rankings import Ranking, Score


class Race(Ranking):
    rules = "The first to solve an event gets its points, and each later one a tenth less."
    needs_times = True

    def score(self, history):
        """What one contestant did in one event. Only a solve earns anything."""
        solve = history.solve
        return Score(history.points, value=solve.received) if solve else Score(0)

    def compare(self, scores):
        """Everyone's scores in one event, side by side. A solve keeps at least half."""
        solves = {who: score for who, score in scores.items() if score.value}
        times = sorted(score.value for score in solves.values())
        return {
            who: Score(score.points * max(1 - bisect_left(times, score.value) / 10, 0.5))
            for who, score in solves.items()
        }


@hookimpl
def grader_rankings():
    return {"race": Race()}
