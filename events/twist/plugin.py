"""Twist: random texts, the check that a text is legal, and `grade twist`."""

import re
from random import Random

import click

from grader import hookimpl

from .generator import random_text


@hookimpl
def grader_generate(rng: Random, group: str) -> str:
    return random_text(rng, many_lines=group == "many-lines")


@hookimpl
def grader_validate(text: str) -> None:
    if stray := re.search(r"[^ -~\t\r\n]", text):
        raise ValueError(f"entries are promised printable ASCII, and {stray[0]!a} is not")
    if not text.strip():
        raise ValueError("entries are promised at least one word")


@hookimpl
def grader_commands() -> list[click.Command]:
    from .commands import twist

    return [twist]
