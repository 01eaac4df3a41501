"""Reads `contestant.yaml`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from grader.errors import GradeError
from grader.files.reading import find, name_text
from grader.files.yaml_parser import read_yaml
from grader.files.yaml_values import YamlValue, optional_text
from grader.model import Contestant

PROFILE_NAMES = ("contestant.yaml", "contestant.yml")
_TEXTS = ("name", "country", "group")


def read_contestant(
    folder: Path, profile: Path | None, faults: list[str] | None = None
) -> tuple[Contestant, Mapping[str, datetime]]:
    """Who a folder belongs to, and when each of its files came, by lower-case name.

    With a list of `faults`, whatever cannot be read is added to it, and the rest still counts.
    """
    fields = _fields(profile, faults) if profile else {}
    texts: dict[str, str | None] = {}
    for key in _TEXTS:
        with _noted_in(faults):
            texts[key] = optional_text(fields, key)
    identity = name_text(folder.name)
    name = texts.get("name") or identity
    contestant = Contestant(identity, name, texts.get("country"), texts.get("group"))
    return contestant, _times(fields["received"], folder, faults) if "received" in fields else {}


def _fields(profile: Path, faults: list[str] | None) -> dict[str, YamlValue]:
    fields: dict[str, YamlValue] = {}
    with _noted_in(faults):
        whole = read_yaml(profile, follow=False)
        for key, value in whole.mapping().items():
            with _noted_in(faults):
                if key.lower() in fields:
                    value.fail(f"duplicate key {key!r}")
                fields |= replace(whole, value={key: value}).fields(*_TEXTS, "received")
    return fields


def _times(received: YamlValue, folder: Path, faults: list[str] | None) -> dict[str, datetime]:
    times = {}
    with _noted_in(faults):
        for written, value in received.mapping().items():
            name = written.removesuffix("/")
            with _noted_in(faults):
                if "." not in name and not find(folder, name, unique=False):
                    value.fail(f"received needs a whole file name, such as {name}.pl")
                if not value.null:
                    times[name.lower()] = value.time()
    return times


@contextmanager
def _noted_in(faults: list[str] | None) -> Iterator[None]:
    try:
        yield
    except GradeError as error:
        if faults is None:
            raise
        faults.append(str(error))
