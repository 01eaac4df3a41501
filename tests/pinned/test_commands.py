"""The built-in commands, apart from `run`, `check` and `intake`."""

import re
import subprocess
import sys
import zipfile

import pytest

from tests.kit import Contest, grade
from tests.pinned.support import files

RUNNING = ("--jobs", 1, "--sandbox", "none", "--cold")


def test_version():
    assert re.fullmatch(r"grade \d+\.\d+\.\d+\S*\n", grade("--version").stdout)


@pytest.mark.parametrize("flag", ["--help", "-h"])
def test_help_lists_the_commands(tmp_path, flag):
    wanted = {"run", "check", "show", "new", "verify", "init", "pack", "intake", "doctor"}
    assert wanted <= set(grade(flag, cwd=tmp_path).stdout.split())


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_completion(shell):
    assert "_GRADE_COMPLETE" in grade(env={"_GRADE_COMPLETE": f"{shell}_source"}).stdout


def test_show(known):
    shown = known.grade("show", "double").stdout
    for part in ("Double", "beginner", "2008-03-03 08:00 PST", "Read a whole number", "-600"):
        assert part in shown
    assert "-777" not in shown
    assert "int(input())" not in shown


@pytest.mark.parametrize(
    ("flags", "part"),
    [(["--lang", "de"], "Lies eine ganze Zahl"), (["--solution"], "print(2 * int(input()))")],
)
def test_shows_flags(known, tmp_path, flags, part):
    assert part in grade("show", "double", "--contest", known.root, *flags, cwd=tmp_path).stdout


def test_init(tmp_path):
    grade("init", "demo", cwd=tmp_path)
    written = files(tmp_path / "demo")
    for event in ("bingo", "bowling", "twist"):
        assert {f"events/{event}/event.yaml", f"expected/{event}.yaml"} <= written.keys()
    assert {"contest.yaml", "submissions/all-correct/bingo.py"} <= written.keys()


def test_new_writes_an_event_that_verifies(contest, tmp_path):
    grade("new", "total", "--contest", contest.root, cwd=tmp_path)
    own = ("event.yaml", "statement.md", "reference.py", "plugin.py", "mistakes/drops-signs.py")
    wanted = {"expected/total.yaml", *(f"events/total/{name}" for name in own)}
    assert wanted <= files(contest.root).keys()
    assert "drops-signs.py is caught" in contest.grade("verify", "events/total").stdout


def test_verify_with_mutate_finds_weak_cases(contest, tmp_path):
    plugin = "from grader import hookimpl\n@hookimpl\ndef grader_generate(): return '4321'"
    case = {"name": "small", "input": "1", "expect": "1"}
    reference = "n = int(input())\nprint(n if n < 100 else n + 1)"
    contest.event("weak", [case], reference=reference, plugin=plugin)
    assert "4321" not in grade("verify", "--contest", contest.root, *RUNNING, cwd=tmp_path).stdout
    assert "4321" in contest.grade("verify", "events/", "--mutate", status=1).stdout


def test_pack_holds_what_checking_needs_and_no_secret(stored, tmp_path):
    with (stored.root / "contest.yaml").open("a") as settings:
        settings.write("publish-judges: [factors]\n")
    grade("pack", "pack.zip", "--contest", stored.root, *RUNNING, cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / "pack.zip") as archive:
        archive.extractall(tmp_path / "pack")
    packed = files(tmp_path / "pack")
    assert "events/double/statement.de.md" in packed
    assert not [name for name in packed if re.search("reference|mistakes/|submissions", name)]
    for secret in (b"424242", b"-1554", b"sample seed"):
        assert not any(secret in content for content in packed.values())
    entry = stored.root / "submissions/sample-mistaken/factors.py"
    (pack := Contest(tmp_path / "pack")).write("factors.py", entry.read_bytes())
    assert "not every number is even" in pack.grade("check", "factors.py", status=1).stdout


def test_doctor(tmp_path):
    # With an empty PATH it has few runtimes to start.
    shown = grade("doctor", cwd=tmp_path, env={"PATH": str(tmp_path)}).stdout
    languages = ("python", "perl", "powershell", "vbscript", "javascript", "bash")
    assert all(name in shown for name in ("bubblewrap", "landlock", *languages))
    assert "apt install perl" in shown


def test_pytest_runs_the_cases_of_references_and_entries(doubling):
    doubling.entry("constant", "double.py", "print(4)")
    paths = ("events/double", "submissions/constant")
    argv = [sys.executable, "-m", "pytest", *paths, "--quiet", "-k", "two or five"]
    done = subprocess.run(argv, cwd=doubling.root, capture_output=True, text=True, timeout=600)
    assert "1 failed, 3 passed, 2 deselected" in done.stdout
