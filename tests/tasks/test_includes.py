"""An event that asks for a function, with `include/<language>/`."""

import pytest

from tests.tasks.conftest import powershell_apart

MAINS = {
    "python/main.py": "from task import twice\nprint(twice(int(input())))",
    "perl/main.pl": "do './task.pl'; die $@ if $@; print twice(scalar <STDIN>);",
    "bash/main.sh": '. ./task.sh; read n; twice "$n"',
    "javascript/main.js": "console.log(require('./task').twice(+require('fs').readFileSync(0)))",
    "powershell/main.ps1": ". ./task.ps1; twice (Read-Host)",
    "c/main.c": '#include <stdio.h>\nint twice(int);\nint main(void) { int n; scanf("%d", &n);'
    ' printf("%d", twice(n)); }',
    "vbscript/main.vbs": "WScript.Echo Twice(WScript.StdIn.ReadLine)",
}
FUNCTIONS = {
    "python": "def twice(n): return 2 * n",
    "perl": "sub twice { 2 * shift }",
    "bash": "twice() { echo $((2 * $1)); }",
    "javascript": "exports.twice = n => 2 * n;",
    "powershell": "function twice($n) { 2 * $n | sort }",
    "c": "int twice(int n) { return 2 * n; }",
    "vbscript": "Function Twice(n)\nTwice = 2 * n\nEnd Function",
}


@pytest.fixture
def asking(contest):
    contest.event(
        "task", [{"name": "a", "input": "5", "expect": "10"}], reference=FUNCTIONS["python"]
    )
    for name, source in MAINS.items():
        contest.write(f"events/task/include/{name}", source)
    return contest


@powershell_apart
def test_the_events_main_file_calls_the_entrys_function(asking, failures):
    assert failures(FUNCTIONS) == {}


def test_an_error_has_the_contestants_own_line(asking, failures):
    told = failures(
        {
            "python": ["\n\ndef twice(n): return n / 0", "\n\n\ndef twice(n:"],
            "perl": "\n\n\n\nsub twice { 1 / (5 - shift) }",
            "c": "\n\n\n\n\nint twice(int n) { return m; }",
        }
    )
    assert sorted((message[:6], verdict) for verdict, message in told.values()) == [
        ("line 3", "runtime-error"),
        ("line 4", "compile-error"),
        ("line 5", "runtime-error"),
        ("line 6", "compile-error"),
    ]


def test_a_draft_by_any_name_is_checked_and_an_edit_to_the_main_file_counts(asking):
    asking.grade("check", asking.write("draft.py", FUNCTIONS["python"]), "--event", "task")
    asking.entry("one", "task.py", FUNCTIONS["python"])
    assert asking.verdicts() == {"one": "accepted"}
    asking.write("events/task/include/python/main.py", "print(0)")
    assert asking.verdicts(status=1) == {"one": "wrong-answer"}


def test_without_a_main_file_the_entry_runs_and_finds_the_files(contest):
    contest.event("task", [{"name": "a", "expect": "7"}])
    contest.write("events/task/include/python/helper.py", "N = int(open('data/n.txt').read())")
    contest.write("events/task/include/python/data/n.txt", "7")
    contest.write("events/task/include/pyton/main.py", "")
    contest.entry("one", "task.py", "import helper; print(helper.N)")
    assert contest.verdicts() == {"one": "accepted"}
    assert "did you mean python?" in contest.grade("events/").stderr
