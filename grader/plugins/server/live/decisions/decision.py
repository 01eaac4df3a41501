"""A decision, and what is known when it is made."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from grader.files.yaml_editing import with_item, with_keys
from grader.files.yaml_values import YamlValue
from grader.grading import Unsettled
from grader.model import Contest, Contestant


class Situation(NamedTuple):
    contest: Contest
    written: Unsettled  # what it was made from
    now: datetime

    def items(self, key: str) -> list[YamlValue]:
        settings = self.written.settings
        return settings[key].items() if key in settings else []


class Item(NamedTuple):
    """One of a key's list. With no place it is new, and with no value it is removed."""

    key: str
    value: Mapping[str, object] | None
    place: int | None = None


class Decision(Struct, frozen=True):
    """It edits `contest.yaml`, or the profile of a `contestant`, who is given as they will be.

    If what it `rests_on` changes after its preview, somebody else has had a say.
    """

    title: str
    rests_on: object
    keys: Mapping[str, object] = {}
    item: Item | None = None
    contestant: Contestant | None = None
    remarks: tuple[str, ...] = ()

    def edited(self, text: str) -> str:
        text = with_keys(text, self.keys)
        return with_item(text, *self.item) if self.item else text
