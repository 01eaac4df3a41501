"""Whatever an author's judge does, the rest are graded and the entry is not blamed."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

from tests.kit import GRADE, busy_loops, matrix, require_language, wait_until

HEAD = "import os, re, subprocess, sys, time, pytest\nfrom grader import hookimpl\n@hookimpl\n"
CASES = [{"name": name, "input": name, "expect": name} for name in "abc"]
MISBEHAVIOURS = {
    "pytest.fail('no')": "the judge failed: Failed: no (plugin.py, line 5)",
    "sys.exit(0)": "the judge failed: SystemExit",
    "raise KeyboardInterrupt": "the judge failed: KeyboardInterrupt",
    "return 'yes'": "must return True or raise WrongAnswer",
    "os._exit(3)": "the judge died, with status 3",
    "os.kill(os.getpid(), 11)": "the judge died, with status -11",
    "time.sleep(600)": "the judge took too long; its limit is 3 s",
    "re.match('(a+)+$', 'a' * 99 + 'b')": "the judge took too long",  # it holds the interpreter
}


@pytest.mark.parametrize(
    "action", matrix(MISBEHAVIOURS, quick=["return 'yes'", "os._exit(3)", "time.sleep(600)"])
)
def test_a_judge_that_misbehaves_on_one_output(contest, action):
    plugin = f"{HEAD}def grader_judge(output):\n    if 'odd' in output: {action}"
    contest.event("echo", CASES, plugin=plugin, limits={"judge": 3})
    contest.entry("odd", "echo.py", "print(input().replace('a', 'odd'))")
    contest.entry("right", "echo.py", "print(input())")
    results = contest.results("--jobs", "1", status=1)
    cases = results["odd"]["cases"]
    assert [case["verdict"] for case in cases] == ["judge-error", "accepted", "accepted"]
    assert MISBEHAVIOURS[action] in cases[0]["message"]
    assert results["right"]["verdict"] == "accepted"


def test_a_judge_that_will_not_let_a_crashed_entry_go(contest):
    plugin = f"""{HEAD}def grader_interact(dialogue):
        while True:
            try:
                dialogue.receive()
            except BaseException:
                pass
    """
    contest.event("talk", CASES, plugin=plugin)
    contest.entry("crashes", "talk.py", "1 / 0")
    assert {case["verdict"] for case in contest.results()["crashes"]["cases"]} == {"runtime-error"}


@pytest.mark.parametrize("hook", ["grader_generate()", "grader_validate()"])
def test_another_hook_that_raises_anything_is_a_clear_error(contest, hook):
    contest.event("echo", CASES, [{"count": 1}], "", f"{HEAD}def {hook}: pytest.fail('no')")
    assert "Failed: no (plugin.py, line 4)" in contest.error()


@pytest.mark.slow
def test_a_contestant_is_not_told_what_the_judges_error_quotes(contest):
    plugin = f"{HEAD}def grader_judge(): raise KeyError('the answer is 42')"
    contest.event("echo", CASES, plugin=plugin)
    entry = contest.entry("right", "echo.py", "print(input())")
    assert "the answer is 42" in contest.grade("events/", status=1).stdout
    for args in (["check", entry], ["events/", "--format", "gradescope"]):
        shown = " ".join(contest.grade(*args, status=1).stdout.split())
        assert "KeyError (plugin.py, line 4)" in shown
        assert "the answer" not in shown


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_the_grader_stops_while_a_judge_hangs(contest, tmp_path, number):
    mark = tmp_path / "judge.pid"
    plugin = f"""{HEAD}def grader_judge():
        open("{mark}", "w").write(f"{{os.getpid()}} ")
        end = time.monotonic() + 200
        while time.monotonic() < end: pass
    """
    contest.event("echo", CASES[:1], plugin=plugin, limits={"judge": 3600})
    contest.entry("right", "echo.py", "print(input())")
    env = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen([*GRADE, "events/"], cwd=contest.root, env=env) as grader:
        wait_until(lambda: mark.exists() and mark.read_text().endswith(" "))
        grader.send_signal(number)
        assert grader.wait(60) == (-number if number == signal.SIGKILL else 128 + number)
    judge = Path("/proc", mark.read_text().strip(), "cwd")
    wait_until(lambda: not judge.exists())


@pytest.mark.slow
def test_the_entry_is_not_charged_while_the_judge_thinks(contest):
    """It waits for 3 s in all, where its own waiting may come to 1.4 s."""
    plugin = f"""{HEAD}def grader_interact(dialogue):
        for move in range(30):
            time.sleep(0.1)
            dialogue.send(move)
            assert dialogue.receive() == str(move)
        return True
    """
    contest.event("talk", CASES[:1], plugin=plugin, limits={"time": 0.2})
    echo = "import sys, time\nfor line in sys.stdin: time.sleep({}); print(line, flush=True)"
    contest.entry("prompt", "talk.py", echo.format(0.001))
    contest.entry("dawdles", "talk.py", echo.format(0.3))
    assert contest.verdicts() == {"prompt": "accepted", "dawdles": "time-limit"}


@pytest.mark.slow
@pytest.mark.parametrize("hook", ["grader_judge()", "grader_validate()", "grader_commands()"])
def test_what_a_plugins_child_prints_stays_out_of_the_report(contest, hook):
    shout = "subprocess.run(['echo', 'shouting']); os.write(1, b'raw')"
    answer = "[]" if "commands" in hook else "None"
    contest.event("echo", CASES, plugin=f"{HEAD}def {hook}: {shout}; return {answer}\n{shout}")
    entry = contest.entry("right", "echo.py", "print(input())")
    for command in (["events"], ["check", entry]):
        done = contest.grade(*command, "--format", "json")
        assert json.loads(done.stdout)["results"][0]["verdict"] == "accepted"
        assert "shouting" in done.stderr


@pytest.mark.alone
def test_nor_for_a_busy_core(contest):
    require_language("c")
    plugin = f"""{HEAD}def grader_interact(dialogue):
        for move in range(1500):
            dialogue.send(move)
            assert dialogue.receive() == str(move)
        return True
    """
    contest.event("talk", CASES[:1], plugin=plugin, limits={"time": 0.6})
    source = """
        #include <stdio.h>
        int main(void) {
            for (int move; scanf("%d", &move) == 1; fflush(stdout)) {
                for (volatile int n = 0; n < 40000; n++) {}
                printf("%d\\n", move);
            }
        }
        """
    contest.entry("quick", "talk.c", source)
    core = max(os.sched_getaffinity(0))
    argv = ["taskset", "-c", str(core), *GRADE, "events/", "--format", "json"]
    with busy_loops([core] * 4):
        done = subprocess.run(argv, cwd=contest.root, capture_output=True, timeout=600)
    (case,) = json.loads(done.stdout)["results"][0]["cases"]
    assert (case["verdict"], case["message"]) == ("accepted", "")


def test_a_judge_gets_to_close_its_files(contest, tmp_path):
    plugin = (
        f"{HEAD}def grader_judge(case): LOG.write(case.name)\nLOG = open('{tmp_path}/log', 'a')"
    )
    contest.event("echo", CASES, plugin=plugin)
    contest.entry("right", "echo.py", "print(input())")
    assert contest.verdicts() == {"right": "accepted"}
    assert (tmp_path / "log").read_text() == "abc"
