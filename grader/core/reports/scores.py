"""Phrases for what a score is made of: raw values, and the attempts that give its groups."""

from collections.abc import Mapping
from pathlib import PurePath

from grader.model import Event, Measure, Objective, Result, Score
from grader.model.objective import WHOLE, Bests
from grader.text import plural

_AIMS = {
    Objective.MIN: "the lowest value earns most",
    Objective.MAX: "the highest value earns most",
    Objective.SHORTEST: "the shortest right program earns most",
}


def aim(event: Event) -> str:
    return _AIMS[event.rules.objective] if event.rules.objective else ""


def raw(value: float, objective: str | None) -> str:
    return plural(value, "byte") if objective == Objective.SHORTEST else f"{value:,}"


def beside_best(measure: Measure, objective: str | None = None) -> str:
    """Such as `52 bytes (best 41)`, or `value 120 (best 100) on 2 cases`."""
    value = ("" if objective == Objective.SHORTEST else "value ") + raw(measure.value, objective)
    best = "" if measure.best is None else f" (best {measure.best:,})"
    return value + best + (f" on {plural(measure.cases, 'case')}" if measure.cases else "")


def best_so_far(event: Event, bests: Bests) -> str:
    """Where one value stands for a whole entry. A case's own may be a secret."""
    return raw(bests[WHOLE], event.rules.objective) if WHOLE in bests else ""


def out_of(points: float, event: Event, is_compared: bool) -> str:
    """Until others' entries are compared with it, an objective's points are only a ceiling."""
    if event.unbounded:
        return plural(points, "point")
    ceiling = "up to " if event.rules.objective and points and not is_compared else ""
    return f"{ceiling}{points} of {plural(event.worth, 'point')}"


def made_up(score: Score) -> str:
    """Such as `small 40 (a.py) + large 60 (b.py)`. It is for the jury, as it names the files."""
    return " + ".join(
        f"{each.group} {each.shown_points} ({PurePath(each.file).name})".strip()
        for each in score.credits
    )


def measure_fields(measure: Measure | None) -> Mapping[str, object]:
    return {"value": measure.value, "best": measure.best} if measure else {}


def result_measure_fields(result: Result) -> Mapping[str, object]:
    """`value-cases` tells a sum over some cases from one over all."""
    cases = result.measure and result.measure.cases
    return {**measure_fields(result.measure), **({"value-cases": cases} if cases else {})}
