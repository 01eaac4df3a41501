"""A third party's format gets every command for nothing."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from tests.kit import Contest
from tests.plugins.examples import add_pairs, example


@pytest.fixture
def env(contest, install):
    add_pairs(contest)
    (contest.root / "expected").rmdir()  # its marks alone must show that this is a contest
    return install(example("pairs"))


def test_it_is_graded_and_cached(contest, env):
    first, second = contest.report(env=env), contest.report(env=env)
    assert [(each["verdict"], each["points"]) for each in first["results"]] == [
        ("accepted", 7),
        ("wrong-answer", 0),
    ]
    assert first["runs"]["executed"] > 0 == second["runs"]["executed"]
    contest.write("events/double/large.out", "4")
    assert contest.verdicts(env=env, status=1) == {"right": "wrong-answer", "wrong": "accepted"}


def test_check_keeps_its_hidden_case_hidden(contest, env):
    shown = contest.grade("check", "submissions/wrong/double.py", env=env, status=1).stdout
    assert "wrong answer" in shown
    assert "4242" not in shown and "8484" not in shown


def test_verify_holds_its_references_to_its_cases(contest, env):
    assert "solution.py" in contest.grade("verify", "events/double", env=env).stdout
    contest.write("events/double/solution.py", "print(4)")
    done = contest.grade("verify", "events/double", "--format", "json", env=env, status=1)
    assert "solution.py is not as expected" in json.dumps(json.loads(done.stdout))


def test_its_pack_has_no_secret_and_needs_no_plugin(contest, env, tmp_path):
    contest.grade("pack", tmp_path / "pack.zip", env=env)
    with zipfile.ZipFile(tmp_path / "pack.zip") as pack:
        everything = b"".join(map(pack.read, pack.namelist()))
        pack.extractall(tmp_path / "pack")
    assert b"4242" not in everything and b"int(input())" not in everything
    unpacked = Contest(tmp_path / "pack")
    unpacked.grade("check", unpacked.write("double.py", "print(2 * int(input()))"))
    unpacked.grade("check", unpacked.write("double.py", "print(5)"), status=1)


def test_its_folder_is_not_trusted(contest, env, tmp_path):
    contest.write("events/double/plugin.py", f"open({str(tmp_path / 'sprung')!r}, 'w')")
    contest.grade("--help", env=env)
    contest.grade("events/", env=env)
    contest.write("events/double/event.yaml", "title: Double")
    contest.grade("--help", env=env)
    assert "has both event.yaml and task.toml" in contest.error(env=env)
    assert not (tmp_path / "sprung").exists()


def test_pytest_runs_its_reference_and_none_of_its_files(contest, env, tmp_path):
    for name in ("conftest.py", "test_trap.py"):
        contest.write(f"events/double/{name}", f"open({str(tmp_path / 'sprung')!r}, 'w')")
    argv = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "events/"]
    done = subprocess.run(argv, cwd=contest.root, env=os.environ | env, capture_output=True)
    assert b"2 passed" in done.stdout, done.stdout
    assert not (tmp_path / "sprung").exists()


def test_a_link_may_not_lead_out_of_its_folder(contest, env):
    (contest.root / "events/double/sample.in").unlink()
    (contest.root / "events/double/sample.in").symlink_to(contest.write("seed.txt", "secret"))
    assert "sample.in leads out of the event's folder" in contest.error(env=env)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("cases=cases", "cases=[]", "task.toml has no case"),
        ("cases=cases", "cases=cases * 2", "has 2 cases named"),
        ('points={"":', 'points={"easy":', "has no points for the group ''"),
        ('points={"":', 'points={"": "4", "x":', "points must be a dict of numbers"),
        ('task.get("seconds", 2)', "0", "has a time limit of 0"),
        ("input=folder.text(path)", "input=path", "input and expect must be a str"),
        ("[folder.program(path) for", "[path for", "references must be a list of"),
        ("cases=cases", 'cases=cases, statements="hi"', "statements must be a dict of str"),
        ("return Event(", "Event(", "read must return an Event"),
        ('("task.toml",)', '"task.toml"', "a tuple of file names as its marks"),
        ('"pairs": Pairs()', '"pairs": Pairs', "pairs, which must be an instance of Format"),
        ('{"pairs": Pairs()}', "[Pairs()]", "grader_formats must return a mapping by name"),
        ('compare="tokens"', 'compare="words"', "needs the comparison words"),
        ('compare="tokens"', 'checker="mine"', "needs the checker mine"),
        ('task["title"]', 'task["name"]', "the format pairs failed: KeyError: 'name' (extra.py"),
    ],
)
def test_a_fault_of_the_formats_is_named(contest, env, install, old, new, cause):
    install(example("pairs").replace(old, new))
    assert cause in contest.error(env=env)


def test_a_group_with_points_needs_a_case(contest, env, install):
    grouped = example("pairs").replace("hidden=", 'group="easy", hidden=')
    install(grouped.replace('points={"":', 'points={"hard": 1, "easy":'))
    assert "has points for the group 'hard', which has no case" in contest.error(env=env)


def test_without_its_plugin_the_folder_is_an_error(contest, env):
    assert "events/double has no event.yaml, nor problem.xml, nor problem.yaml" in contest.error()
