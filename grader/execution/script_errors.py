"""Tells a script's compile error from a crash.

A compile error costs no try and is shown in full. So neither its text, nor whether a script gets
one, may rest on anything that the script did with a hidden case.
"""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager

from msgspec.structs import replace

from grader.execution.runner import Runner
from grader.model import Case, Outcome
from grader.sandbox.values import Run

_NO_INPUT = Case("", "")


def reports_a_fault(check: Run) -> bool:
    """Whether a syntax check failed by itself and said why, and was not cut short."""
    return check.status > 0 and not check.exceeded and bool(check.stderr or check.stdout)


class ScriptErrors:
    """Checks one script at most once. `sample` is its event's first public case, if there is one.

    Most scripts that fail their check cannot run at all. But where the check can mislead, a script
    could choose on which cases to bear it out, so only its run on the sample is asked.
    """

    def __init__(
        self,
        runner: Runner,
        open_clean: Callable[[], AbstractContextManager[Runner]],
        sample: Case | None,
    ) -> None:
        self._runner, self._open_clean, self._sample = runner, open_clean, sample
        self._language = runner.language
        self._is_settled = bool(self._language.product)

    def before(self, case: Case) -> Outcome | None:
        """The compile error, where that must be settled before the script may see this case."""
        if self._is_settled or not self._language.check_can_mislead or case == self._sample:
            return None
        early_code = self._language.early_code
        if not self._sample and early_code and re.search(early_code, self._runner.source):
            self._is_settled = True  # with no input, it might fail where no real case makes it
            return None
        return self._settle(lambda runner: runner.run(self._sample or _NO_INPUT).run)

    def after(self, run: Run, *, crashed: bool) -> Outcome | None:
        """The compile error behind a crash, if any. Right scripts are spared the check."""
        if crashed and not self._is_settled:
            return self._settle(lambda _: run)
        self._is_settled = True
        return None

    def _settle(self, crash_in: Callable[[Runner], Run]) -> Outcome | None:
        self._is_settled = True
        if not self._runner.has_seen_secrets:
            return self._error(self._runner, crash_in)
        with self._open_clean() as clean:
            return self._error(clean, crash_in)

    def _error(self, runner: Runner, crash_in: Callable[[Runner], Run]) -> Outcome | None:
        language, check = self._language, runner.check_syntax()
        if check is None or not reports_a_fault(check):
            return None
        errors = language.decode_output(check.stderr)
        if language.check_can_mislead:
            found = re.sub(r"^line \d+: ", "", language.summarise_error(errors))
            crash = crash_in(runner)
            if crash.ended_well or found not in language.decode_output(crash.stderr):
                return None
        error = runner.messages_of_check.compile_error(check)
        part = language.missing_part(runner.source, errors)
        if part and runner.lacks(part) and not error.verdict.undecided:
            return replace(error, message=part.message, excusable=True)
        return error
