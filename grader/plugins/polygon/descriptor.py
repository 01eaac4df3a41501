"""Reads `problem.xml`, and the files that it names."""

import os
import re
from typing import NoReturn
from xml.etree import ElementTree

from grader import EventFolder, GradeError
from grader.formats import shown, total

_NAME = "problem.xml"
_LARGEST = 16 << 20  # bytes
_NUMBER = re.compile(r"[0-9]{1,15}(\.[0-9]{0,30})?([eE]-?[0-9])?")
_NUMBER_IN_A_PATH = re.compile(r"%0?[0-9]?d")


class Element:
    """An element of `problem.xml`. What is amiss with it raises GradeError, which names it."""

    def __init__(self, node: ElementTree.Element, folder: EventFolder, title: str = "") -> None:
        self._node, self.folder, self._title = node, folder, title or f"<{node.tag}>"
        self.tag = node.tag

    def all(self, path: str) -> list[Element]:
        """Those of them that are several are known by their numbers, as tests are in Polygon."""
        nodes = self._node.findall(path)
        return [
            Element(node, self.folder, f"<{node.tag}> {number}" if len(nodes) > 1 else "")
            for number, node in enumerate(nodes, 1)
        ]

    def first(self, path: str) -> Element | None:
        return next(iter(self.all(path)), None)

    def one(self, path: str) -> Element:
        return self.first(path) or self.fail(f"has no <{path.rpartition('/')[2]}>")

    def get(self, attribute: str) -> str:
        """Empty if it is not given."""
        return self._node.get(attribute, "").strip()

    def needed(self, attribute: str) -> str:
        return self.get(attribute) or self.fail(f"has no {attribute}")

    def choice(self, attribute: str, *choices: str) -> str:
        """The first of the choices is the default."""
        value = self.get(attribute).lower() or choices[0]
        if value not in choices:
            self.fail(f"has {attribute}={value!r}, which is not supported; use {_either(choices)}")
        return value

    def flag(self, attribute: str) -> bool:
        return self.choice(attribute, "false", "true") == "true"

    def number(self, attribute: str = "") -> float:
        """That of an attribute, or else of its own text."""
        text = self.get(attribute) if attribute else (self._node.text or "").strip()
        if not _NUMBER.fullmatch(text):
            self.fail(f"has {attribute or 'the text'} {text[:40]!r}, which is no number from 0 up")
        return total([float(text)])

    def path(self, attribute: str = "path") -> str:
        return self.needed(attribute).replace("\\", "/")

    def numbered_path(self, number: int) -> str:
        """For a pattern such as `tests/%02d`."""
        pattern = (self._node.text or "").strip().replace("\\", "/")
        path, count = _NUMBER_IN_A_PATH.subn(lambda place: place[0] % number, pattern)
        return path if count == 1 else self.fail("needs one place for a number, as in tests/%02d")

    def fail(self, fault: str) -> NoReturn:
        raise GradeError(f"{shown(self.folder.path / _NAME)}: {self._title} {fault}")


def read_descriptor(folder: EventFolder) -> Element:
    path = next(path for path in folder.path.absolute().iterdir() if path.name.lower() == _NAME)
    if folder.file(path).size > _LARGEST:
        raise GradeError(f"{shown(path)} passes the limit of {_LARGEST >> 20} MiB")
    text = folder.text(path).text()
    if "<!ENTITY" in text:
        raise GradeError(f"{shown(path)} defines entities, which are not supported")
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise GradeError(f"{shown(path)} is not XML: {error}") from error
    if root.tag != "problem":
        raise GradeError(f"{shown(path)} is not Polygon's, which starts with <problem>")
    return Element(root, folder)


def is_there(folder: EventFolder, path: str) -> bool:
    """Even as a link to nothing, which its reader will refuse."""
    return os.path.lexists(folder.path / path)


def _either(choices: tuple[str, ...]) -> str:
    return " or ".join(filter(None, (", ".join(choices[:-1]), choices[-1])))
