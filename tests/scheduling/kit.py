"""A real Dask scheduler and real workers, all on 127.0.0.1."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

from grader.core.loading import Plugins
from grader.core.scheduling.fingerprint import fingerprint
from grader.executors import Order
from tests.kit import bare_path, wait_until

LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@contextmanager
def open_cluster(folder):
    """It has no worker yet. On the way out, all that it has started is killed."""
    folder.mkdir(exist_ok=True)
    with ExitStack() as stack:
        yield Cluster(folder, stack)


class Cluster:
    def __init__(self, folder, stack):
        self._folder, self._stack = folder, stack
        self._start_scheduler(port=0)

    def stop_scheduler(self):
        """Kill it. Its workers then end by themselves."""
        self.scheduler.kill()
        self.scheduler.wait()

    def restart_scheduler(self):
        """Start another at the same address, whether or not this one has been stopped."""
        self.stop_scheduler()
        self._start_scheduler(urlsplit(self.address).port)

    def worker(self, name, **env):
        """Returns once it has joined. Its TMPDIR shows when it is running a job."""
        (scratch := self._folder / name).mkdir()
        options = ("--no-nanny", "--nthreads", "1", "--name", name)
        worker = self._dask(name, "worker", self.address, *options, TMPDIR=str(scratch), **env)
        wait_until(lambda: "Registered to" in (self._folder / f"{name}.log").read_text())
        return worker, scratch

    def bare_path(self):
        return bare_path(self._folder)

    def _start_scheduler(self, port):
        (found := self._folder / "found.json").unlink(missing_ok=True)
        options = ("--port", str(port), "--scheduler-file", found.name)
        self.scheduler = self._dask("scheduler", "scheduler", *options)
        wait_until(lambda: found.exists() and found.read_text().endswith("}"))
        self.address = json.loads(found.read_text())["address"]

    def _dask(self, name, *args, **env):
        log = self._stack.enter_context((self._folder / f"{name}.log").open("a"))
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *args, *LOCAL],
            cwd=self._folder,
            env={**os.environ, "TMPDIR": str(self._folder), **env},
            stderr=log,
        )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        return process


def wait_for_job(scratch, text=""):
    """Until the worker with this TMPDIR runs a program whose source holds the text."""

    def is_running():
        try:
            return any(text in each.read_text() for each in scratch.glob("grade-*/work/entry.*"))
        except OSError:  # a job has just ended
            return False

    wait_until(is_running)


def order():
    """That of a contest with no settings."""
    return Order(fingerprint(Plugins()), "auto", hidden=(), cold=False, languages={})
