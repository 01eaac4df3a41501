"""A YAML value that knows its line. Scalars stay text until a reader asks for something else."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import NoReturn

from msgspec import Struct

from grader.errors import GradeError, suggestion
from grader.files.times import parse_time, season_warning
from grader.model import total

QUOTE_IT = "if it is meant as text, put it in quotes"
RETYPE_SPACE = "there is a no-break space, as in text from a web page; retype it as a space"
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class YamlValue(Struct, gc=False):
    """A value under its `key`, with its place. `value` is None where nothing was written."""

    value: str | list[YamlValue] | dict[str, YamlValue] | None
    file: str
    line: int
    key: str = "the file"
    null: bool = False  # whether it is one of YAML's words for nothing, with no quotes

    def fail(self, cause: str) -> NoReturn:
        raise GradeError(f"{self.file}, line {self.line}: {cause}")

    def text(self) -> str:
        if self.value is None:
            self.fail(
                f"{self.key} has no value; quote text that starts with #, or write '' for none"
            )
        if not isinstance(self.value, str):
            self.fail(f"{self.key} is a list or a mapping; {QUOTE_IT}")
        return self.value

    def name(self) -> str:
        """Text that may not be blank."""
        return self.text().strip() or self.fail(f"{self.key} is empty")

    def number(self, least: float, most: float) -> float:
        text = self.text().strip()
        if not re.fullmatch(r"[+-]?(\d{1,18}(\.\d{0,18})?|\.\d{1,18})", text, re.ASCII):
            self.fail(f"{self.key} must be a number, not {text!r}")
        if not least <= float(text) <= most:
            self.fail(f"{self.key} must be from {least:,} to {most:,}, not {text}")
        return total([float(text)])

    def integer(self, least: int, most: int) -> int:
        number = self.number(least, most)
        if not isinstance(number, int):
            self.fail(f"{self.key} must be a whole number, not {number}")
        return number

    def flag(self) -> bool:
        text = self.text().strip().lower()
        if text not in _FLAGS:
            self.fail(f"{self.key} must be true or false, not {text!r}")
        return _FLAGS[text]

    def choice(self, *words: str) -> str:
        text = self.text().strip().lower()
        if text not in words:
            self.fail(f"{self.key} must be {', '.join(words[:-1])} or {words[-1]}, not {text!r}")
        return text

    def time(self) -> datetime:
        with self.blamed():
            return parse_time(self.text())

    def deadline(self, notices: list[str]) -> datetime:
        """A time that people must keep to, with a notice if its zone is out of season."""
        time = self.time()
        if warning := season_warning(time):
            notices.append(f"{self.file}, line {self.line}: {warning}")
        return time

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Give a ValueError this value's file and line."""
        try:
            yield
        except ValueError as error:
            self.fail(str(error))

    def items(self) -> list[YamlValue]:
        if self.value is not None and not isinstance(self.value, list):
            self.fail(f"{self.key} must be a list, with a dash before each item")
        return self.value or []

    def one_or_more(self) -> list[YamlValue]:
        """The items of a list, which may be one item with no brackets."""
        return [self] if isinstance(self.value, str) else self.items()

    def mapping(self) -> Mapping[str, YamlValue]:
        if self.value is not None and not isinstance(self.value, dict):
            self.fail(f"{self.key} must be a mapping, with lines like `key: value`")
        return self.value or {}

    def fields(
        self, *optional: str, required: tuple[str, ...] = (), verbatim: tuple[str, ...] = ()
    ) -> Mapping[str, YamlValue]:
        """A mapping that may hold only these keys, in any letter case.

        An optional key that is `null` counts as left out, unless its text is to stay `verbatim`.
        """
        known = (*required, *optional)
        found: dict[str, YamlValue] = {}
        for key, node in self.mapping().items():
            if "\xa0" in key:
                node.fail(RETYPE_SPACE)
            if key.lower() not in known:
                # In {input: 1,2,3}, YAML takes 2 and 3 for keys.
                comma = "; quote text that has commas" if node.value is None else ""
                node.fail(f"unknown key {key!r}; {suggestion(key, known)}{comma}")
            if found.setdefault(key.lower(), node) is not node:
                node.fail(f"duplicate key {key!r}")
        for key in required:
            if key not in found:
                self.fail(f"{self.key} needs the key {key!r}")
        kept = (*required, *verbatim)
        return {key: node for key, node in found.items() if key in kept or not node.null}


def optional_text(fields: Mapping[str, YamlValue], key: str) -> str | None:
    """A value that may be left out or left blank."""
    node = fields.get(key)
    return None if node is None or node.value is None else node.text().strip() or None
