"""Entries follow one another in a box, and none finds anything of an earlier one."""

from tests.kit import require_sandbox

# Each mark is put together as it runs, so that no source holds it whole.
LEAVES = """
    import os, sys, time
    import ctypes, re
    mark = "mark-of-" + "the-first"
    for folder in (".", os.environ["TMPDIR"], "/tmp", "/var/tmp", "/dev/shm"):
        if folder in (".", os.environ["TMPDIR"]) or os.uname().nodename == "sandbox":
            open(f"{folder}/{mark}", "w").close()
    print(mark, file=sys.stderr)
    if not os.fork():
        time.sleep(1)
        open(mark + "-late", "w").close()
        os._exit(0)
    %s
    print("ok")
    """
SEARCHES = """
    import ctypes, os, re, time
    time.sleep(%s)
    found = [
        name
        for folder in (".", os.environ["TMPDIR"], "/tmp", "/var/tmp", "/dev/shm")
        if folder in (".", os.environ["TMPDIR"]) or os.uname().nodename == "sandbox"
        for name in os.listdir(folder)
        if name.startswith("mark")
    ]
    if os.path.exists("/proc/self/maps") and os.uname().nodename == "sandbox":
        for line in open("/proc/self/maps").readlines():
            start, end = (int(each, 16) for each in line.split()[0].split("-"))
            if line.split()[1].startswith("rw"):
                found += re.findall(rb"mark-of-the-[f]irst", ctypes.string_at(start, end - start))
    print(found[:1] or "ok")
    """


def two_events(rig, cases, args=(), also="pass", pause=0):
    """With one job, the first event's entries all run before the second's."""
    listed = [{"name": f"case-{n}", "input": str(n), "expect": "ok"} for n in range(cases)]
    rig.contest.event("first", [{**case, "args": list(args)} for case in listed])
    rig.contest.event("second", listed)
    for n in range(4):
        rig.contest.entry(f"a{n}", "first.py", LEAVES % f"{also}  # {n}")
        rig.contest.entry(f"b{n}", "second.py", SEARCHES % pause + f"# {n}")


def verdicts(rig):
    return {each["cases"][0]["message"] for each in rig.results("--jobs", "1").values()}


def test_no_file_or_process_reaches_the_next(rig):
    two_events(rig, cases=1, pause=0.4)
    assert verdicts(rig) == {""}


def test_no_argument_lingers_in_the_supervisor(rig):
    two_events(rig, cases=3, args=["mark-of-the-first " * 50])
    assert verdicts(rig) == {""}


def test_nor_does_memory_that_it_had_to_read(rig):
    two_events(rig, cases=1, also="os.mkdir(long := mark * 14); os.chmod(long, 0o755)")
    assert verdicts(rig) == {""}


def test_they_do_share_boxes(contest, tmp_path):
    require_sandbox("bubblewrap")
    log = tmp_path / "folders"
    plugin = f"""
        from grader import hookimpl

        @hookimpl
        def grader_judge(output):
            with open({str(log)!r}, "a") as log:
                log.write(output)
            return True
        """
    contest.event("task", [{"name": "only", "input": ""}], plugin=plugin)
    for number in range(8):
        contest.entry(f"c{number}", "task.py", f"import os; print(os.getcwd())  # {number}")
    assert set(contest.verdicts("--jobs", 1).values()) == {"accepted"}
    assert len(set(log.read_text().split())) <= 2
