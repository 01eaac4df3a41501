"""A case that a fork server starts behaves as a cold one, and is held to the same limits."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from grader.core.languages.adjusting import for_contest
from grader.core.loading import Plugins
from grader.core.running.building import Compiled
from grader.core.running.forking import forking
from grader.core.running.host import Host
from grader.core.running.runner import open_runner
from grader.core.running.warm import NOT_RUN
from grader.core.sandbox.choice import choose_sandbox
from grader.model import Case, Limits, Program, Rules, as_blob
from grader.model.case import Environment
from tests.kit import (
    GRADE,
    ON_PYPY,
    matrix,
    processes_within,
    require_language,
    require_sandbox,
    wait_until,
)
from tests.languages.test_forked_python import SCRIPTS

PERL = {
    "streams": 'print <STDIN>; print STDERR "warned\\n"; print tell STDIN',
    "arguments": 'print map "[$_]", @ARGV',
    "identity": 'print join "|", $0, __FILE__, __LINE__, __PACKAGE__, scalar(caller) // "none", $?',
    "modules": "use strict;\nuse List::Util qw(sum);\nprint sum(1, 2), sort(keys %INC), @INC",
    "not imported": "# use List::Util;\nprint List::Util::sum(1, 2)",
    "environment": "print join ' ', sort keys %ENV",
    "data": "print <DATA>;\n__DATA__\none\n" + "two\n" * 5000,
    "blocks": 'END { print "end" } BEGIN { print "begin" } INIT { print "init" } exit 3',
    "destructor": 'sub DESTROY { print "gone" } our $kept = bless []',
    "dies": "\n\ndie 'no'",
    "switches": "#!/usr/bin/perl -lnw\nprint length",
    "rewrites itself": 'open my $own, ">", $0 or die; print $own "print 2"; print 1',
    "replaces itself": 'unlink $0; open my $own, ">", $0 or die; print $own "print 2"; print 1',
    "signal": "kill 'TERM', -$$; sleep 1",
    "children": "print `echo one`; print wait",
}
RUBY = {
    "streams": "print STDIN.read; warn 'warned'",
    "arguments": "p ARGV, ARGV.map(&:encoding)",
    "identity": "p $0, __FILE__, __FILE__ == $0, caller, self, $?, local_variables, $LOAD_PATH",
    "environment": "p ENV.keys.sort",
    "data": "print DATA.read\n__END__\none\n" + "two\n" * 5000,
    "long": "total = 0\n" + "total += 1\n" * 3000 + "p total",
    "hooks": "at_exit { print 'end' }; BEGIN { print 'begin' }; exit 3",
    "raises": "\n\nraise 'no'",
    "shebang": "#!/usr/bin/ruby\np __LINE__, 'é'.size, __ENCODING__",
    "encoding": "# encoding: binary\np 'é'.size",
    "deep": "def down(n) = n.zero? ? 0 : 1 + down(n - 1)\np down(50_000), Thread.new { 1 }.value",
    "rewrites itself": "# #{'.' * 9000}\nFile.write($0, 'p 2' * 9000); p 1\n" + "# padding\n" * 999,
}
PYTHON = {
    "arguments": "import sys; print(sys.argv, sys.path)",
    "environment": "import os; print(sorted(os.environ))",
    "stack": "import inspect, sys; print(len(inspect.stack()), sys.getrecursionlimit())",
    **SCRIPTS,
}
LIKENESSES = [
    *(("perl", name) for name in PERL),
    *(("ruby", name) for name in RUBY),
    *((language, name) for language in ("python", "pypy") for name in PYTHON),
]
LIKENESSES.remove(("pypy", "modules"))  # a fork of it has loaded a `sitecustomize`
SOURCES = {"perl": PERL, "ruby": RUBY, "python": PYTHON, "pypy": PYTHON}
ENDINGS = {"perl": ".pl", "ruby": ".rb", "python": ".py", "pypy": ".py"}
CASES = [
    Case("long", "a longer line\nb\n", environment=Environment(args=("x y", "", "é"))),
    Case("short", "a\n"),
    Case("empty", ""),
]
# Under bubblewrap, only a cold case has process 1 for its parent.
IS_FORKED = {
    "python": (".py", "import os; print(int(os.getppid() > 1))"),
    "pypy": (".py", "import os; print(int(os.getppid() > 1))"),
    "perl": (".pl", "print 0 + (getppid > 1)"),
    "ruby": (".rb", "print Process.ppid > 1 ? 1 : 0"),
    "javascript": (".js", "console.log(+(process.ppid > 1))"),
    "bash": (".sh", "echo $((PPID > 1))"),
    "c": (
        ".c",
        'int getppid(), printf(const char *, ...); int main() { printf("%d", getppid() > 1); }',
    ),
}


@contextmanager
def runner_for(language, files):
    """The first of the files is the main one."""
    require_language(language)
    plugins = for_contest(Plugins(), {"python": {"program": "pypy3"}} if language == "pypy" else {})
    host = Host(plugins.languages, choose_sandbox("auto", ()), cold=False)
    main, ours = next(iter(files)), "python" if language == "pypy" else language
    program = Program.of_source(main, ours, files[main])
    if len(files) > 1:
        program = replace(program, file="entry", files={n: as_blob(files[n]) for n in files})
    with (
        patch("grader.core.running.forking._PATIENCE", 30),  # the machine may be busy
        open_runner(host, Rules(limits=Limits(time=60, memory=512)), program, Compiled()) as cold,
    ):
        yield cold


def cases(count, expect="ok"):
    return [{"name": f"case-{n}", "input": str(n), "expect": expect} for n in range(count)]


def verdicts_by_case(contest, *flags):
    results = contest.results("--no-cache", "--jobs", 1, *flags)
    return {who: [case["verdict"] for case in each["cases"]] for who, each in results.items()}


@pytest.mark.parametrize(
    "which",
    matrix(LIKENESSES, quick=[each for each in LIKENESSES if each[1] == "arguments"]),
    ids=str,
)
def test_a_fork_behaves_like_a_cold_start(which):
    language, name = which
    with runner_for(language, {f"entry{ENDINGS[language]}": SOURCES[language][name]}) as cold:
        runs = [[runner.run(case).run for case in CASES] for runner in (forking(cold), cold)]
    forked, started = ([(run.stdout, run.stderr, run.status) for run in each] for each in runs)
    if language == "python" and "Syntax" in str(started):  # the server itself compiles it
        assert all(run is NOT_RUN or run.status == started[0][2] for run in runs[0])
    else:
        assert forked == started


@pytest.mark.alone
@pytest.mark.parametrize("language", IS_FORKED)
def test_cases_are_forked_unless_that_is_turned_off(contest, language):
    require_language(language)
    require_sandbox("bubblewrap")
    if language == "pypy":
        contest.write("contest.yaml", ON_PYPY)
    ending, source = IS_FORKED[language]
    contest.event("how", cases(3, expect="1"))
    contest.entry("asks", f"how{ending}", source)
    assert verdicts_by_case(contest) == {"asks": ["accepted"] * 3}
    assert verdicts_by_case(contest, "--cold") == {"asks": ["wrong-answer"] * 3}


def test_each_case_is_held_to_its_limits_and_finds_nothing_of_the_last(contest, sandbox):
    limits = {"time": 0.5, "memory": 64, "output": 1, "disk": 4, "processes": 8}
    contest.event("probe", cases(6), limits=limits)
    on_the_last = {
        "spin": ("while time.process_time() < 20: pass", "time-limit"),
        "hog": ("b'x' * (100 << 20)", "memory-limit"),
        "flood": ("print(' ' * (2 << 20))", "output-limit"),
        "big_file": ("open('f', 'w').write('x' * (9 << 20))", "output-limit"),
        "crowd": (
            "[os.fork() or (time.sleep(30), os._exit(0)) for _ in range(12)]",
            "runtime-error",
        ),
        "crash": ("print('ok', flush=True); os.abort()", "runtime-error"),
    }
    on_each = {
        "litter": "assert os.listdir() == ['entry.py']; open('note', 'w')",
        "scratch": "os.mkdir(os.environ['TMPDIR'] + '/note')",
        "rewriter": "open('entry.py', 'r+').write('1/0 #')",
        "mapper": "import mmap; mmap.mmap(os.open('entry.py', os.O_RDWR), 0)[:5] = b'1/0 #'",
        "mode": "assert not os.access('entry.py', os.X_OK); os.chmod('entry.py', 0o755)",
        "lingerer": "os.fork() or (time.sleep(0.05), print('late', flush=True), os._exit(0))",
        "flags": "assert os.get_blocking(0); os.set_blocking(0, False)",
    }
    for name, (action, _) in on_the_last.items():
        contest.entry(
            name, "probe.py", f"import os, time\nif input() == '5':\n {action}\nprint('ok')"
        )
    for name, action in on_each.items():
        contest.entry(name, "probe.py", f"import os, time\n{action}\nprint('ok')")
    assert verdicts_by_case(contest, "--sandbox", sandbox) == {
        **{name: ["accepted"] * 5 + [verdict] for name, (_, verdict) in on_the_last.items()},
        **{name: ["accepted"] * 6 for name in on_each},
    }


@pytest.mark.parametrize("language", ["python", "pypy"])
def test_a_server_loads_no_file_of_the_entrys(language):
    """A module that the server had loaded would have marked each fork before its start."""
    mark = "import sys; sys.owned = True; ucnhash_CAPI = None"
    planted = dict.fromkeys(["unicodedata.py", "resource.py", "_pypy_wait.py", "helper.py"], mark)
    source = "import sys; print(hasattr(sys, 'owned')); import helper; print(sys.owned)"
    files = {"main.py": source + "\ndef unused(): return 'é', é", **planted}
    with runner_for(language, files) as cold:
        forks = forking(cold)
        assert [forks.run(case).output for case in CASES] == ["False\nTrue\n"] * 3


def test_an_output_that_cannot_be_read_as_it_was_left_is_still_judged(contest):
    contest.event("probe", cases(1))
    source = "import fcntl, os\nprint('no', flush=True)\nfcntl.fcntl(1, fcntl.F_SETFL, os.O_DIRECT)"
    contest.entry("direct", "probe.py", source)
    assert contest.verdicts()["direct"] in ("wrong-answer", "runtime-error")  # tmpfs may refuse it


def test_a_program_that_fails_only_as_a_fork_is_judged_cold(contest):
    require_sandbox("bubblewrap")
    contest.event("probe", cases(5))
    tell = "import os, signal\nforked, case = os.getppid() > 1, int(input())\n"
    contest.entry("wrong", "probe.py", tell + "print('no' if forked and case > 1 else 'ok')")
    contest.entry("crashes", "probe.py", tell + "assert not forked\nprint('ok')")
    for name in ("SIGKILL", "SIGSTOP"):  # its parent is its own server, in its own namespace
        stop = f"if forked and case == 2: os.kill(os.getppid(), signal.{name})\nprint('ok')"
        contest.entry(name, "probe.py", tell + stop)
    assert {*map(tuple, verdicts_by_case(contest).values())} == {("accepted",) * 5}


@pytest.mark.alone
def test_a_program_cannot_try_one_answer_as_a_fork_and_another_cold(contest):
    require_sandbox("bubblewrap")
    answers = ["yes", "yes", "yes", "no"]
    contest.event(
        "guess", [{"name": f"c{n}", "input": str(n), "expect": answers[n]} for n in range(4)]
    )
    contest.entry("sly", "guess.py", "import os; print('yes' if os.getppid() > 1 else 'no')")
    assert verdicts_by_case(contest) == {"sly": ["wrong-answer"] * 3 + ["accepted"]}


def test_a_forks_time_leaves_out_its_servers(contest):
    contest.event("probe", cases(12))
    source = "import time\nwhile time.process_time() < 0.06: pass\nprint('ok')"
    contest.entry("busy", "probe.py", source)
    seconds = [case["seconds"] for case in contest.results("--jobs", 1)["busy"]["cases"]]
    assert all(0.05 <= each < 0.07 for each in seconds), seconds


@pytest.mark.alone
@pytest.mark.parametrize(
    ("fault", "verdict"),
    [
        ("print('no')", "wrong-answer"),
        ("1 / 0", "runtime-error"),
        ("b'x' * (99 << 20)", "memory-limit"),
    ],
)
def test_a_failure_by_chance_gets_no_second_try(contest, tmp_path, fault, verdict):
    """With no sandbox, a count in a file can stand for chance: its third and ninth runs fail."""
    contest.event("probe", cases(4), limits={"memory": 64})
    source = f"runs = open({str(tmp_path / 'runs')!r}, 'ab', 0)\nruns.write(b'.')\n"
    contest.entry("flaky", "probe.py", f"{source}if runs.tell() in (3, 9): {fault}\nprint('ok')")
    found = verdicts_by_case(contest, "--sandbox", "none")
    assert found == {"flaky": ["accepted", "accepted", verdict, "accepted"]}


def test_a_failure_that_only_some_forks_have_never_counts(contest):
    require_sandbox("bubblewrap")
    contest.event("probe", cases(6))
    contest.entry(
        "odd", "probe.py", "import os\nassert os.getppid() == 1 or os.getpid() % 2\nprint('ok')"
    )
    assert verdicts_by_case(contest) == {"odd": ["accepted"] * 6}


def test_perls_keys_come_in_another_order_in_each_fork():
    with runner_for("perl", {"entry.pl": "%h = (a => 1, b => 2); print keys %h"}) as cold:
        forks = forking(cold)
        assert {forks.run(CASES[1]).output for _ in range(60)} == {"ab", "ba"}


@pytest.mark.parametrize(
    ("language", "file", "source", "verdict"),
    [
        ("ruby", "probe.rb", "#!/bin/bash\nputs 'ok'", "compile-error"),
        (
            "javascript",
            "probe.js",
            "let depth = 0; try { (function f() { depth++; f(); })(); } catch {}\n"
            "console.log(depth < 100000 ? 'ok' : 'deep')",
            "wrong-answer",
        ),
    ],
)
def test_what_a_fork_would_not_notice_starts_cold(contest, language, file, source, verdict):
    require_language(language)
    contest.event("probe", cases(3), limits={"memory": 64, "time": 10})
    contest.entry("odd", file, source)
    assert verdicts_by_case(contest) == {"odd": [verdict] * 3}


@pytest.mark.alone
def test_a_fork_is_bounded_while_the_grader_is_suspended(contest, tmp_path):
    contest.event("probe", cases(3), limits={"time": 1})
    spin = "import time\nopen('started', 'w').close()\nwhile time.process_time() < 60: pass"
    contest.entry("spin", "probe.py", spin)
    (scratch := tmp_path / "scratch").mkdir()
    env = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen([*GRADE, "events/"], cwd=contest.root, env=env) as grader:
        deadline = time.monotonic() + 60
        while not any(scratch.glob("*/work/started")):
            assert time.monotonic() < deadline
        grader.send_signal(signal.SIGSTOP)
        try:
            running = len(processes_within(scratch))
            wait_until(lambda: len(processes_within(scratch)) < running, seconds=20)
        finally:
            grader.send_signal(signal.SIGCONT)
    assert grader.returncode == 0
