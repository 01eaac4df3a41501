"""The flags of `grade events/` that say what to run, and how."""

import json

import pytest

from tests.kit import grade, require_sandbox

RIGHT = "print(2 * int(input()))"


def test_one_event_and_one_contestant_from_another_folder(known, tmp_path):
    flags = ("--contestant", "sample-right", "--format", "json")
    report = json.loads(grade("run", known.root / "events/factors", *flags, cwd=tmp_path).stdout)
    assert [each["file"] for each in report["results"]] == ["submissions/sample-right/factors.pl"]


def test_contest_names_the_folder(known, tmp_path):
    done = grade("--contest", known.root, "--format", "json", cwd=tmp_path)
    assert len(json.loads(done.stdout)["results"]) == 8


def test_the_cache_and_no_cache(doubling):
    doubling.entry("right", "double.py", RIGHT)
    assert doubling.report()["runs"]["cached"] == 0
    assert (doubling.root / ".grade/cache.sqlite").exists()
    again = doubling.report()["runs"]
    assert (again["executed"], again["cached"]) == (0, 6)
    afresh = doubling.report("--no-cache")["runs"]
    assert (afresh["executed"], afresh["cached"]) == (6, 0)


@pytest.mark.parametrize("name", ["bubblewrap", "landlock"])
def test_a_sandbox_keeps_an_entry_from_the_answers(doubling, name):
    require_sandbox(name)
    doubling.entry("right", "double.py", RIGHT)
    doubling.entry("peek", "double.py", f"open('{doubling.root}/expected/double.yaml'); {RIGHT}")
    report = doubling.report("--sandbox", name, "--no-cache")
    assert report["sandbox"] == name
    verdicts = {each["contestant"]: each["verdict"] for each in report["results"]}
    assert verdicts == {"right": "accepted", "peek": "runtime-error"}
    assert not (doubling.root / ".grade/cache.sqlite").exists()


def test_one_job_runs_one_program_at_a_time(contest, tmp_path):
    """With no sandbox, the entries can share a lock."""
    contest.event("alone", [{"name": "only", "input": "in", "expect": "ok"}])
    lock = str(tmp_path / "lock")
    source = f"import os, time; os.mkdir({lock!r}); time.sleep(0.1); os.rmdir({lock!r})"
    for who in ("first", "second"):
        contest.entry(who, "alone.py", f"{source}; print('ok')  # {who}")
    verdicts = contest.verdicts("--jobs", 1, "--sandbox", "none")
    assert verdicts == {"first": "accepted", "second": "accepted"}


def test_cold_leaves_no_frames_beneath_a_script(contest):
    contest.event("frames", [{"name": "only", "input": "in", "expect": "None"}])
    source = "import sys; print(getattr(sys, '_get' + 'frame')().f_back)"
    contest.entry("bare", "frames.py", source)
    assert contest.verdicts("--cold", "-j", 1, "--sandbox", "auto") == {"bare": "accepted"}
