"""How the format hands a case to a validator, and where that leaves its word."""

from collections.abc import Mapping

from grader.checkers import Invocation, Run, Runner, tool_invocation
from grader.model import Blob, Case, as_blob

ACCEPTS, REJECTS = 42, 43  # a validator's exit statuses
# Each of these starts with a dot, as no file of a package may.
_INPUT, _ANSWER, _FEEDBACK = ".case/input", ".case/answer", ".feedback/"


def invocation(validator: Runner, case: Case, feedback: Mapping[str, bytes]) -> Invocation:
    """`feedback` holds the files that an earlier pass left it."""
    files: dict[str, Blob | bytes] = {_INPUT: case.data, _ANSWER: case.answer or as_blob("")}
    files |= {_FEEDBACK + name: data for name, data in feedback.items()}
    paths = [f"{validator.setup.folder}/{name}" for name in (_INPUT, _ANSWER, _FEEDBACK)]
    return tool_invocation(validator, files, [*paths, *case.validator_args], _FEEDBACK)


def feedback_of(validator: Run) -> dict[str, bytes]:
    """The files in its feedback folder, by name."""
    return {name.removeprefix(_FEEDBACK): data for name, data in validator.collected.items()}
