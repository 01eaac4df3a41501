"""What holds in every language, on its real runtime."""

import os
import shutil

import pytest

from tests.kit import require_language

# A right answer, a syntax error on line 2, and a crash on line 2.
PROGRAMS = {
    "python": ("print(2 * int(input()))", "print(1)\nprint(]", "x = 0\nprint(1 / x)"),
    "perl": ("print 2 * <STDIN>", "print 1;\nprint (];", "my $x = 0;\nprint 1 / $x;"),
    "powershell": ("2 * [int](Read-Host 'Number')", "1\nif (]", "$x = 0\n1 / $x"),
    "vbscript": (
        "WScript.Echo 2 * WScript.StdIn.ReadLine",
        "WScript.Echo 1\nIf Then (",
        "x = 0\nWScript.Echo 1 / x",
    ),
    "javascript": (
        "console.log(2 * require('fs').readFileSync(0, 'utf8'))",
        "console.log(1)\nif (]",
        "let x\nconsole.log(x.y)",
    ),
    "bash": ("read n; echo $((2 * n))", "echo 1\nif then fi", "x=0\necho $((1 / x))"),
    "c": (
        '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", 2 * n); }',
        "int main() {\n return ]; }",
        "int main() {\n return *(volatile int *)0; }",
    ),
}


@pytest.mark.parametrize("language", PROGRAMS)
def test_right_broken_and_crashing(judge, language):
    right, broken, crashing = judge(
        language, PROGRAMS[language], {"input": "21", "expect": "42"}
    ).values()
    assert right == ("accepted", "")
    assert (broken[0], broken[1][:7]) == ("compile-error", "line 2:")
    assert crashing[0] == "runtime-error"
    assert ("signal 11" if language == "c" else "line 2:") in crashing[1]


@pytest.mark.parametrize("language", ["powershell", "javascript"])
def test_starting_is_not_charged(rejected, language):
    """Both limits are below what these runtimes take to start."""
    source = {"powershell": "1", "javascript": "console.log(1)"}[language]
    assert rejected(language, [source], {"expect": "1"}, limits={"time": 0.2, "memory": 20}) == {}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("perl", "my @all; push @all, 'x' x 1e6 for 1 .. 400"),
        ("powershell", "$all = 1..400 | ForEach-Object { 'x' * (1e6 + $_) }"),
        (
            "javascript",
            "const all = []; for (let i = 0; i < 400; i++) all.push(Array(1e5).fill(i))",
        ),
    ],
)
def test_hoarding_is_a_memory_limit(judge, language, source):
    told = judge(language, [source], {"expect": "1"}, limits={"memory": 64, "time": 10})
    assert told[source][0] == "memory-limit"


def test_perl_as_it_was_written_in_2008(judge):
    sources = ["use Term::ANSIColor; print colored(1, 'red')", "use Win32;", "use Nowhere;"]
    coloured, windows, typo = judge("perl", sources, {"expect": "1"}).values()
    assert (coloured[0], windows[0], typo[0]) == ("accepted", "excusable", "compile-error")
    assert "Can't locate Nowhere.pm" in typo[1]


@pytest.mark.slow
def test_compiled_entries_run_beside_others_that_are_starting(contest):
    require_language("c")
    contest.event("double", [{"name": str(n), "input": n, "expect": 2 * n} for n in range(20)])
    for number in range(12):
        contest.entry(f"c-{number}", "double.c", PROGRAMS["c"][0])
        contest.entry(f"c-{number}", "double.pl", PROGRAMS["perl"][0])
    assert {each["verdict"] for each in contest.report("--jobs", "8")["results"]} == {"accepted"}


def test_a_missing_runtime_is_nobodys_fault(doubling, tmp_path):
    for name in ("one", "two"):
        doubling.entry(name, "double.ps1", "4")
    doubling.entry("python", "double.py", "print(2 * int(input()))")
    doubling.write("events/double/reference.ps1", "4")
    env = {"PATH": str(tmp_path)}
    done = doubling.grade("events/", env=env)
    (notice,) = done.stderr.splitlines()
    assert "pwsh is not installed; install it with: " in notice
    assert "(provisional)" in done.stdout
    assert doubling.verdicts(env=env) == {
        "one": "unavailable",
        "two": "unavailable",
        "python": "accepted",
    }
    assert "powershell is missing" in doubling.grade("doctor", env=env).stdout


def test_a_broken_runtime_is_nobodys_fault_either(doubling, tmp_path):
    (tmp_path / "bin").mkdir()
    shutil.copy("/bin/false", tmp_path / "bin/perl")
    doubling.entry("right", "double.pl", "print 2 * <STDIN>")
    env = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    assert doubling.verdicts(env=env) == {"right": "unavailable"}


def test_they_run_under_landlock(doubling):
    for language, end in (("powershell", "ps1"), ("javascript", "js"), ("vbscript", "vbs")):
        require_language(language)
        doubling.entry(language, f"double.{end}", PROGRAMS[language][0])
    assert doubling.verdicts("--sandbox", "landlock") == {
        **{"javascript": "accepted", "powershell": "accepted", "vbscript": "accepted"}
    }
