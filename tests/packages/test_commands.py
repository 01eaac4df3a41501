"""The other commands on a package: the pack, the site and pytest."""

import base64
import re
import subprocess
import sys
import zipfile

import pytest

from tests.kit import grade
from tests.packages.kit import CURRENT, RIGHT, WRONG, enter


def unpacked(contest, tmp_path):
    said = contest.grade("pack", "pack.zip").stdout
    with zipfile.ZipFile(contest.root / "pack.zip") as pack:
        pack.extractall(tmp_path / "pack")
        everything = b"".join(name.encode() + pack.read(name) for name in pack.namelist())
    return tmp_path / "pack", said, everything


def test_a_pack_judges_the_samples_and_holds_nothing_secret(contest, package, tmp_path):
    package.settings(validator_flags="float_tolerance 0.1", limits=None, author="private")
    package.write("problem_statement/problem.tex", "% private\nDouble $n \\le 10^4$.\n")
    package.write("input_validators/v.py", "# private")
    package.solution("accepted/right.py", "# private\n" + RIGHT)
    package.write("attachments/tool.py", "print('a tool')")
    pack, _, everything = unpacked(contest, tmp_path)
    assert b"private" not in everything and b"4242" not in everything
    assert (pack / "events/double/attachments/tool.py").read_text() == "print('a tool')"
    shown = grade("show", "double", cwd=pack).stdout
    assert "n ≤ 10⁴" in shown and "1 second of CPU" in shown and "attachments/tool.py" in shown
    (pack / "double.py").write_text("print(2.01 * int(input()))")
    assert "1 of 1 point on the public cases" in grade("check", "double.py", cwd=pack).stdout
    (pack / "double.py").write_text(WRONG)
    assert "wrong answer" in grade("check", "double.py", cwd=pack, status=1).stdout


def test_a_pack_carries_what_judging_needs(contest, empty, tmp_path):
    empty.settings(**CURRENT, type=["scoring", "interactive"], constants={"times": 2})
    empty.cases("sample", 1)
    empty.cases("secret", 2)
    empty.write("data/sample/1.yaml", {"args": ["a"], "output_validator_args": ["43"]})
    empty.write("data/sample/1.files/b.txt", "b")
    empty.write("data/sample/1.interaction", "<1\n>2ab\n")
    empty.write("include/python3/times.py", "TIMES = {{times}}")
    talks = 'cat "$1"; read said; [ "$said" = {{times}}ab ] && exit 42; exit $4'
    empty.write("output_validator/run", talks)
    with (contest.root / "contest.yaml").open("a") as settings:
        settings.write("publish-judges: [double]\n")
    pack, said, _ = unpacked(contest, tmp_path)
    assert "events/double/output_validators/output_validator/run" in said
    assert "events/double/data/sample/1.in" in said
    right = "import sys, times\n"
    right += "print(times.TIMES * int(input()), sys.argv[1], open('b.txt').read(), sep='')"
    for source, status in ((right, 0), (RIGHT, 1)):
        (pack / "double.py").write_text(source)
        assert "of 100 points" in grade("check", "double.py", cwd=pack, status=status).stdout
    assert "you    2ab" in grade("show", "double", cwd=pack).stdout


def test_the_site_has_the_statement_the_samples_as_shown_and_the_attachments(contest, package):
    package.write("problem_statement/problem.en.tex", "\\problemname{Twice}\nPrint $2n$.\n")
    package.write("attachments/tool.py", b"<script>\xff")
    package.write("data/sample/1.ans.statement", "two, as shown\n")
    package.solution("accepted/right.py", "# private\n" + RIGHT)
    enter(contest, wrong=WRONG)
    contest.grade("events/", "--format", "site", "--output", "site")
    (page,) = (path.read_text() for path in (contest.root / "site").glob("event*/*double*"))
    assert "<math" in page and "two, as shown" in page
    link = re.search(r'download="tool.py" href="data:application/octet-stream;base64,(.*?)"', page)
    assert base64.b64decode(link[1]) == b"<script>\xff"
    published = "".join(path.read_text() for path in (contest.root / "site").rglob("*.html"))
    assert "private" not in published and "8484" not in published


def test_check_takes_a_jurys_solution_and_needs_no_contest_file(contest, package):
    (contest.root / "contest.yaml").unlink()
    assert (
        "accepted" in contest.grade("check", "events/double/submissions/accepted/right.py").stdout
    )


@pytest.mark.slow
def test_pytest_runs_the_right_solutions_and_imports_nothing_of_the_package(
    contest, package, tmp_path
):
    planted = tmp_path / "planted"
    for name in (
        "conftest.py",
        "submissions/accepted/conftest.txt",
        "tests/conftest.py",
        "test_a.py",
    ):
        package.write(name, f"open({str(planted)!r}, 'w')")
    package.solution("wrong_answer/test_b.py", f"open({str(planted)!r}, 'w')")
    enter(contest, wrong=WRONG)

    def summary(*args):
        argv = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *args]
        return subprocess.run(argv, cwd=contest.root, capture_output=True, text=True).stdout

    for args in (
        [],
        ["events"],
        ["events/double"],
        ["events/double/submissions/accepted/right.py"],
    ):
        assert "4 passed" in summary(*args)
    assert "1 passed, 3 deselected" in summary("events", "-k", "4242")
    assert "1 failed, 3 skipped" in summary("submissions")
    assert not planted.exists()


def test_with_no_sample_a_pack_has_no_validator(contest, empty, tmp_path):
    empty.settings(validation="custom interactive")
    empty.cases("secret", 2)
    empty.validator("# private")
    pack, _, everything = unpacked(contest, tmp_path)
    assert b"private" not in everything
    assert "with a judge" in grade("show", "double", cwd=pack).stdout
