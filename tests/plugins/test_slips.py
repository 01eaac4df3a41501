"""A slip in a plugin's ranking or report is named, and never changes the standings quietly."""

import pytest

from tests.plugins.examples import example

_REPORT = "from grader import hookimpl\n@hookimpl\ndef grader_reports(): return "


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("needs_times = True", 'least_wins = ("pionts",)', "'pionts', and gives only points"),
        ("needs_times = True", 'columns = "points"', "with tuples as its columns"),
        ("if solve else Score(0)", "if solve else 0", "score must return a Score, not 0"),
    ],
)
def test_in_a_ranking(doubling, install, old, new, cause):
    doubling.write("contest.yaml", "ranking: race")
    doubling.entry("wrong", "double@20200101T120000Z.py", "print(0)")
    assert cause in doubling.error(env=install(example("race").replace(old, new)))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [("{'mine': lambda report: None}", "must return a text"), ("[print]", "a mapping by name")],
)
def test_in_a_report(doubling, install, answer, cause):
    assert cause in doubling.error("events/", "--format", "mine", env=install(_REPORT + answer))
