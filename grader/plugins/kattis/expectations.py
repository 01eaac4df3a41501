"""Reads `submissions.yaml`: what each solution must get, beyond what its folder says."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from grader.errors import suggestion
from grader.files.yaml_parser import parse_yaml
from grader.files.yaml_values import YamlValue
from grader.model import Expectation, Verdict
from grader.plugins.kattis.globs import Glob
from grader.plugins.kattis.values import Fields, choice, number, words

# The format has four verdicts. A run that we cut short for its output could have come to any.
AC = frozenset([Verdict.ACCEPTED, Verdict.PARTIALLY_ACCEPTED])
WA = frozenset([Verdict.WRONG_ANSWER, Verdict.OUTPUT_LIMIT])
TLE = frozenset([Verdict.TIME_LIMIT, Verdict.OUTPUT_LIMIT])
RTE = frozenset([Verdict.RUNTIME_ERROR, Verdict.MEMORY_LIMIT, Verdict.OUTPUT_LIMIT])
_CODES = {"AC": AC, "WA": WA, "TLE": TLE, "RTE": RTE}
_RULE_KEYS = ("permitted", "required", "score", "message", "use_for_time_limit")
_OTHER_KEYS = ("language", "entrypoint", "authors", "model_solution")
_FOLDERS = """
accepted: {permitted: [AC]}
rejected: {required: [RTE, TLE, WA]}
wrong_answer: {permitted: [AC, WA], required: [WA]}
time_limit_exceeded: {permitted: [AC, TLE], required: [TLE]}
run_time_error: {permitted: [AC, RTE], required: [RTE]}
brute_force: {permitted: [AC, RTE, TLE], required: [RTE, TLE]}
"""


class Rule(NamedTuple):
    """An expectation, and whether it bounds the time limit from below or from above."""

    expectation: Expectation
    is_fast: bool
    is_slow: bool


class Expectations:
    """The rules for each solution, which is known by its path from `submissions/`.

    `names` are those of all the groups and cases.
    """

    def __init__(self, document: YamlValue | None, names: Collection[str]) -> None:
        usual = parse_yaml(_FOLDERS, "the format").mapping()
        self._names = names
        self._patterns = [(Glob(name), dict(node.mapping())) for name, node in usual.items()]
        self._written: dict[str, Glob] = {}
        self._unmatched: set[str] = set()
        for pattern, node in document.mapping().items() if document else ():
            with node.blamed():
                self._written[pattern] = Glob(pattern)
            if pattern in usual:
                self._patterns[[*usual].index(pattern)][1].update(node.mapping())
            else:
                self._patterns.append((self._written[pattern], dict(node.mapping())))

    def is_mentioned(self, solution: str) -> bool:
        return any(glob.covers(solution) for glob in self._written.values())

    def unmatched(self, solutions: Collection[str]) -> list[str]:
        """The patterns that match none of these, and those in their rules that match no case."""
        idle = [
            text for text, glob in self._written.items() if not any(map(glob.covers, solutions))
        ]
        return [*idle, *sorted(self._unmatched)]

    def setting(self, solution: str, key: str) -> str | None:
        """Its `language` or its `entrypoint`."""
        given = [fields[key].name() for fields in self._matching(solution) if key in fields]
        return given[-1] if given else None

    def rules(self, solution: str) -> Iterator[Rule]:
        for fields in self._matching(solution):
            yield from _rule(fields, ("",))
            for key, node in fields.items():
                if key not in (*_RULE_KEYS, *_OTHER_KEYS):
                    paths = self._paths(key, node)
                    yield from _rule(node.fields(*_RULE_KEYS), paths)

    def _matching(self, solution: str) -> list[Mapping[str, YamlValue]]:
        return [fields for glob, fields in self._patterns if glob.covers(solution)]

    def _paths(self, pattern: str, node: YamlValue) -> tuple[str, ...]:
        if pattern.partition("/")[0] not in ("sample", "secret") and not {"*", "{"} & {*pattern}:
            known = (*_RULE_KEYS, *_OTHER_KEYS, "sample", "secret")
            node.fail(f"unknown key {pattern!r}; {suggestion(pattern, known)}")
        with node.blamed():
            paths = tuple(filter(Glob(pattern).matches, self._names))
        if not paths:
            self._unmatched.add(pattern)
        return paths


def _rule(fields: Fields, paths: tuple[str, ...]) -> Iterator[Rule]:
    if fields.keys().isdisjoint(_RULE_KEYS):
        return
    permitted, required = _verdicts(fields.get("permitted")), _verdicts(fields.get("required"))
    given = fields.get("use_for_time_limit")
    use = choice(given, "true", "True", "false", "False", "lower", "upper").lower()
    if use == "lower":
        permitted = (permitted or AC | WA | RTE) - {Verdict.TIME_LIMIT}
    elif use == "upper":
        required = TLE
    expectation = Expectation(
        paths=paths,
        permitted=permitted,
        required=required,
        points=_range(fields.get("score")),
        message=fields["message"].text() if "message" in fields else "",
    )
    is_fast = permitted is not None and Verdict.TIME_LIMIT not in permitted
    yield Rule(expectation, is_fast and use != "false", required == TLE and use != "false")


def _verdicts(node: YamlValue | None) -> frozenset[Verdict] | None:
    if node is None:
        return None
    for code in words(node):
        if code not in _CODES:
            node.fail(f"{node.key} may hold only {', '.join(_CODES)}, not {code!r}")
    return frozenset(verdict for code in words(node) for verdict in _CODES[code])


def _range(node: YamlValue | None) -> tuple[float, float] | None:
    if node is None:
        return None
    ends = node.value if isinstance(node.value, list) else [node, node]
    if len(ends) != 2:
        node.fail("score must be a number, or a list of two")
    return number(ends[0], 0), number(ends[1], 0)
