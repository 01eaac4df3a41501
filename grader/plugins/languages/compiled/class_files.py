"""Reads as much of a JVM class file as tells whether a program can start there.

The format is that of chapter 4 of the Java Virtual Machine Specification.
"""

import io
from typing import NamedTuple

_TEXT, _CLASS, _LONG, _DOUBLE = 1, 7, 5, 6
# The bytes that each other kind of constant takes, by its tag.
_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4}
_SIZES |= {19: 2, 20: 2}
_PRIVATE, _STATIC = 0x2, 0x8
_WITH_ARGUMENTS, _WITHOUT = "([Ljava/lang/String;)V", "()V"


class ClassFile(NamedTuple):
    name: str
    source: str  # the name of the file that it was compiled from
    has_main: bool  # in any of the forms that Java 25 starts
    main_is_static: bool  # in the form that every Java starts


class _Member(NamedTuple):
    flags: int
    name: str
    descriptor: str


def read_class(data: bytes) -> ClassFile:
    """What a class file says of its `main`. Raises ValueError if it cannot be read."""
    try:
        return _Reader(data).class_file()
    except KeyError as error:
        raise ValueError("the compiler left a damaged class file") from error


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._stream = io.BytesIO(data)
        self._texts: dict[int, str] = {}
        self._classes: dict[int, int] = {}  # each with the number of its name

    def class_file(self) -> ClassFile:
        self._stream.read(8)  # its mark and version
        self._read_constants()
        self._number()  # its flags
        name = self._texts[self._classes[self._number()]].replace("/", ".")
        self._number()  # its parent
        self._stream.read(2 * self._number())  # its interfaces
        self._members()  # its fields
        mains = [
            method
            for method in self._members()
            if method.name == "main"
            and method.descriptor in (_WITH_ARGUMENTS, _WITHOUT)
            and not method.flags & _PRIVATE
        ]
        source = self._texts.get(int.from_bytes(self._attributes().get("SourceFile", b"")), "")
        static = any(each.flags & _STATIC and each.descriptor == _WITH_ARGUMENTS for each in mains)
        return ClassFile(name, source, bool(mains), static)

    def _read_constants(self) -> None:
        places = iter(range(1, self._number()))
        for place in places:
            kind = self._number(1)
            if kind == _TEXT:
                self._texts[place] = self._stream.read(self._number()).decode(errors="replace")
            elif kind == _CLASS:
                self._classes[place] = self._number()
            else:
                self._stream.read(_SIZES[kind])
            if kind in (_LONG, _DOUBLE):
                next(places, None)  # each takes two places

    def _members(self) -> list[_Member]:
        members = []
        for _ in range(self._number()):
            members.append(_Member(self._number(), self._text(), self._text()))
            self._attributes()
        return members

    def _attributes(self) -> dict[str, bytes]:
        return {self._text(): self._stream.read(self._number(4)) for _ in range(self._number())}

    def _text(self) -> str:
        return self._texts[self._number()]

    def _number(self, size: int = 2) -> int:
        return int.from_bytes(self._stream.read(size))
