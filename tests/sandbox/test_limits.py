"""Limits and their verdicts. Every misbehaving entry here stops by itself in the end."""

import signal

import pytest

from tests.kit import processes_within, wait_until

LIMITS = {"time": 0.5, "memory": 64, "output": 1, "disk": 4, "processes": 8}
SPIN = "import time\nwhile time.process_time() < 20: pass"
HOG = "hoard = b'x' * (200 << 20)"


def in_children(count, body, then="os.wait()"):
    return (
        f"import os, time\nfor _ in range({count}):\n    if not os.fork():\n"
        f"        {body}\n        os._exit(0)\n{then}\nprint('ok')"
    )


ENTRIES = {
    "spin": (SPIN, "time-limit", "0.5 s of CPU"),
    "spin_pl": ("1 while (times)[0] < 20", "time-limit", "CPU"),
    "sleeper": ("import time; time.sleep(60)", "time-limit", "waiting"),
    "stopped": ("import os; os.kill(os.getpid(), 19)", "time-limit", "waiting"),
    "shared_work": (
        in_children(
            4,
            "all(time.process_time() < 0.3 for _ in range(10**9))",
            "[os.wait() for _ in range(4)]",
        ),
        "time-limit",
        "CPU",
    ),
    "hog": (HOG, "memory-limit", "64 MiB"),
    "huge": ("bytearray(1 << 40)", "memory-limit", "64 MiB"),
    "hogs": (in_children(4, "x = b'x' * (30 << 20); time.sleep(30)"), "memory-limit", "64 MiB"),
    "mapped": (
        "import mmap\nm = mmap.mmap(-1, 120 << 20)\nfor i in range(0, len(m), 4096): m[i] = 1",
        "memory-limit",
        "64 MiB",
    ),
    "flood": ("for _ in range(10**4): print('x' * 10**4)", "output-limit", "printed over 1 MiB"),
    "flood_sh": ("head -c 100000000 /dev/zero", "output-limit", "printed over 1 MiB"),
    "chatter_sh": ("yes >&2", "time-limit", "of CPU"),
    "big_file": ("open('f', 'w').write('x' * (9 << 20))", "output-limit", "4 MiB to disk"),
    "many_files": (
        "for n in range(9): open(str(n), 'w').write('x' * (1 << 20))\nprint('ok')",
        "output-limit",
        "4 MiB to disk",
    ),
    "nameless_files": (
        "import tempfile, time\nfiles = [tempfile.TemporaryFile() for _ in range(9)]\n"
        "for f in files: f.write(b'x' * (1 << 20))\ntime.sleep(30)",
        "output-limit",
        "4 MiB to disk",
    ),
    "crowd": (in_children(20, "time.sleep(30)"), "runtime-error", "limit of 8 processes"),
    "crowd_left": (in_children(12, "time.sleep(30)", ""), "runtime-error", "limit of 8 processes"),
    "sharing": ("x = b'x' * (40 << 20)\n" + in_children(4, "time.sleep(0.3)"), "accepted", ""),
    "detached": (in_children(1, "os.setsid(); os.fork(); time.sleep(60)", ""), "accepted", ""),
    "own_groups": (
        in_children(
            2, "os.setpgid(0, 0); os.fork(); os.setpgid(0, 0); time.sleep(60)", "time.sleep(0.2)"
        ),
        "accepted",
        "",
    ),
    "holder_sh": ("sleep 60 & echo ok", "accepted", ""),
}


def test_each_limit_gives_its_verdict(rig):
    rig.event(limits=LIMITS)
    rig.enter(**{name: source for name, (source, _, _) in ENTRIES.items()})
    results = rig.results()
    assert {name: results[name]["verdict"] for name in ENTRIES} == {
        name: verdict for name, (_, verdict, _) in ENTRIES.items()
    }
    for name, (_, _, phrase) in ENTRIES.items():
        assert phrase in results[name]["cases"][0]["message"], name
    assert processes_within(rig.tmp) == []


def test_limits_hold_with_no_sandbox(contest, tmp_path):
    names = ("spin", "sleeper", "hog", "flood", "big_file", "detached")
    contest.event("probe", [{"name": "only", "expect": "ok"}], limits=LIMITS)
    for name in names:
        contest.entry(name, "probe.py", ENTRIES[name][0])
    (scratch := tmp_path / "scratch").mkdir()
    verdicts = contest.verdicts("--sandbox", "none", env={"TMPDIR": str(scratch)})
    assert verdicts == {name: ENTRIES[name][1] for name in names}
    assert processes_within(scratch) == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopping_the_grader_leaves_nothing_running(rig, number):
    rig.event(limits={"time": 60})
    body = "os.setsid(); open('started', 'w').close(); time.sleep(100)"
    rig.enter(lingering=in_children(2, body))
    grader = rig.start()
    wait_until(lambda: any(rig.tmp.glob("*/work/started")))
    assert len(processes_within(rig.tmp)) >= 3
    grader.send_signal(number)
    _, said = grader.communicate(timeout=60)
    if number == signal.SIGKILL:
        wait_until(lambda: not processes_within(rig.tmp), seconds=30)
    else:
        assert (grader.returncode, said.strip()) == (128 + number, "")
        assert processes_within(rig.tmp) == []
        assert list(rig.tmp.iterdir()) == []


@pytest.mark.alone
def test_verdicts_hold_under_load(contest):
    cases = [{"name": f"case-{n}", "input": str(n), "expect": "ok"} for n in range(3)]
    contest.event("probe", cases, limits=LIMITS)
    busy = "import time\nwhile time.process_time() < 0.05: pass\nprint('ok')"
    bad = ("spin", "hog", "flood", "big_file", "crowd", "sleeper", "hogs")
    expected = {}
    for number in range(42):  # each bad entry twice, with two good ones after it
        source, verdict, _ = ENTRIES[bad[number % 7]] if number % 3 == 0 else (busy, "accepted", "")
        contest.entry(f"entry-{number}", "probe.py", source)
        expected[f"entry-{number}"] = verdict

    def case_verdicts(jobs):
        results = contest.results("--no-cache", "--jobs", jobs)
        assert {who: each["verdict"] for who, each in results.items()} == expected
        return {who: [case["verdict"] for case in each["cases"]] for who, each in results.items()}

    assert case_verdicts(1) == case_verdicts(8)
