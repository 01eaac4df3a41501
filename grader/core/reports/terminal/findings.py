"""Findings under headings, as `grade verify` and `grade doctor` print them."""

from collections.abc import Mapping, Sequence

import click

from grader.core.reports.terminal.columns import page_width, wrap
from grader.model import Finding, Level
from grader.text import printable

_COLOURS = {Level.OK: "green", Level.NOTE: "yellow", Level.FAIL: "red"}
_INDENT = " " * 8


def render(findings: Mapping[str, Sequence[Finding]]) -> str:
    blocks = [
        "\n".join([click.style(printable(heading), bold=True), *map(_line, found)])
        for heading, found in findings.items()
    ]
    return "\n\n".join(blocks) + "\n"


def _line(finding: Finding) -> str:
    room = page_width() - len(_INDENT)
    lines = [part for line in finding.text.split("\n") for part in wrap(printable(line), room)]
    lines += map(printable, finding.verbatim)
    level = click.style(f"{finding.level:<4}", fg=_COLOURS[finding.level])
    return f"  {level}  " + f"\n{_INDENT}".join(lines)
