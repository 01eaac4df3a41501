"""`--format junit`."""

from xml.etree import ElementTree

import pytest

from tests.pinned.matching import assert_holds
from tests.pinned.support import RULING

COUNTS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}


@pytest.fixture(scope="module")
def root(known):
    return ElementTree.fromstring(known.grade("events/", "--format", "junit").stdout)


@pytest.fixture(scope="module")
def suites(root):
    return {suite.get("name"): suite for suite in root.findall("testsuite")}


def properties(suite):
    return {each.get("name"): each.get("value") for each in suite.findall("properties/property")}


def test_the_counts_add_up(root, suites):
    assert (root.tag, root.get("name")) == ("testsuites", "Sample stored contest")
    for key, tag in COUNTS.items():
        for each in [*suites.values(), *([] if key == "skipped" else [root])]:
            assert int(each.get(key)) == len(list(each.iter(tag)))


def test_a_suite_for_each_program(suites):
    assert sum(name.startswith("submissions/") for name in suites) == 8
    assert len(suites["events/double/reference.py"].findall("testcase")) == 8


def test_a_testcase_for_each_case(suites):
    tests = suites["submissions/sample-mistaken/factors.py"].findall("testcase")
    assert [test.get("name") for test in tests] == ["even", "odd", "square", "secret"]
    assert {test.get("classname") for test in tests} == {"sample-mistaken.factors_py"}
    assert all(float(test.get("time")) >= 0 for test in tests)
    assert tests[0].find("failure") is None
    assert tests[1].find("failure").get("type") == "wrong-answer"
    assert tests[1].find("failure").get("message").startswith("the product is wrong")


def test_the_properties(suites):
    wanted = {
        "contestant": "sample-mistaken",
        "name": "Sample: mistaken",
        "event": "double",
        "language": "perl",
        "verdict": "wrong-answer",
        "points": "2",
        "hint": "the sign is dropped",
    }
    assert_holds(properties(suites["submissions/sample-mistaken/double.pl"]), wanted)
    assert RULING["reason"] in properties(suites["submissions/sample-late/double.pl"])["ruling"]


def test_skipped_files_and_the_standings(suites):
    (skipped,) = suites["not graded"].findall("testcase")
    assert skipped.get("name") == "submissions/sample-crash/triple.pl"
    assert skipped.find("skipped").get("message")
    assert "1. Sample: right" in suites["standings"].findtext("system-out")
    assert properties(suites["standings"])["provisional"] == "false"
