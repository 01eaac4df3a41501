"""Loads the built-in plugins and those of installed packages, and calls their hooks."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.core.loading.blame import blamed_on
from grader.core.loading.registering import new_manager, register
from grader.errors import GradeError
from grader.hookspecs import PackageHooks

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

BUILT_IN = Path(__file__).parents[2] / "plugins"


class Origin(NamedTuple):
    """Where a plugin came from. A built-in one has no `package`."""

    name: str
    module: str
    package: str = ""  # its name and version
    hooks: tuple[str, ...] = ()


class Registry:
    def __init__(self, *, installed: bool = True) -> None:
        self._manager = new_manager(PackageHooks)
        self._answers: dict[str, list[Any]] = {}
        self.origins: list[Origin] = []
        for name in _built_in():
            module = f"grader.plugins.{name}.plugin"
            self._register(import_module(module), name, Origin(name, module))
        for point in _entry_points() if installed else ():
            with blamed_on(label := f"the plugin {point.value}"):
                plugin = point.load()
            package = f"{point.dist.name} {point.dist.version}" if point.dist else point.module
            self._register(plugin, label, Origin(point.name, point.module, package))

    def answers(self, hook: str) -> list[Any]:
        """Every plugin's answers to a hook, first plugin first."""
        if hook not in self._answers:
            items: list[Any] = []
            with blamed_on(f"a plugin's {hook}"):
                for answer in reversed(getattr(self._manager.hook, hook)()):
                    items += [answer] if isinstance(answer, Mapping) else answer
            self._answers[hook] = items
        return self._answers[hook]

    def by_name(
        self, hook: str, wanted: str, fits: Callable[[Any], object]
    ) -> list[tuple[str, Any]]:
        """The pairs of a hook that returns mappings, each of whose values must be `wanted`."""
        pairs = []
        for answer in self.answers(hook):
            if not isinstance(answer, Mapping):
                raise GradeError(f"a plugin's {hook} must return a mapping by name")
            for name, value in answer.items():
                if not fits(value):
                    raise GradeError(f"a plugin's {hook} gives {name}, which must be {wanted}")
                pairs.append((name, value))
        return pairs

    def _register(self, plugin: object, label: str, origin: Origin) -> None:
        register(self._manager, plugin, label)
        hooks = tuple(hook.name for hook in self._manager.get_hookcallers(plugin) or ())
        self.origins.append(origin._replace(hooks=hooks))


def _built_in() -> Iterator[str]:
    present = {path.parent.name for path in BUILT_IN.glob("*/plugin.py")}

    def is_whole(name: str) -> bool:
        if name not in present:
            return False
        return all(map(is_whole, getattr(import_module(f"grader.plugins.{name}"), "BUILDS_ON", ())))

    return filter(is_whole, sorted(present))


def _entry_points() -> Iterable[EntryPoint]:
    # Importing importlib.metadata would be a quarter of `grade --help`, and most have no plugin.
    with suppress(OSError):
        lists = (file for path in sys.path for file in Path(path).glob("*/entry_points.txt"))
        zipped = any(Path(path).is_file() for path in sys.path)
        if not zipped and not any(b"[grader]" in file.read_bytes() for file in lists):
            return ()
    from importlib.metadata import entry_points

    return entry_points(group="grader")
