"""What a checker is made of.

The names in `__all__` are public. The rest serves the built-in checkers, and may change.
"""

from grader.core.checking.base import Checked, Checker, ExitStatusChecker, Mend
from grader.core.checking.differences import (
    WORD,
    contrast,
    excerpt,
    first_difference,
    last_number,
    mismatch,
)
from grader.core.checking.judgement import RIGHT, Judgement
from grader.core.checking.lenient import LenientComparison
from grader.core.checking.many_numbers import places_to_check, surely_close
from grader.core.checking.matching import numbers_match
from grader.core.checking.tool_runs import first_words, last_words, tool_failure
from grader.core.running.runner import Execution, Invocation, Runner
from grader.core.running.tools import interact, run_tool, tool_invocation
from grader.core.sandbox.values import Run
from grader.model import Award

__all__ = [
    "Award",
    "Checked",
    "Checker",
    "Execution",
    "ExitStatusChecker",
    "Judgement",
    "Run",
    "Runner",
    "first_words",
    "interact",
    "last_words",
    "run_tool",
    "tool_failure",
    "tool_invocation",
]
