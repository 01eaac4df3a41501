"""Hints for wrong entries that were written without a look at `mistakes/`."""

import re
from pathlib import Path

import pytest
import yaml

from grader.plugins.native.comments import first_comment
from tests.kit import ROOT, Contest, require

FOLDER = Path(__file__).with_name("entries")
LABELS = yaml.safe_load((FOLDER / "labels.yaml").read_text())
# These make a known mistake, and may go without its hint. No other entry may.
EXCUSED = {
    # A second fault changes nearly every output.
    "eleven-frames-and-slash-is-zero",
    "lines-reversed-and-punctuation-dropped",
    "prints-original-and-ignores-tabs",
    "slash-is-ten-and-tenth-cut-short",
    # The mistake is wider or narrower than the known one.
    "any-letter-with-any-number",
    "letter-not-matched-to-number",
    "trailing-punctuation-kept-last",
}

pytestmark = pytest.mark.matrix


def mistakes_by_hint(event):
    paths = (ROOT / "events" / event / "mistakes").glob("*.p[yl]")
    return {first_comment(path.read_text(), "#"): path.stem for path in paths}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    """The entries' names, by how their hints compare with their labels."""
    require("perl")
    contest = Contest(tmp_path_factory.mktemp("samples"))
    contest.write("contest.yaml", {"seed": "sample seed"})
    for event in LABELS:
        contest.borrow(event)
        for path in (FOLDER / event).glob("*.p[yl]"):
            contest.entry(path.stem, event + path.suffix, path.read_bytes())

    found = {"right": set(), "missed": set(), "wrong": set(), "none": set()}
    for result in contest.report()["results"]:
        name, event = result["contestant"], result["event"]
        made = LABELS[event].get(name, [])
        if result["hint"]:
            named = mistakes_by_hint(event)[result["hint"]]
            found["right" if named in made else "wrong"].add(name)
        else:
            found["missed" if made else "none"].add(name)
    return found


def test_each_known_mistake_is_named_and_no_hint_is_wrong(found):
    labelled = {name for names in LABELS.values() for name in names}
    assert found["wrong"] == set()
    assert labelled - EXCUSED - found["right"] == set()


def test_the_docs_give_the_counts(found):
    table = (ROOT / "docs/feedback.md").read_text()
    stated = re.search(r"^\| (\d+) \| (\d+) \| (\d+) \| (\d+) \|$", table, re.MULTILINE).groups()
    assert [len(each) for each in found.values()] == [*map(int, stated)], found["missed"]
