"""The compilers and interpreters that a package's own programs ask for, by their `type`."""

import re
from collections.abc import Mapping

from grader import Language

_STANDARDS = ("11", "14", "17", "20")  # those before the one that entries get
_STANDARD_IN_A_TYPE = re.compile(r"(?:\+\+|ms20)([0-9]{2})")
_PYPY = ":polygon-pypy"


def variants(languages: Mapping[str, Language]) -> dict[str, Language]:
    found = {}
    if cpp := languages.get("cpp"):
        found = {_cpp_name(standard): _in_standard(cpp, standard) for standard in _STANDARDS}
    if python := languages.get("python"):
        found[_PYPY] = python.adjusted({**python.adjustments, "program": "pypy3"})
    return found


def variant_for(language: str, source_type: str) -> str:
    """Empty where the contest's own language serves."""
    if language == "cpp" and source_type:
        named = _STANDARD_IN_A_TYPE.search(source_type)
        standard = named[1] if named else "14"  # which takes most of what older ones did
        return _cpp_name(standard) if standard in _STANDARDS else ""
    return _PYPY if language == "python" and "pypy" in source_type else ""


def type_of(variant: str) -> str:
    """A type that asks for this variant."""
    types = {_cpp_name(standard): f"cpp.g++{standard}" for standard in _STANDARDS}
    return {**types, _PYPY: "python.pypy3"}.get(variant, "")


def _cpp_name(standard: str) -> str:
    return f":polygon-c++{standard}"


def _in_standard(cpp: Language, standard: str) -> Language:
    build = [f"-std=gnu++{standard}" if word.startswith("-std=") else word for word in cpp.build]
    return cpp.adjusted({**cpp.adjustments, "build": tuple(build)})
