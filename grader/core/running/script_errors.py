"""Tells a script's compile error from a crash.

A compile error costs no try and is shown in full. So neither its text, nor whether a script gets
one, may rest on anything that the script did with a hidden case.
"""

import re
from collections.abc import Callable

from msgspec.structs import replace

from grader.core.running.runner import Runner
from grader.core.sandbox.values import Run
from grader.model import Case, Outcome

_NO_INPUT = Case("", "")


def reports_a_fault(check: Run) -> bool:
    """Whether a syntax check failed by itself and said why, and was not cut short."""
    return check.status > 0 and not check.exceeded and bool(check.stderr or check.stdout)


class ScriptErrors:
    """Checks one script at most once. `sample` is its event's first public case, if there is one.

    In any language, a script can be made to fail its check and yet run. It could then choose on
    which cases to bear the check out, so only its run on the sample is asked, before any other.
    """

    def __init__(self, runner: Runner, sample: Case | None, *, has_run: bool) -> None:
        self._runner, self._language, self._sample = runner, runner.language, sample
        self._is_settled = has_run or bool(self._language.product)

    def before(self, case: Case) -> Outcome | None:
        """The compile error, where that must be settled before the script may see this case."""
        if self._is_settled or case == self._sample:
            return None
        self._is_settled, early_code = True, self._language.early_code
        if not self._sample and early_code and re.search(early_code, self._runner.source):
            return None  # with no input, it might fail where no real case makes it
        return self._error(lambda: self._runner.run(self._sample or _NO_INPUT).run)

    def after(self, run: Run, *, crashed: bool) -> Outcome | None:
        """The compile error behind a crash on the sample. Right scripts are spared the check."""
        was_settled, self._is_settled = self._is_settled, True
        return self._error(lambda: run) if crashed and not was_settled else None

    def _error(self, on_the_sample: Callable[[], Run]) -> Outcome | None:
        runner, language, check = self._runner, self._language, self._runner.check_syntax()
        if check is None or not reports_a_fault(check):
            return None
        crash = on_the_sample()
        said, errors = language.decode_output(check.stderr), language.decode_output(crash.stderr)
        if crash.ended_well and not language.reports_error(errors):
            return None
        found = re.sub(r"^line \d+: ", "", language.summarise_error(said))
        if language.check_can_mislead and found not in errors:
            return None
        error = runner.messages_of_check.compile_error(check)
        part = language.missing_part(runner.source, said)
        if part and runner.lacks(part) and not error.verdict.undecided:
            return replace(error, message=part.message, excusable=True)
        return runner.causes.added_to(error, check)
