"""Runs generators on one thread, a step at a time, so that what they share needs no lock.

They are coroutines in all but name. To import asyncio for them would slow every start down.
"""

from collections.abc import Callable, Generator
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

type Steps[T] = Generator[Future[Any], None, T]
"""Yields each future that it must wait for."""


def result_of[T](future: Future[T]) -> Steps[T]:
    yield future
    return future.result()


class Bookkeeper:
    """`after_each` is called on its thread after every step."""

    def __init__(self, after_each: Callable[[], None]) -> None:
        self._thread, self._after_each = ThreadPoolExecutor(1), after_each

    def call(self, step: Callable[..., None], *arguments: object) -> None:
        """From any thread. Raises RuntimeError once it is closed."""
        self._thread.submit(self._take, step, *arguments)

    def advance(self, steps: Steps[None], waiting: Future[Any]) -> None:
        """A step that leads on to all the rest. If any of them fails, `waiting` gets the error."""

        def resume(_: object) -> None:
            with suppress(RuntimeError):  # it is closed, and nobody waits any more
                self.call(self.advance, steps, waiting)

        try:
            if awaited := next(steps, None):
                awaited.add_done_callback(resume)
        except BaseException as error:
            with suppress(InvalidStateError):
                waiting.set_exception(error)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _take(self, step: Callable[..., None], *arguments: object) -> None:
        try:
            step(*arguments)
        finally:
            self._after_each()
