"""An intake that is stopped at any point, followed by another."""

import errno
import multiprocessing
import os
import runpy
import signal
import sys
from itertools import count

import pytest

from tests.kit import Contest, matrix
from tests.mail.post import CODE, LATER, WRONG, intake, mail, set_up, tree

PRELOADED = [__name__, "grader.cli.main", "grader.core.reports.terminal.page", "pycountry"]
PRELOADED += ["grader.plugins.mail.intake", "grader.plugins.mail.summary", "pygments.lexers.python"]
PRELOADED += ["grader.core.contest.reading"]
FIRST = mail(f"Sample Old\nPeru\n{WRONG}")
SECOND = mail("Name: Sample Middle\nChile\nprint(1)\n", received=LATER)
THIRD = mail(f"Name: Sample New\n{CODE}", received="3 Mar 2008 10:00 +0000")


def grade_until(how, writes, root, paths):
    """Be `grade intake`, and stop just before a file takes its place after that many have."""
    renames = count()

    def stop(event, arguments):
        if event == "os.rename" and next(renames) == writes:
            if how == "full":
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            signal.raise_signal(getattr(signal, how))

    with (root.parent / "output").open("w") as output:
        os.dup2(output.fileno(), 1)
        os.dup2(output.fileno(), 2)
    os.chdir(root)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.argv, sys.dont_write_bytecode = ["grade", "intake", *map(str, paths)], True
    sys.addaudithook(stop)
    runpy.run_module("grader", run_name="__main__")


def forked_intake(games, mails, how=None, writes=None):
    """The exit status and output of a run, in a process that starts with its imports done."""
    paths = [games.root.parent / f"{number}.eml" for number in range(len(mails))]
    for path, data in zip(paths, mails, strict=True):
        path.write_bytes(data)
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(PRELOADED)
    process = context.Process(target=grade_until, args=(how, writes, games.root, paths))
    process.start()
    process.join(120)
    output = " ".join((games.root.parent / "output").read_text().split())
    assert process.exitcode is not None
    assert "Traceback" not in output
    return process.exitcode, output


def stopped(games, data, how, writes):
    """Whether it was stopped, which it is not if it makes no more than that many writes."""
    status, output = forked_intake(games, [data], how, writes)
    assert how != "full" or not status or "No space left" in output
    return status != 0


@pytest.fixture(scope="module")
def uninterrupted(tmp_path_factory):
    games = set_up(Contest(tmp_path_factory.mktemp("whole") / "contest"))
    intake(games, FIRST, SECOND, THIRD)
    return tree(games.root)


@pytest.mark.slow
@pytest.mark.parametrize("how", matrix(["SIGKILL", "SIGINT", "full"], quick=["SIGKILL"]))
def test_it_ends_as_if_never_interrupted(uninterrupted, tmp_path, how):
    """The first run is stopped at each write in turn, and so is the run that follows it."""
    for writes in count():
        games = set_up(Contest(tmp_path / str(writes) / "contest"))
        first = stopped(games, FIRST, how, writes)
        second = stopped(games, SECOND, how, writes)
        status, output = forked_intake(games, [FIRST, SECOND, THIRD])
        assert status == 0
        assert "by hand" not in output
        assert tree(games.root) == uninterrupted, writes
        if not (first or second):
            break
    assert writes > 6


def test_an_edit_after_an_interruption_is_still_an_edit(games):
    assert stopped(games, FIRST, "SIGKILL", 8)
    (entry,) = games.root.glob("submissions/*/double.py")
    entry.write_text("print('mended')\n")
    assert "by hand" in intake(games, THIRD)
    assert entry.read_text() == "print('mended')\n"
