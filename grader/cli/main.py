"""The entry point of `grade`. It turns errors and signals into exit statuses."""

import gc
import io
import signal
import sys

import click

from grader.cli.console import Status, notify
from grader.cli.group import grade, with_command
from grader.errors import GradeError, Stopped

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def main() -> None:
    if sys.platform == "win32":
        notify("grade needs Linux. On Windows, run it inside WSL 2: wsl --install")
        sys.exit(Status.BAD_INPUT)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, _stop)
    # Most of a short run's objects belong to modules, which the collector would search in vain.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        sys.exit(_status(sys.argv[1:]))
    except Stopped as stop:
        sys.exit(128 + stop.signal)
    finally:
        _skip_last_collection()


def _skip_last_collection() -> None:
    """It would take 10 ms. Python still empties each module that is alive at the exit, and so
    closes a file that a plugin keeps open. A list that holds itself keeps them alive.
    """
    modules: list[object] = [*sys.modules.values()]
    modules.append(modules)
    gc.freeze()


def _stop(number: int, _: object) -> None:
    # An exception, so that every sandbox is cleared up on the way out.
    raise Stopped(number)


def _status(args: list[str]) -> int:
    try:
        status = grade.main(with_command(args), "grade", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort:
        return 128 + signal.SIGINT
    except GradeError as error:
        notify(f"Error: {error}")
        return Status.BAD_INPUT
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        notify(f"Error: {cause}")
        return Status.BAD_INPUT
    return status if isinstance(status, int) else Status.OK
