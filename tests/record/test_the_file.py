"""`record.db` itself: its format, damage to it, and folders in which it cannot be written."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

from tests.kit import GRADE, Contest, grade, lacking, require
from tests.record.kit import RIGHT, Mood, forget_cache, log, marks

STORED = Path(__file__).with_name("stored")


@pytest.fixture
def record(doubling):
    doubling.entry("one", "double.py", RIGHT)
    doubling.grade("events/")
    return doubling.root / "record.db"


def changed_by(statement):
    def change(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return change


TROUBLES = {
    "no database": (lambda path: path.write_text("text " * 500), "Put a backup in its place"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
    "emptied": (lambda path: path.write_bytes(b""), "is damaged: it is empty"),
    "spoilt outcomes": (changed_by("UPDATE outcomes SET kept = substr(kept, 1, 20)"), "is damaged"),
    "a table gone": (changed_by("DROP TABLE outcomes"), "is damaged"),
    "newer": (changed_by("PRAGMA user_version = 99"), "a newer grader wrote it; upgrade"),
}


@pytest.mark.parametrize("trouble", TROUBLES)
def test_one_that_cannot_be_used_is_an_error_and_is_left_alone(doubling, record, trouble):
    spoil, advice = TROUBLES[trouble]
    spoil(record)
    before = sha256(record.read_bytes()).digest()
    for words in (["events/"], ["rejudge"], ["serve", "--port", "0"]):
        told = doubling.error(*words)
        assert "record.db" in told and advice in told
    assert sha256(record.read_bytes()).digest() == before
    assert doubling.verdicts("--no-cache") == {"one": "accepted"}


def test_a_read_only_folder_is_graded_by_its_record(doubling):
    script = 'mount --bind "$0" "$0" && mount -o remount,ro,bind "$0" && cd "$0" && exec "$@"'
    wrapper = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c", script, doubling.root]
    if subprocess.run([*wrapper, "true"], capture_output=True).returncode:
        lacking("a user namespace")

    def graded():
        argv = [*wrapper, *GRADE, "events/", "--format", "csv"]
        done = subprocess.run(argv, capture_output=True, text=True, timeout=120, check=True)
        assert "record.db cannot be written" in done.stderr
        return done.stdout

    mood = Mood(doubling)
    doubling.entry("early", "double.py", RIGHT)
    assert graded() == doubling.grade("events/", "--format", "csv").stdout
    mood.sour()
    forget_cache(doubling)
    doubling.entry("later", "double.py", f"{RIGHT}  # another")
    assert graded() == doubling.grade("events/", "--format", "csv").stdout
    assert doubling.verdicts() == {"early": "accepted", "later": "wrong-answer"}


@pytest.mark.parametrize("made_by_init", [True, False])
def test_git_ignores_the_databases(doubling, tmp_path, made_by_init):
    require("git")
    if made_by_init:
        grade("init", tmp_path / "sample")
        shutil.copy(tmp_path / "sample/.gitignore", doubling.root)
    else:
        doubling.write(".gitignore", "notes.txt")
        subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    doubling.entry("one", "double.py", RIGHT)
    doubling.grade("events/")
    doubling.grade("invite", "one")
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    names = ["record.db", "server.db", "served.db", "record.db-journal"]
    names += [] if made_by_init else ["notes.txt"]
    ignored = subprocess.check_output(["git", "check-ignore", *names], cwd=doubling.root, text=True)
    assert ignored.split() == names


def test_a_record_in_the_first_format_still_gives_its_verdicts_and_its_log(tmp_path):
    """Its entries pass only by chance, so a key that came out otherwise would have them run."""
    contest = Contest(shutil.copytree(STORED / "contest", tmp_path / "contest"))
    with closing(sqlite3.connect(contest.root / "record.db")) as database:
        database.executescript((STORED / "record.sql").read_text())
    report = contest.report(kept=True)
    assert report["runs"]["cached"] == 2 * (2 + 3)
    assert [(each["contestant"], each["verdict"]) for each in report["results"]] == [
        *[("sample-one", "accepted")] * 2,
        *[("sample-two", "accepted"), ("sample-two", "rule-broken")],
    ]
    (ruling,) = log(contest)["log"]
    assert marks(ruling) == {"sample-two": ("accepted", "rule-broken")}
