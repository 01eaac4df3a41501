"""The end of `grade show`: how each language builds and runs an entry."""

import shlex
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

import click

from grader.core.languages.base import Language
from grader.core.reports.terminal.columns import page_width, wrap
from grader.core.running.describing import short_commands
from grader.model import Rules
from grader.text import printable


def render_language_names(languages: Collection[Language], event: str) -> str:
    """For a terminal, where all of their commands would push the statement off the screen."""
    names = ", ".join(language.name for language in languages)
    texts = [f"{names}.", f"To see how each is run: grade show {shlex.quote(event)} | less"]
    return "\n".join(["", click.style("Languages", bold=True), *_block("", texts, 2)]) + "\n"


def render_languages(languages: Collection[Language], rules: Rules) -> str:
    """The commands of each language that is installed, or that the contest adjusts."""
    with ThreadPoolExecutor() as threads:  # finding one is mostly waiting
        runtimes = list(threads.map(lambda language: language.find_runtime(), languages))
    margin = max((len(language.name) for language in languages), default=0) + 4
    lines, missing = ["", click.style("Languages", bold=True)], []
    for language, runtime in zip(languages, runtimes, strict=True):
        if runtime is None and not language.adjustments:
            missing.append(language.name)
            continue
        texts = list(short_commands(language, runtime, rules).values())
        if language.time_factor != 1:
            texts.append(f"(a case may take {language.limits(rules.limits).time:g} s of CPU)")
        lines += _block(f"  {language.name}", texts, margin)
    if missing:
        lines += _block("", [f"Not installed here: {', '.join(missing)}."], 2)
    return "\n".join(lines) + "\n"


def _block(label: str, texts: list[str], margin: int) -> list[str]:
    """Each text starts at the margin, and what is left of a long one two places further in."""
    lines: list[str] = []
    for text in texts:
        lead = "" if lines else printable(label)
        lines += wrap(printable(text), page_width(), lead.ljust(margin), " " * (margin + 2))
    return lines
