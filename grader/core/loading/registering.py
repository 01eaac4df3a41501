"""Registers a module's hooks, and explains any that is misspelt or unmarked."""

import inspect
from annotationlib import Format
from collections.abc import Callable, Iterator

import pluggy

from grader.errors import GradeError, suggestion


def new_manager(hooks: type) -> pluggy.PluginManager:
    manager = pluggy.PluginManager("grader")
    manager.add_hookspecs(hooks)
    return manager


def register(manager: pluggy.PluginManager, plugin: object, label: str) -> None:
    hooks = list(_marked_hooks(manager, plugin, label))
    try:
        manager.register(plugin, label)
    except pluggy.PluginValidationError as error:
        # Not sooner: a signature evaluates its annotations, which loads what they import lazily.
        for hook, function in hooks:
            _check_arguments(hook, function, label)
        raise GradeError(f"{label}: {' '.join(str(error).split())}") from error


def _marked_hooks(
    manager: pluggy.PluginManager, plugin: object, label: str
) -> Iterator[tuple[pluggy.HookCaller, Callable[..., object]]]:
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
        yield getattr(manager.hook, hook), getattr(plugin, name)


def _check_arguments(hook: pluggy.HookCaller, function: Callable[..., object], label: str) -> None:
    assert hook.spec
    offered = hook.spec.argnames
    # An annotation may name what is imported only for a type checker.
    signature = inspect.signature(function, annotation_format=Format.STRING)
    for argument in signature.parameters.values():
        if argument.name not in offered and argument.default is argument.empty:
            advice = suggestion(argument.name, offered)
            raise GradeError(f"{label}: {hook.name} has no argument {argument.name}; {advice}")
