"""Hints for wrong entries that were written without a look at `mistakes/`."""

import re
from pathlib import Path

import yaml

from grader.plugins.native.comments import first_comment
from tests.kit import ROOT, require

FOLDER = Path(__file__).with_name("entries")
LABELS = yaml.safe_load((FOLDER / "labels.yaml").read_text())


def mistakes_by_hint(event):
    paths = (ROOT / "events" / event / "mistakes").glob("*.p[yl]")
    return {first_comment(path.read_text(), "#"): path.stem for path in paths}


def test_no_hint_is_wrong_and_the_docs_give_the_counts(contest):
    require("perl")
    contest.write("contest.yaml", {"seed": "sample seed"})
    for event in LABELS:
        contest.borrow(event)
        for path in (FOLDER / event).glob("*.p[yl]"):
            contest.entry(path.stem, event + path.suffix, path.read_bytes())

    found = {"right": [], "missed": [], "wrong": [], "none": []}
    for result in contest.report()["results"]:
        name, event = result["contestant"], result["event"]
        made = LABELS[event].get(name, [])
        if result["hint"]:
            named = mistakes_by_hint(event)[result["hint"]]
            found["right" if named in made else "wrong"].append((name, named))
        else:
            found["missed" if made else "none"].append(name)

    assert found["wrong"] == []
    table = (ROOT / "docs/feedback.md").read_text()
    stated = re.search(r"^\| (\d+) \| (\d+) \| (\d+) \| (\d+) \|$", table, re.MULTILINE).groups()
    assert [len(each) for each in found.values()] == [*map(int, stated)], found["missed"]
