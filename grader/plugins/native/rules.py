"""Reads the keys of `event.yaml` that can change a verdict."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from grader.checkers import LenientComparison
from grader.errors import suggestion
from grader.files.yaml_values import YamlValue, optional_text
from grader.formats import Plugins
from grader.model import Delivery, Leniency, Limits, Objective, Rules
from grader.model.problem import LEAST_LIMIT, MOST_LIMITS

RULE_KEYS = (
    "input",
    "compare",
    "checker",
    "tolerance",
    "ignore-case",
    "scoring",
    "objective",
    "limits",
)
_TOLERANCE = re.compile(r"\+?(\d{1,30}(\.\d{0,60})?|\.\d{1,60})(e[-+]?\d{1,3})?", re.A | re.I)


def read_rules(fields: Mapping[str, YamlValue], plugins: Plugins) -> Rules:
    compare = (optional_text(fields, "compare") or "lines").lower()
    if compare not in plugins.comparisons:
        advice = suggestion(compare, plugins.comparisons)
        fields.get("compare", fields["title"]).fail(f"no comparison is named {compare!r}; {advice}")
    for key in ("tolerance", "ignore-case"):
        if key in fields and not isinstance(plugins.comparisons[compare], LenientComparison):
            fields[key].fail(f"{key} needs a built-in comparison, and {compare} is a plugin's")
    checker = optional_text(fields, "checker") or ""
    if checker and checker not in plugins.checkers:
        advice = suggestion(checker, plugins.checkers)
        fields["checker"].fail(f"no checker is named {checker!r}; {advice}")
    objective = Objective(fields["objective"].choice(*Objective)) if "objective" in fields else None
    return Rules(
        delivery=_delivery(fields["input"]) if "input" in fields else Delivery(),
        compare=compare,
        checker=checker,
        leniency=Leniency(*_tolerances(fields.get("tolerance")), _flag(fields, "ignore-case")),
        each_case_scores=_scoring(fields, objective) == "each",
        objective=objective,
        limits=_limits(fields["limits"]) if "limits" in fields else Limits(),
    )


def _scoring(fields: Mapping[str, YamlValue], objective: Objective | None) -> str:
    usual = "each" if objective and objective.is_judged else "all"
    scoring = (optional_text(fields, "scoring") or usual).lower()
    if scoring not in ("all", "each"):
        fields["scoring"].fail(f"scoring must be all or each, not {scoring!r}")
    if scoring == "each" and objective is Objective.SHORTEST:
        fields["scoring"].fail("scoring cannot be each, since in golf only a right entry earns")
    return scoring


def gives_time_limit(fields: Mapping[str, YamlValue]) -> bool:
    limits = fields["limits"].mapping() if "limits" in fields else {}
    return any(key.lower() == "time" and not node.null for key, node in limits.items())


def _flag(fields: Mapping[str, YamlValue], key: str) -> bool:
    return key in fields and fields[key].flag()


def _tolerances(node: YamlValue | None) -> tuple[Decimal | None, Decimal | None]:
    """The absolute one and the relative one."""
    if node is None:
        return None, None
    if not isinstance(node.value, dict):
        return _tolerance(node), _tolerance(node)
    fields = node.fields("absolute", "relative")
    if not fields:
        node.fail("tolerance must be a number, or give absolute or relative")
    return _tolerance(fields.get("absolute")), _tolerance(fields.get("relative"))


def _tolerance(node: YamlValue | None) -> Decimal | None:
    """A decimal, since the nearest float to 1e-9 is not quite what was written."""
    if node and not _TOLERANCE.fullmatch(node.text().strip()):
        node.fail(f"{node.key} must be a number from 0 up, such as 1e-6, not {node.text()!r}")
    return Decimal(node.text().strip()) if node else None


def _delivery(node: YamlValue) -> Delivery:
    fields = node.fields("stdin", "file", "variable", "terminal", "exact")
    file, variable = optional_text(fields, "file"), optional_text(fields, "variable")
    if variable and not re.fullmatch(r"[A-Za-z_]\w*", variable, re.ASCII):
        fields["variable"].fail(f"{variable!r} is not a plain name; leave out any $ or @")
    if file and not re.search(r"(^|[\\/:])(?!\.+$)[^\\/:\0-\x1f]{1,100}$", file):
        fields["file"].fail(f"{file!r} names no file; put a Windows path in single quotes")
    stdin = fields["stdin"].flag() if "stdin" in fields else not (file or variable)
    if not (stdin or file or variable):
        node.fail("the input must arrive somehow: by stdin, file or variable")
    return Delivery(stdin, file, variable, _flag(fields, "terminal"), _flag(fields, "exact"))


def _limits(node: YamlValue) -> Limits:
    fields = node.fields(*MOST_LIMITS, "processes")
    given: dict[str, Any] = {
        key: fields[key].number(LEAST_LIMIT, most)
        for key, most in MOST_LIMITS.items()
        if key in fields
    }
    if "processes" in fields:
        given["processes"] = fields["processes"].integer(1, 1024)
    return Limits(**given)
