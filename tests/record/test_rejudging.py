"""`grade rejudge` and `grade apply`, with no server."""

import getpass
import json

import pytest

from tests.kit import require_language
from tests.record.kit import RIGHT, Mood, forget_cache, log, marks

FELL = ("accepted", "wrong-answer")


@pytest.fixture
def soured(doubling):
    """`one` and `two` were accepted, and would now fail. `wrong` never passed."""
    mood = Mood(doubling)
    for who, source in {"one": RIGHT, "two": f"{RIGHT}  # 2", "wrong": "print(0)"}.items():
        doubling.entry(who, "double.py", source)
    doubling.grade("events/")
    mood.sour()
    return doubling


def preview(contest, *words):
    return json.loads(contest.grade("rejudge", *words, "--format", "json").stdout)


def test_nothing_counts_until_it_is_applied_and_then_just_what_was_shown(soured, tmp_path):
    before = soured.verdicts()
    shown = soured.grade("rejudge", "submissions/one/double.py").stdout
    assert "one/double.py  was accepted, 1 point; now wrong answer, 0 points" in shown
    assert "one  was rank 1, 1 point; now rank 2, 0 points" in shown
    assert soured.verdicts() == before
    assert "A rejudge is waiting" in soured.grade("events/").stderr
    assert marks(log(soured)["waiting"][0]) == {"one": FELL}

    (tmp_path / "mood").write_text("fair")  # so a second run would not give what was shown
    assert "1 result and 2 standings changed" in soured.grade("apply").stdout
    forget_cache(soured)
    assert soured.verdicts() == before | {"one": "wrong-answer"}
    assert soured.grade("events/").stderr == ""
    (act,), waiting = log(soured)["log"], log(soured)["waiting"]
    assert (act["kind"], act["author"], waiting) == ("rejudge", getpass.getuser(), [])
    assert marks(act) == {"one": FELL}
    assert soured.grade("apply").stderr == "Nothing is waiting.\n"


def test_it_can_be_dropped_or_replaced(soured):
    before = soured.verdicts()
    soured.grade("rejudge")
    soured.grade("apply", "--discard")
    assert "no rejudge is waiting" in soured.error("apply", "--discard")
    soured.grade("apply")
    assert soured.verdicts() == before
    soured.grade("rejudge", "--contestant", "one")
    assert "takes the place" in soured.grade("rejudge", "--contestant", "two").stderr
    soured.grade("apply")
    assert soured.verdicts() == before | {"two": "wrong-answer"}
    assert [each["kind"] for each in log(soured)["log"]] == ["discard", "rejudge"]


def test_the_filters_narrow_it_and_a_twin_goes_with_its_program(soured):
    require_language("perl")
    soured.event("other", [{"name": "two", "input": "2", "expect": "4"}])
    soured.entry("one", "other.pl", "print 4")
    soured.entry("twin", "double.py", RIGHT)
    soured.grade("events/")
    for words, runs, changed in (
        (["--event", "OTHER"], 1, []),
        (["--language", "perl"], 1, []),
        (["--verdict", "wrong-answer"], 3, []),
        (["--contestant", "two", "--contestant", "wrong", "--verdict", "accepted"], 3, ["two"]),
        (["--contestant", "one", "--event", "double"], 3, ["one", "twin"]),
        ([], 10, ["one", "twin", "two"]),
    ):
        found = preview(soured, *words)
        assert (found["runs"]["executed"], sorted(marks(found))) == (runs, changed), words


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["--event", "doubel"], "did you mean double?"),
        (["--verdict", "wrong"], "no verdict is named wrong"),
        (["--contestant", "nobody"], "has no folder nobody"),
        (["--verdict", "time-limit"], "no entry that came on time matches"),
        (["events/double/plugin.py"], "is no entry here"),
    ],
)
def test_a_slip_is_named_and_leaves_nothing_waiting(soured, words, advice):
    assert advice in soured.error("rejudge", *words)
    assert log(soured)["waiting"] == []


def test_one_that_an_edit_has_overtaken_is_refused(soured):
    soured.grade("rejudge", "--contestant", "one")
    soured.event("double", [{"name": "two", "input": "2", "expect": "4"}])
    assert "has been edited since that rejudge" in soured.error("apply")
    assert soured.verdicts()["one"] == "accepted"


def test_an_entry_that_cannot_be_judged_now_keeps_its_verdict(soured, tmp_path):
    (tmp_path / "mood").unlink()
    assert "none of those entries can be judged here" in soured.error("rejudge")
    assert soured.verdicts()["one"] == "accepted"


def test_applying_it_ends_the_notice_about_the_machine(doubling):
    doubling.entry("one", "double.py", RIGHT)
    doubling.grade("events/", "--cold")
    assert "grade rejudge" in doubling.grade("events/").stderr
    assert "Nothing would change" in doubling.grade("rejudge").stdout
    doubling.grade("apply")
    assert doubling.grade("events/").stderr == ""
