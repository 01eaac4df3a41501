"""Offers the sandbox."""

from typing import TYPE_CHECKING

from grader import hookimpl

if TYPE_CHECKING:
    from grader.sandboxes import Sandbox


@hookimpl
def grader_sandboxes() -> dict[str, type[Sandbox]]:
    from grader.plugins.landlock.sandbox import Landlock

    return {"landlock": Landlock}
