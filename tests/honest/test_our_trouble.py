"""Trouble on the grader's side is `judge-error`, is never cached, and stops nobody else."""

import json
import shlex
import subprocess
import sys

import pytest

from grader.core.loading import Plugins
from grader.core.sandbox.choice import choose_sandbox
from grader.core.scheduling.jobs import Job
from grader.core.scheduling.worker import Worker
from grader.model import Case, Limits, Program, Rules
from tests.kit import GRADE, require_language, require_sandbox

REPORT = shlex.join([*GRADE, "events/", "--format", "json"])


def on_a_small_disk(contest, disk, script):
    """Run a shell script with a file system of 16 MiB at `disk`."""
    require_sandbox("bubblewrap")
    disk.mkdir()
    mount = ["bwrap", "--dev-bind", "/", "/", "--size", str(16 << 20), "--tmpfs", disk]
    argv = [*mount, "sh", "-c", script]
    done = subprocess.run(argv, cwd=contest.root, capture_output=True, text=True, timeout=300)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def verdicts_in(path):
    return {each["contestant"]: each["verdict"] for each in json.loads(path.read_text())["results"]}


@pytest.mark.parametrize("free_kib", [8, 600])
def test_a_full_temporary_folder(contest, tmp_path, free_kib):
    contest.event("long", [{"name": "only", "expect": "x" * 2**20}])
    contest.entry("dies", "long.py", "print('x' * 2**20)")
    contest.entry("carries-on", "long.pl", "syswrite STDOUT, 'x' x 2**20")
    contest.entry("wrong", "long.py", "print('y' * 2**20)")
    disk = tmp_path / "disk"
    on_a_small_disk(
        contest,
        disk,
        f"export TMPDIR={disk}; head -c {16384 - free_kib}K /dev/zero >{disk}/filler;"
        f"{REPORT} --sandbox landlock >full.json; rm {disk}/filler;"
        f"{REPORT} --sandbox landlock >cleared.json",
    )
    assert set(verdicts_in(contest.root / "full.json").values()) == {"judge-error"}
    assert "temporary folder" in (contest.root / "full.json").read_text()
    cleared = verdicts_in(contest.root / "cleared.json")
    assert cleared == {"dies": "accepted", "carries-on": "accepted", "wrong": "wrong-answer"}


@pytest.mark.parametrize("command", ["new total", "init demo"])
def test_a_full_disk_leaves_no_half_written_files(contest, tmp_path, command):
    disk = tmp_path / "disk"
    script = f"cd {disk}; head -c 16372K /dev/zero >filler; {shlex.join(GRADE)} {command}; ls -A"
    done = on_a_small_disk(contest, disk, script)
    assert done.stdout == "filler\n"
    assert "No space left on device; nothing was written" in done.stderr


def test_a_case_that_is_starved_twice(monkeypatch):
    """Starving a process for real would starve the other tests, so the patience is cut short."""
    worker = Worker(Plugins(), choose_sandbox("auto", ()), cold=False, jobs=1)

    def verdict_of(seconds):
        source = f"import time\nwhile time.process_time() < {seconds}: pass\nprint('ok')"
        program = Program.of_source("spin.py", "python", source)
        job = Job(Rules(limits=Limits(time=20)), program, (Case("only", "", "ok"),))
        return worker.run(job).outcomes[0].verdict

    assert verdict_of(0) == "accepted"
    monkeypatch.setattr(
        "grader.core.sandbox.meter._BUSY_MACHINE", 0.001
    )  # 41 ms, and then 4 times that
    monkeypatch.setattr("grader.core.checking.reruns.is_machine_busy", lambda: False)
    assert verdict_of(15) == "time-limit"
    monkeypatch.setattr("grader.core.checking.reruns.is_machine_busy", lambda: True)
    assert verdict_of(15) == "judge-error"
    monkeypatch.setattr("grader.core.running.runner.MORE_PATIENCE", 10_000)
    assert verdict_of(0.5) == "accepted"


@pytest.mark.alone
def test_a_crowded_core_is_noticed():
    script = """if True:
        import os, threading, hashlib
        from grader.core.sandbox.health import is_machine_busy
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        for _ in range(8):
            work = ("sha256", b"", b"", 20_000_000)
            threading.Thread(target=hashlib.pbkdf2_hmac, args=work, daemon=True).start()
        print(is_machine_busy())
    """
    assert subprocess.check_output([sys.executable, "-c", script], timeout=60) == b"True\n"


def test_a_reference_that_fails_once_is_run_again(contest, tmp_path):
    generator = "from grader import hookimpl\n@hookimpl\ndef grader_generate(): return '7'"
    contest.event(
        "echo",
        [{"name": "written", "input": "1", "expect": "1"}],
        generate=[{"count": 1}],
        reference=f"import os; assert os.path.exists('{tmp_path}/mended'); print(input())",
        plugin=generator,
    )
    contest.entry("right", "echo.py", "print(input())")
    assert contest.verdicts("--sandbox", "none", status=1) == {"right": "judge-error"}
    (tmp_path / "mended").touch()
    report = contest.report("--sandbox", "none")
    assert (report["results"][0]["verdict"], report["provisional"]) == ("accepted", False)


def test_a_crash_under_the_shells_hard_limit(contest):
    require_language("c")
    contest.event("task", [{"name": "only", "expect": "ok"}])
    source = (
        '#include <stdio.h>\nvolatile char a[3ul << 29];\nint main() { puts(a[1] ? "" : "ok"); }'
    )
    contest.entry("roomy", "task.c", source)
    contest.entry("small", "task.py", "print('ok')")
    script = f"(ulimit -d 1000000; {REPORT} >limited.json); {REPORT} >free.json"
    subprocess.run(["bash", "-c", script], cwd=contest.root, capture_output=True, timeout=300)
    limited = verdicts_in(contest.root / "limited.json")
    assert limited["small"] == "accepted"
    # A grader that may raise the limit does so.
    assert (
        limited["roomy"] == "accepted" or "ulimit -d" in (contest.root / "limited.json").read_text()
    )
    assert limited["roomy"] in ("accepted", "judge-error")
    assert set(verdicts_in(contest.root / "free.json").values()) == {"accepted"}


@pytest.mark.slow
def test_a_busy_grader_is_not_charged_to_a_quick_entry(contest):
    require_language("c")
    judge = """
        import time
        from grader import hookimpl

        @hookimpl
        def grader_judge(case, output):
            end = time.monotonic() + 0.5
            while time.monotonic() < end:
                sum(range(10**6))
            return int(output) == len(case.input)
        """
    cases = [{"name": name, "input-file": "big.txt"} for name in "ab"]
    contest.event("size", cases, plugin=judge, limits={"time": 0.3})
    contest.write("expected/big.txt", b"0123456789abcde\n" * (20 << 16))
    source = """
        #include <stdio.h>
        static char part[1 << 16];
        int main(void) {
            long size = 0, got;
            while ((got = fread(part, 1, sizeof part, stdin))) size += got;
            printf("%ld", size);
        }
        """
    for number in range(4):
        contest.entry(f"entry-{number}", "size.c", source)
    assert set(contest.verdicts("--jobs", "4").values()) == {"accepted"}
