"""`grade audit --format html`: one page by itself, with similar entries side by side."""

from markupsafe import Markup

from grader.plugins.audit.findings import Audit
from grader.plugins.audit.reports.wording import LEAD, NameOf, coverage, sections, short_name
from grader.plugins.audit.similarity import marked
from grader.plugins.site.templating import assets, new_environment

_WIDTH = 110
_MOST_PAIRS = 100  # that are shown side by side


def facts(audit: Audit, name_of: NameOf = short_name) -> dict[str, object]:
    """What `audit/findings.html` needs, here and on the server."""
    return {
        "sections": sections(audit, _WIDTH, name_of),
        "coverage": list(coverage(audit)),
        "lead": LEAD,
        "short_name": name_of,
    }


def pair_facts(audit: Audit, place: int, name_of: NameOf = short_name) -> list[tuple[str, object]]:
    """Each side's name and marked files, for `side_by_side` in `audit/parts.html`."""
    first, second = audit.similar[place].attempts
    return list(
        zip(map(name_of, (first, second)), marked(first.program, second.program), strict=True)
    )


def render(audit: Audit) -> str:
    pairs = [pair_facts(audit, place) for place in range(min(len(audit.similar), _MOST_PAIRS))]
    page = new_environment().get_template("audit/page.html")
    style = Markup(assets()["site.css"])
    return page.render(title=audit.title, style=style, pairs=pairs, **facts(audit))
