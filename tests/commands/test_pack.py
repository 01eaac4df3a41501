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
    contest.write("contest.yaml", (ROOT / "contest.yaml").read_text() + "seed: swordfish")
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
    doubling.write("contest.yaml", "publish-judges: [double]")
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


JUDGE = """
    import subprocess
    from pathlib import Path
    from grader import WrongAnswer, hookimpl

    HERE = Path(__file__).parent

    @hookimpl
    def grader_generate():
        from .solution import solve

    @hookimpl
    def grader_judge(case, output):
        if output.strip() == "never printed":
            from .rare import explain
            raise WrongAnswer(explain((HERE / "words.txt").read_text()))
        wanted = (HERE / "data" / ("secret" if case.hidden else "open") / f"{case.name}.ans")
        return subprocess.run([HERE / "same", wanted], input=output.encode()).returncode == 0
    """


def test_only_what_the_judge_needs_goes_in_and_works_there(contest):
    contest.write("contest.yaml", "publish-judges: [echo]")
    cases = [{"name": "1", "input": "a"}, {"name": "2", "input": "b", "hidden": True}]
    contest.event("echo", cases, reference="print(input())", plugin=JUDGE)
    needed = {"rare.py": "explain = str", "words.txt": "", "data/open/1.ans": "a\n"}
    needed |= {"same": '#!/bin/sh\n. "$(dirname "$0")/lib.sh"', "lib.sh": 'cmp -s - "$1"'}
    secret = {"solution.py": "solve = 1", "data/secret/2.ans": "b\n", ".notes": "", "tests.py": ""}
    for name, text in (needed | secret).items():
        contest.write(f"events/echo/{name}", text)
    (contest.root / "events/echo/same").chmod(0o755)
    folder, _ = unpacked(contest)
    event = folder / "events/echo"
    packed = {str(path.relative_to(event)) for path in event.rglob("*") if path.is_file()}
    assert packed == {*needed, "plugin.py", "event.yaml"}
    said = contest.grade("pack", "pack.zip").stderr
    assert "WARNING: every contestant gets events/echo/data/open/1.ans" in said
    (folder / "echo.pl").write_text("print <STDIN>")
    assert "accepted" in grade("check", "echo.pl", cwd=folder).stdout


@pytest.mark.slow
def test_large_public_cases_stay_in_their_files(contest):
    cases = [{"name": name, "input-file": f"{name}.txt", "expect": name} for name in "ab"]
    contest.event("first", cases)
    for name in "ab":
        contest.write(f"expected/{name}.txt", f"{name}\n".encode() * (17 << 19))
    folder, _ = unpacked(contest)
    (folder / "first.py").write_text("print(input())")
    assert "accepted" in grade("check", "first.py", cwd=folder).stdout


@pytest.mark.slow
def test_with_no_reference_it_still_keeps_what_is_named_and_no_more(contest):
    contest.write("contest.yaml", "publish-judges: [say]")
    judge = """
        import sys
        from pathlib import Path
        from grader import WrongAnswer, hookimpl

        sys.path.insert(0, str(Path(__file__).parent))
        import helper

        @hookimpl
        def grader_judge(case, output):
            if output.strip().isdigit():
                raise WrongAnswer((Path(__file__).parent / f"{int(output)}.txt").read_text())
            return output.strip() == helper.WORD
        """
    contest.event("say", [{"name": "open"}, {"name": "8", "hidden": True}], plugin=judge)
    for name in ("helper.py", "7.txt", "8.txt", "solution.py", "fast.c"):
        contest.write(f"events/say/{name}", "WORD = 'yes'")
    folder, _ = unpacked(contest)
    packed = {path.name for path in folder.glob("events/say/*")}
    assert packed == {"event.yaml", "plugin.py", "helper.py", "7.txt"}
    assert "Left out of say: 8.txt, fast.c, solution.py" in contest.grade("pack", "pack.zip").stderr
