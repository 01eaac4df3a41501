"""Packages as they are saved, and what is refused."""

import ast
import codecs
from importlib import import_module

import pytest

from tests.kit import ROOT
from tests.packages.kit import enter, refusals, scores
from tests.polygon.kit import Polygon, element

PUBLIC = ("grader", "grader.checkers", "grader.formats", "grader.languages", "grader.rankings")


@pytest.mark.parametrize("plugin", ["polygon", "ioi"])
def test_it_is_built_on_documented_names_alone(plugin):
    manual, paths = (
        (ROOT / "docs/plugins.md").read_text(),
        ROOT.glob(f"grader/plugins/{plugin}/*.py"),
    )
    imported = {
        (node.module, alias.name)
        for path in paths
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("grader")
        if not node.module.startswith(f"grader.plugins.{plugin}")
        for alias in node.names
    }
    assert imported
    for module, name in imported:
        assert module in PUBLIC and name in import_module(module).__all__
        assert f"`{name}" in manual


def test_files_as_windows_saves_them(contest):
    package = Polygon(contest, main="import sys\nprint(sys.stdin.buffer.read())")
    inputs = {
        b"a\r\n\xe4\r\n": b"a\n\xe4\n",
        codecs.BOM_UTF8 + b"b\r\n": b"b\n",
        "c\r\n".encode("utf-16"): b"c\n",
        b"d" * ((1 << 20) - 1) + b"\r\n": b"d" * ((1 << 20) - 1) + b"\n",
    }
    for saved, given in inputs.items():
        package.test(saved, f"{given}\r\n".encode())
    package.save().edit("tests/%02d<", "tests\\%02d<")
    package.write("problem.xml", (package.folder / "problem.xml").read_text().encode("utf-16"))
    enter(contest, right="import sys\nprint(sys.stdin.buffer.read())")
    assert scores(contest) == {"right": ("accepted", 1)}
    assert "Doppelt für dich" in contest.grade("show", "double").stdout


GRADER = element("file", element("assets", element("asset", name="solution")), path="grader.cpp")
EDITS = {
    "run-count='2', which is not supported": ("<judging", '<judging run-count="2"'),
    "grader.cpp, and graders are not supported": ("<resources>", f"<resources>{GRADER}"),
    "type='pcms', which is not supported": ('type="testlib"', 'type="pcms"'),
    "tag='best', which is not supported": ('tag="main"', 'tag="best"'),
    "Python 2 is not supported": ('check.py" type="python.3', 'check.py" type="python.2'),
    "check.dpr: its type, python.3, is not supported": ("check.py", "check.dpr"),
    "only a plain file name": ("<judging", '<judging output-file="../x"'),
    "leads out of the event's folder": (">tests/%02d<", ">../../%02d<"),
    "<test> 1 has no generator, and data/01 is missing": (">tests/%02d<", ">data/%02d<"),
    "needs one place for a number": (">tests/%02d<", ">tests/%s<"),
    "lists 3 tests, and its <test-count> is 4": (">3</test-count", ">4</test-count"),
    "<time-limit> has the text 'soon'": (">500<", ">soon<"),
    "has a time limit of 0": (">500<", ">0<"),
    "<testset> has no <memory-limit>": ("memory-limit", "memory"),
    "its tests have been changed": ("</problem>", "<pack/></problem>"),
    "is not XML": ("</problem>", ""),
    "defines entities": ("<problem>", '<!DOCTYPE problem [<!ENTITY a "b">]><problem>'),
}


def test_what_is_not_supported_is_refused_by_name(contest):
    for number, edit in enumerate(EDITS.values()):
        Polygon(contest, f"p{number:02}").usual_tests().save().edit(*edit)
    wanted = [*EDITS, "depend on each other", "depend on c, which is no group", "calls lost"]
    for name, last in (("q", "a"), ("r", "c")):
        package = Polygon(contest, name)
        for group, dependency in (("a", "b"), ("b", last)):
            package.test(1, group=group, points=1)
            package.group(group, "each-test", dependency)
        package.save()
    package = Polygon(contest, "s")
    package.test(cmd="lost 1")
    package.save()
    Polygon(contest, "t").usual_tests().save().write(
        "tests/02", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"
    )
    contest.write("01", "1")
    found = refusals(contest)
    for words, name in zip([*wanted, "Git LFS pointer"], sorted(found), strict=True):
        assert words in found[name]
