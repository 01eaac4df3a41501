"""Exit statuses. Other files cover 1 for a judge error, and for `check` and `verify`."""

import signal

import pytest

from tests.kit import wait_until
from tests.pinned.support import running

ANNOUNCES = """
    from pathlib import Path
    from grader import hookimpl

    @hookimpl
    def grader_interact(dialogue):
        dialogue.receive()
        Path({marker!r}).touch()
        dialogue.receive()
"""


def test_0_however_the_contestants_did(doubling):
    doubling.entry("crash", "double.py", "1 / 0")
    assert doubling.verdicts(status=0) == {"crash": "runtime-error"}


def test_1_for_a_reference_that_is_wrong(doubling):
    doubling.write("events/double/reference.py", "print(0)")
    report = doubling.report(status=1)
    assert report["references"][0]["verdict"] == "wrong-answer"
    assert report["provisional"] is True


@pytest.mark.parametrize("args", [["--no-such-flag"], ["--format", "no-such-format"]])
def test_2_for_bad_usage(doubling, args):
    done = doubling.grade("events/", *args, status=2)
    assert done.stdout == ""
    assert args[-1] in done.stderr


def test_2_for_a_bad_file_with_its_name_line_and_cause(doubling):
    doubling.write("events/double/event.yaml", "title: Double\n" + "\n" * 35 + "no-such-key: 1\n")
    said = doubling.error()
    assert all(part in said for part in ("event.yaml", "37", "no-such-key"))


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal(contest, tmp_path, number, status):
    marker = tmp_path / "started"
    plugin = ANNOUNCES.format(marker=str(marker))
    contest.event("nap", [{"name": "only", "input": "in"}], plugin=plugin, limits={"time": 60})
    contest.entry("sleeper", "nap.py", "import time; print('here', flush=True); time.sleep(100)")
    with running("events/", cwd=contest.root, log=tmp_path / "log") as grader:
        wait_until(marker.exists)
        grader.send_signal(number)
        assert grader.wait(30) == status
