"""The cache saves runs, and never changes a verdict."""

import json
import os
import sqlite3
import subprocess
import time
from contextlib import closing, suppress

import pytest

from grader.core.loading import Plugins
from grader.core.scheduling.fingerprint import judging_code
from tests.kit import GRADE, ROOT, require_language, wait_until

RIGHT = "print(2 * int(input()))"
JUDGE = (
    "from grader import hookimpl\nfrom .rules import OK\n@hookimpl\ndef grader_judge(): return OK"
)


@pytest.fixture
def graded(doubling):
    doubling.entry("one", "double.py", RIGHT)
    assert doubling.report()["runs"] == {"executed": 6, "cached": 0}
    return doubling


def start(contest):
    argv = [*GRADE, "events/", "--format", "json"]
    env = os.environ | {"TMPDIR": str(contest.root.parent)}  # a killed grader cannot tidy up
    return subprocess.Popen(
        argv, cwd=contest.root, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )


def rows(contest):
    address = f"file:{contest.root}/.grade/cache.sqlite?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as database:
        return database.execute("SELECT count(*) FROM records").fetchone()[0]
    return 0


def test_only_what_is_new_is_run(graded):
    first = graded.report()
    assert first["runs"] == {"executed": 0, "cached": 6}
    graded.entry("two", "double.pl", "print 4")
    assert graded.report()["runs"] == {"executed": 3, "cached": 6}
    with (graded.root / "expected/double.yaml").open("r+") as file:
        text = file.read().replace("cases:\n", "cases:\n- {name: new, input: 0, expect: 0}\n")
        file.seek(0)
        file.write(text)
    assert graded.report()["runs"] == {"executed": 3, "cached": 9}
    assert graded.report("--no-cache")["runs"] == {"executed": 12, "cached": 0}


@pytest.mark.parametrize(
    ("file", "content", "verdict"),
    [
        ("submissions/one/double.py", RIGHT.replace("2", "3"), "wrong-answer"),
        ("expected/double.yaml", "cases: [{name: two, input: 2, expect: 5}]", "wrong-answer"),
        ("events/double/event.yaml", "title: D\ncompare: exact", "wrong-answer"),
        ("events/double/event.yaml", "title: D\ninput: {file: in.txt}", "runtime-error"),
    ],
)
def test_an_edit_gives_the_new_verdict(graded, file, content, verdict):
    graded.write(file, content)
    assert graded.verdicts(status=None) == {"one": verdict}


def test_so_does_an_edited_limit_plugin_or_helper(contest):
    contest.event("e", [{"name": "only"}], plugin=JUDGE)
    contest.entry("one", "e.py", "hoard = b'x' * (50 << 20)")
    for answer, verdict in (("1>0", "accepted"), ("1<0", "wrong-answer")):
        contest.write("events/e/rules.py", f"OK = {answer}")
        assert contest.verdicts() == {"one": verdict}
    contest.write("events/e/plugin.py", JUDGE.replace("return", "return not"))
    assert contest.verdicts() == {"one": "accepted"}
    contest.write("events/e/event.yaml", "title: E\nlimits: {memory: 20}")
    assert contest.verdicts() == {"one": "memory-limit"}


@pytest.mark.slow
def test_it_carries_on_after_being_killed(doubling):
    for number in range(12):
        source = f"import time; time.sleep(0.05); print({2 + number % 2} * int(input()))  #{number}"
        doubling.entry(f"entry-{number}", "double.py", source)
    with start(doubling) as grader:
        wait_until(lambda: rows(doubling) >= 6)
        grader.kill()
    resumed = doubling.report()
    assert resumed["runs"]["cached"] >= 6
    assert resumed["standings"] == doubling.report("--no-cache")["standings"]


@pytest.mark.slow
def test_two_runs_at_once(doubling):
    for number in range(8):
        doubling.entry(f"entry-{number}", "double.py", f"{RIGHT}  # {number}")
    ends = [grader.communicate(timeout=120) for grader in [start(doubling) for _ in range(3)]]
    assert [said for _, said in ends] == [b""] * 3
    assert {place["points"] for out, _ in ends for place in json.loads(out)["standings"]} == {1}
    assert doubling.report()["runs"]["executed"] == 0


@pytest.mark.parametrize("damage", [lambda _: b"not a database" * 99, lambda data: data[:5000]])
def test_a_damaged_cache_is_set_aside(graded, damage):
    path = graded.root / ".grade/cache.sqlite"
    path.write_bytes(damaged := damage(path.read_bytes()))
    assert "set aside" in graded.grade("events/").stderr
    assert damaged in [each.read_bytes() for each in path.parent.glob("cache.damaged-*")]
    assert graded.report()["runs"]["executed"] == 0


def test_a_later_releases_cache_is_left_alone(graded):
    with closing(sqlite3.connect(path := graded.root / ".grade/cache.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    assert "a newer grader wrote it" in graded.grade("events/").stderr
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "file", ["statement.md", "mistakes/ok.txt", ".ok", "ok.bak", "deep/er/ok", "linked/ok"]
)
def test_so_does_any_file_that_the_judge_reads_in_its_folder(contest, tmp_path, file):
    judge = (
        "from pathlib import Path\nfrom grader import hookimpl\n@hookimpl\n"
        f"def grader_judge(): return (Path(__file__).parent / '{file}').read_text() == 'yes'"
    )
    contest.event("e", [{"name": "only"}], plugin=judge)
    (tmp_path / "elsewhere").mkdir()
    (contest.root / "events/e/linked").symlink_to(tmp_path / "elsewhere")
    (contest.root / "events/e/circle").symlink_to("..")
    contest.entry("one", "e.py", "")
    for answer, verdict in (("yes", "accepted"), ("no", "wrong-answer")):
        contest.write(f"events/e/{file}", answer)
        assert contest.verdicts() == {"one": verdict}


def test_a_plugin_with_no_say_in_verdicts_is_edited_for_free(graded):
    validator = "from grader import hookimpl\n@hookimpl\ndef grader_validate(text): int(text)"
    graded.write("events/double/plugin.py", validator)
    assert graded.report()["runs"]["executed"] == 0


@pytest.mark.slow
def test_a_compiled_entry_is_built_once_for_all_its_cases_new_and_old(contest):
    require_language("c")
    # Each build of it prints another time.
    contest.entry("one", "e.c", "#include <stdio.h>\nint main() { puts(__TIME__); }")
    printed = set()
    for count in (40, 41):
        contest.event("e", [{"name": str(n), "expect": "never"} for n in range(count)])
        printed |= {case["message"] for case in contest.results("--jobs", "4")["one"]["cases"]}
        time.sleep(1)
    assert len(printed) == 1


def test_all_the_code_that_judges_is_in_the_key():
    keyed = set(judging_code(Plugins()))

    def code_in(folder):
        found = {path for path in (ROOT / "grader" / folder).rglob("*.*") if path.suffix != ".pyc"}
        assert found, folder
        return found

    for folder in ("checking", "languages", "running", "sandbox", "scheduling"):
        assert code_in(f"core/{folder}") <= keyed
    for folder in ("bubblewrap", "comparisons", "landlock", "languages", "powershell"):
        assert code_in(f"plugins/{folder}") <= keyed
    assert code_in("model") <= keyed
    for folder in ("cli", "plugins/mail", "plugins/server", "plugins/site"):
        assert not code_in(folder) & keyed


def test_what_was_judged_while_the_plugin_changed_is_not_kept(contest):
    judge = """
        from pathlib import Path
        from grader import hookimpl

        @hookimpl
        def grader_judge():
            (Path(__file__).parent / "words.txt").write_text("as before")
            return True
        """
    contest.event("e", [{"name": "only"}], plugin=judge)
    contest.write("events/e/words.txt", "as before")
    contest.entry("one", "e.py", "")
    assert [contest.report()["runs"]["executed"] for _ in range(2)] == [1, 1]


def test_a_syntax_error_is_found_once(graded):
    graded.entry("one", "double.py", "print(")
    assert [graded.report()["runs"]["executed"] for _ in range(2)] == [1, 0]
