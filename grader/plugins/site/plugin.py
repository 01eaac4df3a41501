"""Offers the site."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from grader.hookspecs import Reporter, hookimpl

if TYPE_CHECKING:
    from grader.model import Contest, Report, Request


class Site(Reporter):
    suffixes, folder_of = (".html", ".htm"), "web pages"

    def check(self, contest: Contest, request: Request) -> None:
        from grader.plugins.site.partial import refuse_to_shrink

        refuse_to_shrink(request)

    def render(self, report: Report) -> dict[str, str]:
        from grader.plugins.site import pages, partial

        return partial.Scope.of(report.request).files() | pages.render(report)

    def notices(self, report: Report) -> Iterator[str]:
        assert report.request.output
        yield f"Wrote the site. Its front page is {report.request.output / 'index.html'}"
        if report.contest.schedule.is_frozen(datetime.now(UTC)):
            yield "Its board is frozen. To show every verdict, remove freeze from contest.yaml."


@hookimpl
def grader_reports() -> dict[str, Reporter]:
    return {"site": Site()}
