"""Takes each subtask from the attempt that did best on it, as olympiads do."""

from grader.rankings import Credit, History, Ranking, Score


class Ioi(Ranking):
    rules = (
        "In each group of cases, a contestant's best score over all their attempts counts. "
        "Equal points share a rank."
    )
    gives_credits = True

    def score(self, history: History) -> Score:
        if history.ruling:
            return Score(history.points)
        best: dict[str, Credit] = {}
        # The strongest goes first and keeps what it ties for, so that few attempts are named.
        for result in sorted(history.results, key=lambda each: -each.points):
            for group, points in result.subtasks.items():
                if group not in best or points > best[group].points:
                    best[group] = Credit(group, points, result.file)
        # Points that cannot be told apart by group stand against all the groups together.
        choices = [[best.pop("")]] if "" in best else []
        if best:
            choices.insert(0, list(best.values()))
        credits = max(choices, key=_sum, default=[])
        return Score(_sum(credits), credits=tuple(each for each in credits if each.points))


def _sum(credits: list[Credit]) -> float:
    return sum(each.points for each in credits)
