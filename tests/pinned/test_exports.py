"""What `grader` exports, as a plugin's own unit tests would use it."""

import codecs

import pluggy
import pytest

import grader
from grader import Case, Dialogue, Language, WrongAnswer, decode, hookimpl, printable


def test_the_names():
    names = {"Case", "Dialogue", "Language", "Report", "WrongAnswer"}
    names |= {"decode", "hookimpl", "printable"}
    assert names <= set(grader.__all__)
    assert all(getattr(grader, name) for name in names)


def test_hookimpl_is_pluggys_marker():
    def grader_judge():
        return True

    assert isinstance(hookimpl, pluggy.HookimplMarker)
    assert hookimpl(grader_judge)() is True
    assert hookimpl(tryfirst=True)(grader_judge)() is True


def members(case):
    return case.name, case.input, case.expect, case.group, case.hidden


def test_making_a_case():
    assert members(Case("n", "1")) == ("n", "1", None, "", False)
    assert members(Case("n", "1", "2")) == ("n", "1", "2", "", False)
    assert members(Case("n", "1", "2", "g", True)) == ("n", "1", "2", "g", True)
    by_keywords = Case(hidden=True, group="g", expect="2", input="1", name="n")
    assert members(by_keywords) == ("n", "1", "2", "g", True)


@pytest.mark.parametrize(
    "change", [{"name": "m"}, {"input": "0"}, {"expect": None}, {"group": "g"}, {"hidden": True}]
)
def test_cases_are_equal_by_value(change):
    given = {"name": "n", "input": "1", "expect": "2"}
    assert Case("n", "1", "2") == Case(**given)
    assert Case("n", "1", "2") in {Case(**given)}
    assert Case("n", "1", "2") != Case(**given | change)


def test_wrong_answer():
    assert isinstance(WrongAnswer("no"), Exception)
    assert (str(WrongAnswer("no")), WrongAnswer("no").kind) == ("no", None)
    error = WrongAnswer(message="no", kind="sample")
    assert (str(error), error.kind) == ("no", "sample")


def test_dialogue():
    assert all(callable(getattr(Dialogue, name)) for name in ("send", "receive", "finish"))


def test_a_languages_defaults():
    class Sample(Language):
        name, extensions, program = "sample", (".sample",), "sample"

    sample = Sample()
    assert (tuple(sample.run), sample.comment) == (("{program}", "{source}"), "#")
    for name in ("build", "product", "blank", "environment", "aliases", "install"):
        assert not getattr(sample, name)


@pytest.mark.parametrize(
    "data",
    [
        "café €\nb\n".encode(),
        "café €\r\nb\r\n".encode("utf-8-sig"),
        "café €\rb\r".encode("cp1252"),
        codecs.BOM_UTF16_LE + "café €\r\nb\r\n".encode("utf-16-le"),
        codecs.BOM_UTF16_BE + "café €\nb\n".encode("utf-16-be"),
        "café €\nb\n".encode("utf-16-le"),
    ],
)
def test_decode(data):
    assert decode(data) == decode(data=data) == "café €\nb\n"


def test_decode_refuses_what_is_not_text():
    with pytest.raises(ValueError):
        decode(b"\x7fELF\x02\x01\x01\x00\x00\x00\x81\x8d")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("", ""),
        ("café <b> 日本", "café <b> 日本"),
        ("a\r\nb\tc", r"a\r\nb\tc"),
        ("\x1b[31m\x00", r"\x1b[31m\x00"),
    ],
)
def test_printable(text, shown):
    assert printable(text) == printable(text=text) == shown
