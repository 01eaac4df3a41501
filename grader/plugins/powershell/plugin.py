"""Offers the language."""

from typing import TYPE_CHECKING

from grader import hookimpl

if TYPE_CHECKING:
    from grader import Language


@hookimpl
def grader_languages() -> list[Language]:
    from grader.plugins.powershell.language import PowerShell

    return [PowerShell()]
