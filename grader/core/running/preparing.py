"""Makes what many builds share, such as a precompiled header, and keeps it in the user's cache."""

import fcntl
import hashlib
import os
import shutil
import signal
import subprocess
import tempfile
import time
import weakref
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from threading import Event

from grader.core.languages.values import UNKNOWN_FOLDER, Preparation
from grader.core.sandbox.installation import user_cache
from grader.core.sandbox.values import Command
from grader.errors import Stopped
from grader.model import as_blob

_READY = "ready"
_PATIENCE = 600  # seconds
_KEPT_UNUSED = 24 * 60 * 60


class Preparations:
    """The prepared folders. Threads and processes may share one, and no entry can write to it."""

    def __init__(self, stop: Event) -> None:
        self._stop = stop
        self._failed: set[str] = set()

    def folder(self, language: str, stamp: str, preparation: Preparation) -> str:
        """Where its results lie, or nothing if it cannot be made.

        `stamp` changes with anything on this machine that would put it out of date.
        """
        command = preparation.command
        facts = repr((stamp, command.argv, dict(command.env), dict(command.files)))
        name = f"{language}-{hashlib.sha256(os.fsencode(facts)).hexdigest()[:12]}"
        if name in self._failed:
            return ""
        with suppress(OSError):
            return self._made(user_cache() / "prepared" / name, command)
        # A shortcut that cannot be kept for the next run may cost more than it saves.
        if not preparation.optional:
            with suppress(OSError):
                return self._made(self._spare / name, command)
        self._failed.add(name)
        return ""

    @cached_property
    def _spare(self) -> Path:
        folder = tempfile.mkdtemp(prefix="grade-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return Path(folder).resolve()

    def _made(self, folder: Path, command: Command) -> str:
        folder.parent.mkdir(parents=True, exist_ok=True)
        language = folder.name.rpartition("-")[0]
        with folder.with_name(f"{language}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (folder / _READY).exists():
                _drop_unused(folder.parent, language)
                self._make(folder, command)
            (folder / _READY).touch()
        return str(folder)

    def _make(self, folder: Path, command: Command) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for name, data in command.files.items():
            as_blob(data).save(folder / name)
        variables = {"PATH": os.defpath, "HOME": str(folder), "LANG": "C.UTF-8"}
        for name, text in command.env.items():
            variables[name] = text.replace(UNKNOWN_FOLDER, str(folder))
        quiet = subprocess.DEVNULL
        with subprocess.Popen(
            command.argv,
            cwd=folder,
            env=variables,
            stdin=quiet,
            stdout=quiet,
            stderr=quiet,
            start_new_session=True,
        ) as process:
            self._await(process)
        if self._stop.is_set():
            raise Stopped
        if process.returncode:
            shutil.rmtree(folder, ignore_errors=True)
            raise OSError(f"{command.argv[0]} exited with status {process.returncode}")

    def _await(self, process: subprocess.Popen[bytes]) -> None:
        deadline = time.monotonic() + _PATIENCE
        while process.poll() is None:
            if self._stop.wait(0.05) or time.monotonic() > deadline:
                os.killpg(process.pid, signal.SIGKILL)
                return


def _drop_unused(home: Path, language: str) -> None:
    """Each upgrade of a compiler leaves one behind, and a header takes over 100 MB."""
    for folder in home.glob(f"{language}-*"):
        marker = folder / _READY
        if not marker.exists() or marker.stat().st_mtime < time.time() - _KEPT_UNUSED:
            shutil.rmtree(folder, ignore_errors=True)
