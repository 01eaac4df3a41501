"""Programs of several files in `check`, `show`, `verify`, `pack`, the site and pytest."""

import json
import signal
import subprocess
import zipfile

import pytest

from tests.commands.test_pytest_plugin import pytest_in
from tests.contest.several import HELPER, MAIN, PYTHON, WRONG, inside, write_folder, zipped
from tests.kit import GRADE, wait_until

CASES = [{"name": str(n), "input": str(n), "expect": str(2 * n)} for n in (3, 5, 7)]
SQUARES = {"main.py": f"# it squares\n{MAIN}", "helper.py": "def twice(n):\n    return n * n\n"}


@pytest.fixture
def authored(contest):
    """The event `double`, whose references and mistakes are all of several files."""
    contest.event("double", CASES, deadline="2008-03-03 08:00 PST")
    write_folder(contest, "events/double/reference", {**PYTHON, "table.txt": "mere data"})
    contest.write("events/double/reference-b.zip", zipped({"solve.pl": "print 2 * <STDIN>"}))
    write_folder(contest, "events/double/mistakes/squares", SQUARES)
    contest.write("events/double/mistakes/same.zip", zipped({"a.py": "# as is\nprint(input())"}))
    return contest


def test_check_takes_a_folder_or_a_zip(authored):
    folder = write_folder(authored, "double", PYTHON)
    assert authored.grade("check", "double/").stdout.startswith("double  accepted")
    authored.write("draft.zip", zipped({"double.py": MAIN, "helper.py": HELPER}))
    assert "name it double.zip" in authored.grade("check", "draft.zip").stderr
    write_folder(authored, "mine", SQUARES)
    assert "it squares" in authored.grade("check", "mine", "--event", "double", status=1).stdout
    assert "pass --event" in authored.error("check", "mine")
    assert "it holds the contest" in authored.error("check", ".", "--event", "double")
    authored.grade("check", "events/double/reference")
    here = subprocess.run([*GRADE, "check", "."], cwd=folder, capture_output=True, text=True)
    assert here.stdout.startswith("double  accepted")


def test_gradescopes_submission_may_hold_several_files(doubling):
    def results(*args, status=0):
        checked = ("check", "submission", "--format", "gradescope", *args)
        return json.loads(doubling.grade(*checked, status=status).stdout)

    folder = write_folder(doubling, "submission", PYTHON)
    assert results()["score"] == 1
    doubling.event("other", CASES)
    assert "the submission holds helper.py, main.py" in results(status=2)["output"]
    assert results("--event", "double")["score"] == 1
    (folder / "main.py").rename(folder / "double.py")
    assert results()["score"] == 1


def test_watch_sees_a_save_in_a_subfolder_and_not_its_own_report(doubling):
    files = {"main.py": MAIN.replace("helper", "lib.helper"), "lib/helper.py": "twice = abs"}
    folder, log = write_folder(doubling, "double", files), doubling.root.parent / "log"
    report = folder / "report.txt"
    with log.open("w") as out:
        argv = [*GRADE, "check", "double", "--watch", "--output", report]
        watcher = subprocess.Popen(argv, cwd=doubling.root, stdout=out, stderr=out)
    try:
        wait_until(lambda: "Watching" in log.read_text())
        assert "wrong answer" in report.read_text()
        doubling.write("saved", HELPER).replace(folder / "lib/helper.py")
        wait_until(lambda: "accepted" in report.read_text())
        wait_until(lambda: log.read_text().count("Watching") == 2)
        watcher.send_signal(signal.SIGINT)
        assert watcher.wait(30) == 0
    finally:
        watcher.kill()


def test_show_and_the_site_give_every_source(authored):
    shown = authored.grade("show", "double", "--solution").stdout
    authored.grade("events/", "--format", "site", "--output", "site")
    site = "".join(page.read_text("utf-8") for page in (authored.root / "site").rglob("*.html"))
    for text in (shown, site):
        assert text.index("reference/main.py") < text.index("reference/helper.py")
        assert "return 2 * n" in text
        assert "reference-b.zip/solve.pl" in text
        assert "mere data" not in text


def test_verify_names_them_and_mutates_each_source(authored):
    said = authored.grade("verify", "events/").stdout
    for line in (
        "reference passes",
        "mistakes/squares is caught by",
        "mistakes/same.zip is caught",
    ):
        assert line in said
    authored.write("events/double/reference/helper.py", "def twice(n): return 2 * min(n, 99)")
    authored.write("events/double/reference/notes.py", "not Python at all")
    assert "helper.py, line 1, column" in authored.grade("verify", "events/", "--mutate").stdout


def test_a_pack_holds_none_of_them(authored):
    plugin = """
        from grader import hookimpl

        NAMES = "reference/helper.py", "reference-b.zip", "same.zip", "mistakes/squares/main.py"

        @hookimpl
        def grader_judge(case, output):
            return None
    """
    authored.write("events/double/plugin.py", plugin)
    authored.write("events/double/reference-b.zip", zipped(PYTHON))
    authored.write("contest.yaml", "publish-judges: double")
    authored.grade("pack", "pack.zip")
    with zipfile.ZipFile(authored.root / "pack.zip") as pack:
        packed = {name for name in pack.namelist() if name.startswith("events/")}
        assert b"it squares" in pack.read("expected/double.yaml")
    assert packed == {"events/double/event.yaml", "events/double/plugin.py"}


def test_a_folder_with_a_like_name_or_no_source_is_no_reference(doubling):
    (doubling.root / "events/double/reference.py").unlink()
    files = {
        "reference-tables/a.txt": "",
        "reference_old/main.py": WRONG,
        "references/main.py": WRONG,
        "reference-new/reference.py": "print(2 * int(input()))",
    }
    write_folder(doubling, "events/double", files)
    done = doubling.grade("events/", "--format", "json")
    found = [each["file"].rpartition("/")[2] for each in json.loads(done.stdout)["references"]]
    assert found == ["reference-new"]
    assert "reference-tables: it holds no source file" in done.stderr


def test_pytest_runs_them_and_imports_nothing(authored):
    mark = authored.root / "imported"
    names = ("conftest.py", "__init__.py", "test_mine.py", "tests/conftest.py", "tests/test_a.py")
    sly = {**PYTHON, **dict.fromkeys(names, f"open('{mark}', 'w')")}
    write_folder(authored, "submissions/folder", {**inside("double/", sly), **inside("work/", sly)})
    authored.entry("zip", "double.zip", zipped(sly))
    write_folder(authored, "events/double/reference-tools", {"test_a.py": "def test_a(): pass"})
    authored.write("events/double/reference-tools/other.py", "")
    assert "6 passed, 1 skipped" in pytest_in(authored.root, "submissions")
    assert "3 passed" in pytest_in(authored.root, "submissions/folder/double")
    pytest_in(authored.root, "submissions/folder/double/tests/test_a.py")
    assert "7 passed" in pytest_in(authored.root)
    assert not mark.exists()
