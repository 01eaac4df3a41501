"""What a format builds an event from, beyond the names in `grader` itself.

The names in `__all__` are public. The rest serves the built-in formats, and may change.
"""

from grader.core.contest.layout import event_folders, event_name
from grader.core.entries.programs import read_program
from grader.core.entries.several.main_file import main_file
from grader.core.entries.several.program import is_several, read_several
from grader.core.loading import Plugins
from grader.core.running.describing import version
from grader.files.reading import shown
from grader.model import (
    Delivery,
    Environment,
    Example,
    Expectation,
    Finding,
    InputValidator,
    Level,
    Program,
    Recipe,
    Solution,
    Validation,
    ValidatorTests,
    Verdict,
    as_blob,
    total,
)
from grader.model.groups import Aggregate, Awards, Group, Rejection
from grader.statements import Statement, Statements

__all__ = [
    "Aggregate",
    "Awards",
    "Delivery",
    "Environment",
    "Example",
    "Expectation",
    "Finding",
    "Group",
    "InputValidator",
    "Level",
    "Program",
    "Recipe",
    "Rejection",
    "Solution",
    "Statement",
    "Statements",
    "Validation",
    "ValidatorTests",
    "Verdict",
    "as_blob",
    "shown",
    "total",
]
