"""Offers the contest package."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from grader.hookspecs import Reporter, hookimpl

if TYPE_CHECKING:
    from grader.model import Contest, Report, Request


class ContestPackage(Reporter):
    folder_of = "JSON files for the ICPC's tools"

    def check(self, contest: Contest, request: Request) -> None:
        from grader.plugins.contest_package.advice import require_whole_round

        require_whole_round(contest, request)

    def render(self, report: Report) -> dict[str, str]:
        from grader.plugins.contest_package.package import files

        return files(report, datetime.now(UTC))

    def notices(self, report: Report) -> Iterator[str]:
        from grader.plugins.contest_package.advice import notices

        return notices(report, datetime.now(UTC))


@hookimpl
def grader_reports() -> dict[str, Reporter]:
    return {"contest-package": ContestPackage()}
