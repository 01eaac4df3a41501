"""`grade audit`, for the terminal."""

from collections.abc import Iterator, Mapping

import click

from grader.grading import exhibit_lines, page_width, whose, wrap
from grader.model import Contestant
from grader.plugins.audit.findings import Audit
from grader.plugins.audit.reports.wording import LEAD, Item, coverage, sections, short_name
from grader.text import as_written, plural, printable_lines

_MOST_NAMED = 6


def render(audit: Audit) -> str:
    width = page_width()
    found, blocks = sections(audit, width - 4), []
    for heading, items in found.items():
        blocks.append([click.style(heading, bold=True)])
        blocks += (list(_item(each, audit.contestants, width)) for each in items)
    if audit.similar:
        viewing = "To read the pairs side by side, add: --format html --output audit.html"
        blocks.append([*_wrapped(LEAD, width), *_wrapped(viewing, width)])
    if searched := list(coverage(audit)):
        blocks.append([click.style("What was searched", bold=True)])
        blocks.append([line for each in searched for line in _wrapped(each, width, "  ")])
    advice = [each.advice for items in found.values() for each in items]
    blocks.append([click.style("What to do", bold=True)])
    for number, text in enumerate(advice, 1):
        blocks.append(_wrapped(text, width, f"{number:>3}. "))
    closing = "Nothing: the audit has no findings."
    if advice:
        closing = (
            f"That is {plural(len(advice), 'finding')}, and no verdict was changed. To see "
            "what your edits change, save a JSON report first, and then grade with --since."
        )
    blocks.append(_wrapped(closing, width))
    return "\n\n".join("\n".join(line.rstrip() for line in block) for block in blocks) + "\n"


def _item(item: Item, people: Mapping[str, Contestant], width: int) -> Iterator[str]:
    yield from _wrapped(item.title, width, "  ")
    names = [whose(path, people) + path for path in map(short_name, item.attempts[:_MOST_NAMED])]
    if len(names) > 1 or (names and names[0] not in item.title):
        if rest := len(item.attempts) - len(names):
            names.append(f"and {rest:,} more")
        yield from (
            click.style(line, fg="cyan") for line in _wrapped(", ".join(names), width, "    ")
        )
    if item.exhibit:
        yield from (f"    {line}" for line in exhibit_lines(item.exhibit, width - 4))
    if item.fixture:
        yield from ("", click.style("# Ready to paste:", dim=True))
        yield from printable_lines(item.fixture.rstrip("\n")).split("\n")


def _wrapped(text: str, width: int, lead: str = "") -> list[str]:
    return wrap(as_written(text), width, lead, " " * len(lead))
