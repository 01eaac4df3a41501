"""`grade explain`, and `--since`."""

import json
import re
import shutil
import subprocess

import pytest

from tests.kit import ROOT, Contest, require, require_language

SLIP = "import sys\nn = int(input())\nprint('n is', n, file=sys.stderr)\nprint(2 * (n % 100))"


def test_a_hidden_case_is_shown_in_full(doubling):
    told = doubling.grade("explain", doubling.entry("entrant", "double.py", SLIP)).stdout
    shown = told.partition("secret (hidden): wrong answer")[2]
    for line in ("Input +4242", "Expected +8484", "Output +84", "Stderr +n is 4242", r"\^"):
        assert re.search(rf"^ +{line}$", shown, re.MULTILINE), line
    assert re.search(r"Time +\d\.\d+ s of CPU.*\n +Memory +\d+ MiB", shown)


def test_the_time_limit_is_that_of_the_entrys_language(doubling):
    doubling.write("contest.yaml", "languages: {python: {time-factor: 3}}")
    told = doubling.grade("explain", doubling.entry("entrant", "double.py", SLIP)).stdout
    assert "of CPU; the limit is 6 s" in told


def test_a_case_that_passed_can_be_asked_for(doubling):
    file = doubling.entry("entrant", "double.py", f"held = b'x' * (50 << 20)\n{SLIP}")
    told = doubling.grade("explain", file, "--case", "FIVE").stdout
    assert re.search(r"five: accepted.*Output +10\n.*n is 5", told, re.DOTALL)
    assert 45 < float(re.search(r"Memory +([\d.]+)", told)[1]) < 70
    assert "did you mean five?" in doubling.error("explain", file, "--case", "fiv")


def test_a_late_entry_is_run(doubling):
    doubling.write("contest.yaml", {"end": "2020-01-01 12:00 UTC"})
    file = doubling.entry("entrant", "double@20200101T120001Z.py", "print(2 * int(input()))")
    told = " ".join(doubling.grade("explain", file).stdout.split())
    assert re.search("It is late: received 2020-01-01 12:00:01 UTC.*would have earned [1-9]", told)
    assert doubling.verdicts() == {"entrant": "late"}


@pytest.mark.parametrize(
    ("language", "file", "source"),
    [
        ("python", "double.py", SLIP),
        ("perl", "double.pl", "print 2 * (<STDIN> % 100), qq(\\n);"),
        ("vbscript", "double.vbs", "WScript.Echo 2 * (WScript.StdIn.ReadLine Mod 100)"),
        (
            "c",
            "double.c",
            "#include <stdio.h>\nint n;\n"
            'int main() { scanf("%d", &n); printf("%d", n % 100 * 2); }',
        ),
    ],
)
def test_what_is_kept_repeats_the_run(doubling, tmp_path, language, file, source):
    require_language(language)
    entry, kept = doubling.entry("entrant", file, source), tmp_path / "a dispute"
    doubling.grade("explain", entry, "--keep", kept)
    texts = [
        (kept / "secret" / name).read_text().strip() for name in ("input", "expected", "output")
    ]
    assert texts == ["4242", "8484", "84"]
    assert subprocess.check_output(["sh", kept / "secret/run.sh"], text=True).strip() == "84"
    assert "exists already" in doubling.error("explain", entry, "--keep", kept)


def test_what_is_kept_has_the_cases_files_arguments_and_clock(contest, tmp_path):
    require("faketime")
    case = {"name": "a/b", "args": ["it's $HOME"], "now": "2008-02-20 10:00 UTC", "expect": "?"}
    contest.event("scene", cases=[case | {"files": {r"C:\Scripts\n.txt": {"text": "seven"}}}])
    source = r"""
        import sys, time
        print(sys.argv[1], time.gmtime().tm_year, open(r"C:\Scripts\n.txt").read())
        """
    contest.grade("explain", contest.entry("entrant", "scene.py", source), "--keep", tmp_path / "k")
    said = subprocess.check_output(["sh", tmp_path / "k/a-b/run.sh"], text=True)
    assert said == (tmp_path / "k/a-b/output").read_text()
    assert said.startswith("it's $HOME 2008 seven")


def test_since_lists_the_verdicts_and_ranks_that_changed(doubling, tmp_path):
    doubling.entry("slipping", "double.py", SLIP)
    doubling.entry("steady", "double.py", "print(2 * int(input()))")
    gone = doubling.entry("gone", "double.py", "print(0)")
    old = tmp_path / "old.json"
    old.write_text(json.dumps(before := doubling.report()), "utf-16")
    assert "Nothing has changed." in doubling.grade("events/", "--since", old).stdout

    doubling.event("double", cases=[{"name": "two", "input": "2", "expect": "4"}])
    gone.unlink()
    report, worth = doubling.report("--since", old), before["standings"][0]["points"]
    wrong = {"verdict": "wrong-answer", "points": 0}
    assert report["changes"] == [
        {
            "file": "submissions/slipping/double.py",
            "was": wrong,
            "now": {"verdict": "accepted", "points": worth},
        },
        {"file": "submissions/gone/double.py", "was": wrong, "now": None},
    ]
    moves = [
        (c["contestant"], c["was"]["rank"], c["now"] and c["now"]["rank"])
        for c in report["rank-changes"]
    ]
    assert moves == [("slipping", 2, 1), ("gone", 2, None)]
    assert (
        "slipping  was rank 2, 0 points; now rank 1"
        in doubling.grade("events/", "--since", old).stdout
    )
    assert "now gone" in doubling.grade("events/", "--since", old, "--format", "csv").stderr
    alone = doubling.report("--since", old, "--contestant", "steady")
    assert alone["changes"] == alone["rank-changes"] == []


@pytest.mark.parametrize(
    "text", ["", "[]", '{"format": 1}', '{"format": 2, "results": [], "standings": []}']
)
def test_since_names_a_file_that_is_no_report(doubling, text):
    doubling.write("old.json", text)
    assert "Error: old.json: " in doubling.error("events/", "--since", "old.json")


def test_since_reads_a_report_of_the_first_release(tmp_path):
    stored = shutil.copytree(ROOT / "tests/pinned/stored", tmp_path / "stored")
    old = json.loads((stored / "report.json").read_text())["results"][0]
    (stored / "contest" / old["file"]).unlink()
    report = Contest(stored / "contest").report("--since", stored / "report.json")
    was = {"verdict": old["verdict"], "points": old["points"]}
    assert {"file": old["file"], "was": was, "now": None} in report["changes"]
