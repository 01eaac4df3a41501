"""Reads the input validators, and the tests that the package has for them and for its checker."""

from collections.abc import Iterator, Sequence

from grader import Blob, Case, GradeError
from grader.formats import Finding, InputValidator, Level, ValidatorTests
from grader.plugins.polygon.data import read_if_there
from grader.plugins.polygon.descriptor import Element
from grader.plugins.polygon.programs import Programs
from grader.plugins.polygon.tests import Test

_ACCEPTS, _REJECTS = ("ok",), ("wrong-answer", "presentation-error")


class Validators:
    """No verdict rests on these, so what is amiss with them is only one of the `findings`."""

    def __init__(
        self, problem: Element, testset: str, tests: Sequence[Test], programs: Programs
    ) -> None:
        self.findings: list[Finding] = []
        holders = [*problem.all("assets/validators/validator"), *problem.all("assets/validator")]
        args = {test.case.name: _arguments(testset, test.group) for test in tests}
        inputs: dict[bool, list[Case]] = {True: [], False: []}
        for holder in holders:
            for test, name, (data,) in self._own_tests(holder, "input"):
                inputs[test.get("verdict") == "valid"].append(Case(name, data))
                args[name] = _arguments(test.get("testset"), test.get("group"))
        outputs: dict[str, list[tuple[Case, Blob]]] = {}
        checker, parts = problem.one("assets/checker"), ("input", "output", "answer")
        for test, name, (data, output, answer) in self._own_tests(checker, *parts):
            outputs.setdefault(test.get("verdict"), []).append((Case(name, data, answer), output))
        self.validators = tuple(self._validator(each, args, programs) for each in holders)
        self.tests = ValidatorTests(
            valid_inputs=tuple(inputs[True]),
            invalid_inputs=tuple(inputs[False]),
            valid_outputs=tuple(each for key in _ACCEPTS for each in outputs.get(key, ())),
            invalid_outputs=tuple(each for key in _REJECTS for each in outputs.get(key, ())),
        )

    def _validator(
        self, holder: Element, args: dict[str, tuple[str, ...]], programs: Programs
    ) -> InputValidator:
        try:
            return InputValidator(programs.tool(holder), args, "testlib-input")
        except GradeError as error:
            self.findings.append(Finding(Level.NOTE, f"a validator was not run: {error}"))
            return InputValidator(None)

    def _own_tests(self, tool: Element, *parts: str) -> Iterator[tuple[Element, str, list[Blob]]]:
        """Each with its input's path as its name, and with the data of its parts."""
        for number, test in enumerate(tool.all("testset/tests/test"), 1):
            paths = [tool.one(f"testset/{p}-path-pattern").numbered_path(number) for p in parts]
            found = [data for path in paths if (data := read_if_there(tool.folder, path))]
            if len(found) == len(parts):
                yield test, paths[0], found
            else:
                self.findings.append(Finding(Level.NOTE, f"{paths[0]} lacks a file, so is not run"))


def _arguments(testset: str, group: str) -> tuple[str, ...]:
    given = {"--testset": testset, "--group": group}
    return tuple(word for option, value in given.items() if value for word in (option, value))
