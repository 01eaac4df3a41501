"""Writes PowerShell: string literals, and the scripts that lie in `scripts/`."""

import re
from functools import cache
from pathlib import Path

_SCRIPTS = Path(__file__).with_name("scripts")


def quote(item: str) -> str:
    # Typographic quotes end a string too.
    if "\n" in item:
        return '"' + re.sub('([`$"“”„])', r"`\1", item).replace("\n", "`n") + '"'
    return "'" + re.sub("(['‘’‚‛])", r"\1\1", item) + "'"


@cache
def script(name: str, **values: str) -> str:
    """One of our scripts, with each value in place of its `<NAME>`."""
    text = (_SCRIPTS / name).read_text(encoding="utf-8")
    for key, value in values.items():
        text = text.replace(f"<{key.upper()}>", value)
    return text
