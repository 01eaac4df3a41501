"""What jobs may share: a sandbox among an event's own programs, and a sleeping judge's turn."""

import os
import signal
from pathlib import Path

import pytest

from grader.core.loading import Plugins
from grader.core.sandbox.choice import choose_sandbox
from grader.core.scheduling.jobs import Job
from grader.core.scheduling.worker import Worker
from grader.model import Case, Limits, Program, Rules
from tests.kit import processes_within, require_sandbox, wait_until

HEAD = "import time\nfrom pathlib import Path\nfrom grader import hookimpl\n@hookimpl\n"
# It fails if an earlier program's files are still there.
TELLS_ITS_FOLDER = """\
import os
for folder in ('.', os.environ['TMPDIR']):
    open(f'{folder}/left', 'x').close()
print(os.getcwd())
"""


@pytest.fixture(params=["bubblewrap", "landlock"])
def worker(request):
    require_sandbox(request.param)
    worker = Worker(Plugins(), choose_sandbox(request.param, ()), cold=False, jobs=1)
    yield worker
    worker.stop()
    worker.close()


def folder_of(worker, *, trusted=True, memory=256):
    program = Program.of_source("task.py", "python", TELLS_ITS_FOLDER)
    rules, cases = Rules(limits=Limits(memory=memory)), (Case("only", ""),)
    (outcome,) = worker.run(Job(rules, program, cases, answering=True, trusted=trusted)).outcomes
    assert outcome.verdict == "accepted", outcome.message
    return Path(outcome.answer.text().strip())


def test_only_a_trusted_program_follows_another_in_a_sandbox(worker):
    shared = folder_of(worker)
    apart = [folder_of(worker, trusted=False) for _ in range(2)]
    assert len({shared, *apart}) == 3
    assert folder_of(worker) == shared
    assert folder_of(worker, memory=64) != shared  # its stack would be too large


def test_few_sandboxes_are_kept_and_none_outlasts_the_worker(worker):
    folders = [folder_of(worker, memory=64 + extra) for extra in range(26)]
    assert [folder.exists() for folder in folders] == [False] * 2 + [True] * 24
    worker.stop()
    assert not any(folder.exists() or processes_within(folder) for folder in folders)


def test_a_kept_sandbox_that_dies_costs_no_verdict(worker):
    first = folder_of(worker)
    os.kill(max(processes_within(first)), signal.SIGKILL)
    wait_until(lambda: not processes_within(first))
    assert folder_of(worker) != first


def test_another_job_runs_while_a_judge_sleeps(contest, tmp_path):
    met = tmp_path / "met"
    met.mkdir()
    plugin = f"""{HEAD}def grader_judge(output):
        Path({str(met)!r}, output.strip()).touch()
        while len(list(Path({str(met)!r}).iterdir())) < 3:
            time.sleep(0.1)
        return True
    """
    contest.event("task", [{"name": "only", "input": ""}], plugin=plugin)
    for name in "abc":
        contest.entry(name, "task.py", f"print({name!r})")
    assert set(contest.verdicts("--jobs", 2).values()) == {"accepted"}


@pytest.mark.slow
def test_with_one_job_judges_never_overlap(contest, tmp_path):
    plugin = f"""{HEAD}def grader_judge():
        lock = Path({str(tmp_path / "lock")!r})
        lock.touch(exist_ok=False)
        time.sleep(0.5)
        lock.unlink()
        return True
    """
    contest.event("task", [{"name": "only", "input": ""}], plugin=plugin)
    for name in "abc":
        contest.entry(name, "task.py", f"print({name!r})")
    assert set(contest.verdicts("--jobs", 1).values()) == {"accepted"}
