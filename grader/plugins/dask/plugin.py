"""Offers the executor."""

from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from grader import hookimpl
from grader.errors import GradeError

if TYPE_CHECKING:
    from grader.executors import Executor, Order
    from grader.hookspecs import Connector


@hookimpl
def grader_executors() -> dict[str, Connector]:
    # Dask takes a bare `host:port`, and its own plugins add schemes, so it names none.
    return {"": _connect}


def _connect(address: str, order: Order) -> AbstractContextManager[Executor]:
    try:
        from grader.plugins.dask.cluster import connected
    except ImportError as error:
        advice = "install this package's extra `cluster`"
        raise GradeError(f"--scheduler needs Dask; {advice}") from error
    return connected(address, order)
