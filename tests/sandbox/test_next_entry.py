"""Entries follow one another in a box, and none finds anything of an earlier one."""

import pytest

from grader.core.loading import Plugins
from grader.core.sandbox.choice import choose_sandbox
from grader.core.scheduling.jobs import Job
from grader.core.scheduling.worker import Worker
from grader.model import Case, Program, Rules
from grader.model.case import Environment

# Both kinds of program start alike, so that one box suits them. No source holds the mark whole,
# or the name of a shared folder, for which Landlock's supervisor would watch it.
START = """\
import ctypes, os, re, sys, time
mark = "mark-of-" + "the-first"
places = [".", os.environ["TMPDIR"]]
if has_own_mounts := os.uname().nodename == "sandbox":
    places += ["/" + "tmp", "/var/" + "tmp", "/dev/" + "shm"]
print(os.getcwd())
"""
LITTERS = """\
for place in places:
    open(f"{place}/{mark}", "w").close()
if not os.fork():
    time.sleep(0.2)
    open(mark, "w").close()
    os._exit(0)
"""
LISTS = """\
time.sleep(0.4)
print(any(mark in os.listdir(place) for place in places))
"""
SEARCHES_ITS_MEMORY = """\
ranges = [line.split()[0].split("-") for line in open("/proc/self/maps") if " rw" in line]
spans = [(int(start, 16), int(end, 16) - int(start, 16)) for start, end in ranges]
print(any(re.search(rb"secret-[a]rgument", ctypes.string_at(*span)) for span in spans))
"""


@pytest.fixture
def run(sandbox):
    """Gives the lines that a program prints, of which the first is its folder."""
    worker = Worker(Plugins(), choose_sandbox(sandbox, ()), cold=False, jobs=1)
    worker.host.shares_boxes = True

    def run(source, args=()):
        case = Case("only", "", environment=Environment(args=args))
        program = Program.of_source("task.py", "python", START + source)
        (outcome,) = worker.run(Job(Rules(), program, (case,), answering=True)).outcomes
        assert outcome.verdict == "accepted", outcome.message
        return outcome.answer.text().split()

    yield run
    worker.stop()
    worker.close()


def test_no_file_or_process_reaches_the_next(run):
    folder, found = run(LITTERS + LISTS)
    assert found == "True"
    run(LITTERS)
    assert run(LISTS) == [folder, "False"]


@pytest.mark.parametrize("sandbox", ["bubblewrap"], indirect=True)  # Landlock hides those maps
def test_no_argument_lingers_in_the_supervisor(run):
    folder, found = run(SEARCHES_ITS_MEMORY, args=("secret-argument " * 200,))
    assert found == "True"
    assert run(SEARCHES_ITS_MEMORY) == [folder, "False"]


def test_a_supervisor_that_has_read_an_entrys_memory_is_not_forked_for_another(run):
    assert run("") == run("os.chmod('entry.py', 0o755)") != run("")
