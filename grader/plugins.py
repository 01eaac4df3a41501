"""Loads plugins: the installed packages' once, and each event's on its own."""

from __future__ import annotations

import inspect
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout, suppress
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import pluggy

from grader.errors import GradeError, suggestion
from grader.hookspecs import Comparison, EventHooks, PackageHooks, Renderer

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    import click

    from grader.languages.base import Language

BUILT_IN = (
    "grader.languages.python",
    "grader.languages.perl",
    "grader.languages.powershell",
    "grader.languages.vbscript",
    "grader.languages.javascript",
    "grader.languages.bash",
    "grader.languages.c",
    "grader.checkers.comparisons",
    "grader.reports.formats",
)


class Plugins:
    """What the built-in and the installed plugins provide. A later plugin's name wins."""

    def __init__(self, built_in: tuple[str, ...] = BUILT_IN) -> None:
        self._manager = _manager(PackageHooks)
        for name in built_in:
            _register(self._manager, import_module(name), name)
        self.installed: dict[str, str] = {}  # the version of each module
        for point in _entry_points():
            self.installed[point.module] = point.dist.version if point.dist else ""
            with blamed_on(f"the plugin {point.value}"):
                plugin = point.load()
            _register(self._manager, plugin, f"the plugin {point.value}")

    @cached_property
    def languages(self) -> Mapping[str, Language]:
        with blamed_on("a plugin's grader_languages"):
            return {each.name: each for each in self._collect("grader_languages")}

    @cached_property
    def extensions(self) -> Mapping[str, Language]:
        """Languages by file extension, in lower case with its dot."""
        return {end.lower(): each for each in self.languages.values() for end in each.extensions}

    @cached_property
    def comparisons(self) -> Mapping[str, Comparison]:
        return dict(self._collect("grader_comparisons"))

    @cached_property
    def reports(self) -> Mapping[str, Renderer]:
        return dict(self._collect("grader_reports"))

    @cached_property
    def events(self) -> Mapping[str, Path]:
        with blamed_on("a plugin's grader_events"):
            folders = [Path(folder).resolve() for folder in self._collect("grader_events")]
        return {folder.name.lower(): folder for folder in folders}

    @cached_property
    def commands(self) -> list[click.Command]:
        return list(self._collect("grader_commands"))

    def _collect(self, hook: str) -> list[Any]:
        with blamed_on(f"a plugin's {hook}"):
            answers = reversed(getattr(self._manager.hook, hook)())
            return [
                item
                for answer in answers
                for item in (answer.items() if isinstance(answer, Mapping) else answer)
            ]


class EventPlugin:
    """An event's `plugin.py`. With no file, every hook answers None."""

    def __init__(self, file: Path | None) -> None:
        self.file = file
        self._manager = _manager(EventHooks)
        if file:
            with blamed_on(str(file)), redirect_stdout(sys.stderr):
                module = _import(file)
            _register(self._manager, module, str(file))
        self.hook = self._manager.hook

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], folder: Path) -> EventPlugin:
        """Load a copy of an event's code, written out into an empty folder."""
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        return cls(folder / "plugin.py" if files else None)

    def has(self, hook: str) -> bool:
        return bool(getattr(self.hook, hook).get_hookimpls())

    @property
    def judges(self) -> bool:
        """Whether it has a say in verdicts."""
        return self.has("grader_judge") or self.has("grader_interact")


@contextmanager
def blamed_on(culprit: str) -> Iterator[None]:
    """Turn whatever a plugin raises into a one-line error."""
    try:
        yield
    except GradeError:
        raise
    except (Exception, SystemExit) as error:
        raise GradeError(f"{culprit} failed: {describe(error)}") from error


def describe(error: BaseException) -> str:
    """An exception in one line, with the last place in a plugin that it passed through."""
    if isinstance(error, SyntaxError):
        return f"SyntaxError: {error.msg} ({Path(error.filename or '').name}, line {error.lineno})"
    place = ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if package not in ("grader", "pluggy") and package not in sys.stdlib_module_names:
            place = f" ({Path(frame.f_code.co_filename).name}, line {line})"
    return f"{type(error).__name__}: {error}{place}"


def _entry_points() -> Iterable[EntryPoint]:
    # Importing importlib.metadata would be a quarter of `grade --help`, and most have no plugin.
    with suppress(OSError):
        lists = (file for path in sys.path for file in Path(path).glob("*/entry_points.txt"))
        zipped = any(Path(path).is_file() for path in sys.path)
        if not zipped and not any(b"[grader]" in file.read_bytes() for file in lists):
            return ()
    from importlib.metadata import entry_points

    return entry_points(group="grader")


def _manager(hooks: type) -> pluggy.PluginManager:
    manager = pluggy.PluginManager("grader")
    manager.add_hookspecs(hooks)
    return manager


def _register(manager: pluggy.PluginManager, plugin: object, label: str) -> None:
    known = list(vars(manager.hook))
    for name in dir(plugin):
        marked = manager.parse_hookimpl_opts(plugin, name)
        hook = (marked and marked.get("specname")) or name
        if not marked and not (name.startswith("grader_") and callable(getattr(plugin, name))):
            continue
        if hook not in known:
            raise GradeError(f"{label}: {hook} is not a hook here; {suggestion(hook, known)}")
        if not marked:
            raise GradeError(f"{label}: {name} needs @hookimpl above it")
        offered = getattr(manager.hook, hook).spec.argnames
        for argument in inspect.signature(getattr(plugin, name)).parameters.values():
            if argument.name not in offered and argument.default is argument.empty:
                advice = suggestion(argument.name, offered)
                raise GradeError(f"{label}: {hook} has no argument {argument.name}; {advice}")
    try:
        manager.register(plugin, label)
    except pluggy.PluginValidationError as error:
        raise GradeError(f"{label}: {' '.join(str(error).split())}") from error


def _import(file: Path) -> ModuleType:
    """Import the file within a package of its own, so that `from .rules import x` works."""
    from importlib.machinery import FileFinder, SourceFileLoader
    from os import urandom

    class FreshLoader(SourceFileLoader):
        # Cached bytecode misses an edit that keeps the file's size within one second.
        def get_code(self, fullname: str) -> Any:
            return self.source_to_code(self.get_data(self.path), self.path)

    folder = file.parent.absolute()
    package = ModuleType(f"grader_event_{urandom(6).hex()}")
    package.__path__ = [str(folder)]
    sys.modules[package.__name__] = package
    for each in (folder, *(path for path in folder.rglob("*") if path.is_dir())):
        sys.path_importer_cache[str(each)] = FileFinder(str(each), (FreshLoader, [".py"]))
    module = ModuleType(f"{package.__name__}.plugin")
    module.__file__, module.__package__ = str(folder / file.name), package.__name__
    sys.modules[module.__name__] = module
    FreshLoader(module.__name__, module.__file__).exec_module(module)
    return module
