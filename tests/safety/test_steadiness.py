"""A verdict does not rest on one noisy timing, or on what the machine happens to have."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from grader.core.sandbox.resources import default_jobs, physical_memory, usable_cores, usable_memory
from tests.kit import GRADE, ON_PYPY, busy_loops, require, require_language
from tests.packages.kit import CURRENT, RIGHT, add_package
from tests.safety.programs import DOUBLES, file_name

# Stands for a noisy machine: every run that has company seems to take a fifth over its limit.
NOISE = """
from grader.core.sandbox.process import Process
from grader.core.scheduling.turns import Turns
import contextlib, threading

_hear, _alone, _own = Process._hear_ending, Turns.alone, threading.local()

def _noisy(self):
    _hear(self)
    if self.meter.limits.time < 30 and not getattr(_own, "is_alone", False):
        self.ending = self.ending._replace(seconds=1.2 * self.meter.limits.time)

@contextlib.contextmanager
def _quiet(self):
    with _alone(self) as _own.is_alone:
        yield _own.is_alone
    _own.is_alone = False

Process._hear_ending, Turns.alone = _noisy, _quiet
"""
SPINS = "import time\nwhile time.process_time() < {}: pass\n"
# Tells the entry how long to spin, by how often it has been run.
TIMER = """
    from grader import hookimpl

    runs = []

    @hookimpl
    def grader_interact(case, dialogue):
        runs.append(case.name)
        dialogue.send(case.input.split()[runs.count(case.name) - 1])
        return dialogue.receive() == "done"
"""


def test_in_every_language_a_narrow_miss_is_run_again_alone(doubling, languages, sandbox):
    """Each of these is right only where ONLINE_JUDGE is set, too."""
    with Path(os.environ["PYTHONPATH"], "extra.py").open("a") as plugin:
        plugin.write(NOISE)
    doubling.event("double", [{"name": "two", "input": 2, "expect": 4}])
    for name in languages:
        doubling.entry(name, file_name(name), DOUBLES[name])
    assert doubling.verdicts("--sandbox", sandbox) == dict.fromkeys(languages, "accepted")


def test_only_a_narrow_miss_is_run_again_and_only_twice(contest):
    runs = {"third": ".6 .6 0", "fourth": ".6 .6 .6 0", "wide": "3 0"}
    cases = [{"name": name, "input": each} for name, each in runs.items()]
    contest.event("spin", cases, plugin=TIMER, limits={"time": 0.5}, scoring="each")
    contest.entry("one", "spin.py", "s = float(input())\n" + SPINS.format("s") + "print('done')")
    found = [case["verdict"] for case in contest.results("--jobs", 1)["one"]["cases"]]
    assert found == ["accepted", "time-limit", "time-limit"]


@pytest.mark.alone
def test_a_chatty_sample_is_accepted_beside_busy_loops(contest):
    require("taskset")
    require_language("c")
    package = add_package(contest, "chat", validation="custom interactive")
    shutil.rmtree(package.folder / "data/secret")
    talks = """
        #include <stdio.h>
        int main() {
            char line[9];
            for (int i = 0; i < 20000; i++) { FIRST; fflush(stdout); SECOND; fflush(stdout); }
            return STATUS;
        }
    """
    says, hears = 'puts("?")', "fgets(line, 9, stdin)"
    judge = talks.replace("FIRST", hears).replace("SECOND", says).replace("STATUS", "42")
    package.write("output_validators/v/v.c", judge)
    entry = talks.replace("FIRST", says).replace("SECOND", hears).replace("STATUS", "0")
    contest.entry("one", "chat.c", entry)
    core = min(os.sched_getaffinity(0))
    command = ["taskset", "-c", str(core), *GRADE, "events/", "--format", "json"]
    with busy_loops([core, core]):
        done = subprocess.run(command, cwd=contest.root, capture_output=True, timeout=600)
    (result,) = json.loads(done.stdout)["results"]
    assert result["verdict"] == "accepted", result


def untimed(contest, right, slow):
    package = add_package(contest, "double")
    package.settings(**CURRENT, limits={})
    shutil.rmtree(package.folder / "data/secret")
    package.cases("secret", 2)
    package.solution("accepted/right.py", SPINS.format(right) + RIGHT)
    package.solution("time_limit_exceeded/slow.py", SPINS.format(slow) + RIGHT)
    contest.entry("slow", "double.py", SPINS.format(slow) + RIGHT)
    contest.write("contest.yaml", {"languages": {"python": {"program": "python3"}}})


@pytest.mark.parametrize(
    ("right", "reference"),
    [(0.2, "accepted"), pytest.param(1.1, "time-limit", marks=pytest.mark.matrix)],
)
def test_a_derived_limit_is_never_one_that_a_slow_solution_passes(contest, right, reference):
    untimed(contest, right, slow=0.8)
    report = contest.report(status=int(reference != "accepted"))
    assert [each["verdict"] for each in report["results"]] == ["time-limit"]
    assert [each["verdict"] for each in report["references"]] == [reference]


@pytest.mark.matrix
def test_a_limit_is_derived_again_for_another_runtime_unless_it_was_edited(contest):
    require("pypy3")
    untimed(contest, right=0, slow=9)
    shutil.rmtree(contest.root / "submissions/slow")
    again = "derived again, since the runtime of python has changed"
    assert "Derived a time limit of 1 s" in contest.grade("events/").stderr
    assert contest.grade("events/").stderr == ""
    assert "judged on CPython" in contest.grade("show", "double").stdout
    contest.write("contest.yaml", "")
    assert again in contest.grade("events/").stderr
    assert "judged on PyPy" in contest.grade("show", "double").stdout

    contest.write("time-limits.yaml", "double: 0.7")
    said = contest.grade("events/", env={"PATH": str(Path(sys.executable).parent)}).stderr
    assert "their Python runs on CPython here" in said and again not in said


@pytest.mark.parametrize(
    ("version", "verdict"), [({}, "accepted"), (CURRENT, "output-limit")], ids=["legacy", "2025"]
)
def test_surplus_stderr_is_cut_off_unless_the_package_counts_it(doubling, version, verdict):
    add_package(doubling, "twice", **version)
    noisy = "import sys\nfor _ in range({}): sys.stderr.write('debug\\n' * 1_600_000)\n"
    doubling.entry("package", "twice.py", noisy.format(1) + RIGHT)
    doubling.entry("native", "double.py", noisy.format(1).replace("1_600", "16_000") + RIGHT)
    # What is written in the very moment of a cut is lost with the middle.
    doubling.entry("crashes", "double.py", noisy.format(1) + "import time; time.sleep(0.5); 1 / 0")
    results = doubling.results()
    assert (results["package"]["verdict"], results["native"]["verdict"]) == (verdict, "accepted")
    assert "ZeroDivisionError" in results["crashes"]["cases"][0]["message"]


@pytest.mark.matrix
def test_mono_prints_no_byte_order_mark(contest):
    require("mcs", "mono")
    add_package(contest, "double")
    contest.write("contest.yaml", {"languages": {"csharp": {"program": "mcs"}}})
    body = "class P {{ static void Main() {{ {} WriteLine(2 * int.Parse(ReadLine())); }} }}"
    settings = {
        "plain": "System.Console.OutputEncoding = System.Text.Encoding.UTF8;",
        "static": 'OutputEncoding = System.Text.Encoding.GetEncoding("utf-8");',
    }
    for who, setting in settings.items():
        contest.entry(who, "double.cs", "using static System.Console;" + body.format(setting))
    assert contest.verdicts() == dict.fromkeys(settings, "accepted")


def test_perl_reads_a_windows_text_file_as_on_windows(contest):
    require_language("perl")
    contest.write("expected/words.txt", b"apple\r\npear\r\n")
    contest.write("expected/data.bin", b"\0\r\n")
    files = {r"C:\Scripts\Words.txt": "words.txt", r"C:\Scripts\Data.bin": "data.bin"}
    contest.event("look", [{"name": "a", "files": files, "expect": "yes\n"}], compare="exact")
    words, data = r"'C:\Scripts\Words.txt'", r"'C:\Scripts\Data.bin'"
    tests = {
        "chomp": f"open F, {words}; grep {{ chomp; $_ eq 'pear' }} <F>",
        "layer": f"open F, '<:encoding(UTF-8)', {words}; grep /^pear$/, <F>",
        "binmode": f"open F, {words}; binmode F; 13 == read F, $_, 99",
        "own-cut": f"open F, {words}; local $/; 2 == (@a = split /\\r\\n/, <F>)",
        "binary": f"open F, {data}; 3 == read F, $_, 99",
    }
    for who, test in tests.items():
        contest.entry(who, "look.pl", f'print "yes\\n" if do {{ {test} }}')
    assert contest.verdicts() == dict.fromkeys(tests, "accepted")


@pytest.mark.parametrize(
    ("own", "files"),
    [
        ("0::/a/b", {"a/b/cpu.max": "max 100", "a/cpu.max": "50 100", "a/memory.max": 300 << 20}),
        (
            "4:memory:/gone\n2:cpu,cpuacct:/gone",
            {
                "cpu,cpuacct/cpu.cfs_quota_us": 100,
                "cpu,cpuacct/cpu.cfs_period_us": 100,
                "memory/memory.limit_in_bytes": 300 << 20,
            },
        ),
    ],
    ids=["version 2", "version 1"],
)
def test_a_containers_limits_count(tmp_path, own, files):
    assert usable_memory(tmp_path) == physical_memory()
    assert default_jobs(1, tmp_path) == len(os.sched_getaffinity(0))
    cgroups = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {"proc/self/cgroup": own, **cgroups}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert (usable_cores(tmp_path), usable_memory(tmp_path)) == (1, 300 << 20)
    for name in [name for name in cgroups if "cpu." in name]:
        (tmp_path / name).unlink()
    assert default_jobs(256, tmp_path) == 1


@pytest.mark.parametrize("is_named", [False, True])
def test_pypy_has_the_machines_packages_only_where_the_contest_names_it(contest, is_named):
    require("pypy3")
    contest.write("contest.yaml", ON_PYPY if is_named else "")
    add_package(contest, "double")
    lookup = "import sys\nassert not any('-packages' in each for each in sys.path)\n"
    contest.entry("one", "double.py", f"{lookup}{RIGHT}\nexit()")
    assert contest.verdicts() == {"one": "runtime-error" if is_named else "accepted"}


@pytest.mark.matrix
def test_php_has_the_zone_of_its_case(contest):
    require_language("php")
    require("faketime")
    contest.event("hour", [{"name": "a", "now": "2008-02-20 10:00 -08:00", "expect": 10}])
    contest.entry("one", "hour.php", "<?php echo date('G');")
    assert contest.verdicts() == {"one": "accepted"}
