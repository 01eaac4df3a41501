"""`grade pack`, and `grade check` in the unzipped folder."""

import json
import shutil
import zipfile

import pytest

from tests.kit import ROOT, Contest, grade


def unpacked(contest):
    listed = contest.grade("pack", "pack.zip").stdout
    with zipfile.ZipFile(contest.root / "pack.zip") as archive:
        archive.extractall(folder := contest.root.parent / "unzipped")
    return folder, listed


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    grade("init", root := tmp_path_factory.mktemp("pack") / "contest")
    contest = Contest(root)
    contest.write("contest.yaml", "title: Games\nseed: swordfish")
    return unpacked(contest)


def test_it_holds_nothing_secret_and_lists_its_code(sample):
    folder, listed = sample
    files = {str(p.relative_to(folder)): p.read_text() for p in folder.rglob("*") if p.is_file()}
    assert {"events/twist/statement.md", "expected/bowling.yaml", "expected/alice.txt"} <= {*files}
    assert not [n for n in files if "reference" in n or "mistakes" in n or "submissions" in n]
    for secret in ("swordfish", "perfect-game", "X,X,X,X,X,X,X,X,X,X,X,X", "generated-1"):
        assert not [name for name, text in files.items() if secret in text]
    code = sorted(name for name in files if name.endswith(".py"))
    assert sorted(listed.split(":")[-1].split()) == code != []


@pytest.mark.parametrize("event", ["bowling", "twist", "bingo"])
def test_a_right_answer_passes_there(sample, event, tmp_path):
    entry = shutil.copy(ROOT / f"events/{event}/reference.py", tmp_path / f"{event}.py")
    assert "accepted" in grade("check", entry, cwd=sample[0]).stdout


def test_a_score_there_adds_up_and_is_provisional(sample, tmp_path):
    entry = shutil.copy(ROOT / "events/bowling/reference.py", tmp_path / "bowling.py")
    results = json.loads(grade("check", entry, "--format", "gradescope", cwd=sample[0]).stdout)
    assert results["score"] == sum(test["score"] for test in results["tests"]) == 12
    assert "provisional" in results["output"]


def test_a_judge_that_needs_the_reference_is_refused(doubling):
    judge = "@hookimpl\ndef grader_judge():\n    from .reference import solve"
    doubling.write("events/double/plugin.py", f"from grader import hookimpl\n{judge}")
    assert "would fail in a pack" in doubling.error("pack", "pack.zip")


def test_hints_survive_but_shrinking_does_not(sample, tmp_path):
    entry = shutil.copy(ROOT / "submissions/partial-points/bowling.pl", tmp_path)
    shown = grade("check", entry, cwd=sample[0], status=1).stdout
    assert "counted" in shown
    assert "Smallest" not in shown
    assert (
        "a pack holds none" in grade("show", "twist", "--solution", cwd=sample[0], status=2).stderr
    )


def test_a_group_that_is_all_hidden_is_named_and_earns_nothing(contest):
    cases = [
        {"name": "shown", "group": "easy", "expect": "1"},
        {"name": "kept", "group": "hard", "expect": "2", "hidden": True},
    ]
    contest.event("say", cases, points={"easy": 1, "hard": 5})
    folder, _ = unpacked(contest)
    (folder / "say.py").write_text("print(1)")
    shown = " ".join(grade("check", "say.py", cwd=folder).stdout.split())
    assert "1 of 6 points on the public cases" in shown
    assert "could not judge hard" in shown
