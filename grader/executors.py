"""Runs programs on other machines, for `--scheduler`.

The names here are public. An `Executor` has each machine make a `RemoteWorker` from the `Order`,
carries each `Task` to one of them, and brings its answer back.
"""

from grader.core.scheduling.remote import Abilities, Executor, Order, RemoteWorker, Task

__all__ = ["Abilities", "Executor", "Order", "RemoteWorker", "Task"]
