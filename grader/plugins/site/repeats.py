"""Draws once what a large site has thousands of times, which is most of it."""

from jinja2 import Environment
from markupsafe import Markup

from grader.model import Result, Standing


class DrawnGroups:
    """Draws an entry's groups of cases, once for all the entries that fared the same."""

    def __init__(self, environment: Environment) -> None:
        self._template = environment.get_template("groups.html")
        self._drawn: dict[object, Markup] = {}

    def __call__(self, result: Result, root: str) -> Markup:
        cases = tuple((case.name, case.hidden) for case in result.cases)
        outcomes = tuple((outcome.verdict, outcome.message) for outcome in result.outcomes)
        groups = repr(result.groups)  # since 1 equals 1.0, and is printed otherwise
        key = root, result.event, result.undecided, groups, cases, outcomes
        if key not in self._drawn:
            self._drawn[key] = Markup(self._template.render(result=result, root=root))
        return self._drawn[key]


class DrawnCells:
    """Draws a contestant's score in an event, once for all the scores that are the same."""

    def __init__(self, environment: Environment) -> None:
        self._draw = vars(environment.get_template("scores.html").module)["cell"]
        self._drawn: dict[object, Markup] = {}

    def __call__(
        self, standing: Standing, event: str, ruled: object, with_worth: bool = False
    ) -> Markup:
        score = standing.scores[event]
        shown = repr(score.points), score.text, score.tries, score.undecided, score.measure
        key = event, shown, standing.earned[event], bool(ruled), with_worth
        if key not in self._drawn:
            self._drawn[key] = self._draw(standing, event, ruled, with_worth)
        return self._drawn[key]
