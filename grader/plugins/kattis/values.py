"""Reads YAML values as packages write them, in any version of the format."""

import math
from collections.abc import Mapping
from contextlib import suppress

from grader.files.case_files import check_arguments
from grader.files.yaml_values import YamlValue

Fields = Mapping[str, YamlValue]


def fields_of(node: YamlValue | None, *known: str) -> dict[str, YamlValue]:
    """Any other key is refused, since it might have changed a verdict. A blank one is left out."""
    fields = node.fields(*known) if node else {}
    return {key: value for key, value in fields.items() if value.value is not None}


def first_of(fields: Fields, *keys: str) -> YamlValue | None:
    """The value of a key that versions of the format spell differently."""
    return next((fields[key] for key in keys if key in fields), None)


def words(node: YamlValue | None) -> tuple[str, ...]:
    """A list, or one text with spaces between its items."""
    if node is None or node.value is None:
        return ()
    found = node.value.split() if isinstance(node.value, str) else [n.text() for n in node.items()]
    if any("\0" in word for word in found):
        node.fail(f"{node.key} has a null character")
    return tuple(found)


def arguments(node: YamlValue | None) -> tuple[str, ...]:
    """Words that go on a program's command line, which has room for only so many."""
    if node is None:
        return ()
    with node.blamed():
        return check_arguments(words(node))


def number(
    node: YamlValue | None, default: float, least: float = -1e15, most: float = 1e15
) -> float:
    return default if node is None else number_in(node, node.text(), least, most)


def number_in(node: YamlValue, text: str, least: float, most: float) -> float:
    """A number that is part of a value. It is infinite only where the bounds are."""
    value = math.nan
    with suppress(ValueError):
        value = float(text.lower().replace(".inf", "inf"))
    if not least <= value <= most:
        bounds = f" from {least:g} to {most:g}" if least >= 0 else ""
        node.fail(f"{node.key} must be a number{bounds}, not {text!r}")
    return int(value) if value.is_integer() else value


def choice(node: YamlValue | None, *choices: str) -> str:
    """The first of the choices is the default."""
    if node and node.name() not in choices:
        node.fail(f"{node.key} must be {' or '.join(choices)}, not {node.name()!r}")
    return node.name() if node else choices[0]
