"""Loads an event's `plugin.py`."""

import os
import sys
from contextlib import redirect_stdout
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from grader.core.loading.blame import blamed_on
from grader.core.loading.registering import new_manager, register
from grader.hookspecs import EventHooks

if TYPE_CHECKING:
    from grader.model import Event


class EventPlugin:
    """An event's hooks. With no file, every hook answers None."""

    def __init__(self, file: Path | None) -> None:
        self.file = file
        self._manager = new_manager(EventHooks)
        if file:
            with blamed_on(str(file)), redirect_stdout(sys.stderr):
                module = _import(file)
            register(self._manager, module, str(file))
        self.hook = self._manager.hook

    @classmethod
    def of(cls, event: Event) -> EventPlugin:
        return cls(event.rules.plugin.file if event.rules.plugin else None)

    def has(self, hook: str) -> bool:
        return bool(getattr(self.hook, hook).get_hookimpls())

    @property
    def judges_files(self) -> bool:
        return any("files" in each.argnames for each in self.hook.grader_judge.get_hookimpls())

    @property
    def judging_hooks(self) -> frozenset[str]:
        """Those of its hooks that have a say in verdicts."""
        return frozenset(filter(self.has, ("grader_judge", "grader_interact")))


class _FreshLoader(SourceFileLoader):
    """Cached bytecode misses an edit that keeps the file's size within one second."""

    def get_code(self, fullname: str) -> Any:
        return self.source_to_code(self.get_data(self.path), self.path)


def _import(file: Path) -> ModuleType:
    """Import the file within a package of its own, so that `from .rules import x` works."""
    folder = file.parent.absolute()
    package = ModuleType(f"grader_event_{os.urandom(6).hex()}")
    package.__path__ = [str(folder)]
    sys.modules[package.__name__] = package
    for each in (folder, *(path for path in folder.rglob("*") if path.is_dir())):
        sys.path_importer_cache[str(each)] = FileFinder(str(each), (_FreshLoader, [".py"]))
    module = ModuleType(f"{package.__name__}.plugin")
    module.__file__, module.__package__ = str(folder / file.name), package.__name__
    sys.modules[module.__name__] = module
    _FreshLoader(module.__name__, module.__file__).exec_module(module)
    return module
