"""Reads `languages:` in contest.yaml, whose keys are the attributes of `Language`."""

import codecs
import re
import shlex
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Any

from msgspec.structs import replace

from grader.core.languages.adjusting import adjusted
from grader.core.languages.base import Language
from grader.core.loading import Plugins
from grader.errors import suggestion
from grader.files.yaml_values import YamlValue
from grader.model import LanguageSettings
from grader.model.names import name_fault

_NAME = re.compile(r"[a-z0-9][a-z0-9+#._-]{0,39}")
_PLACEHOLDERS = ("program", "runner", "source", "sources", "heap", "stack", "folder", "tmp")
_EXTENSION = re.compile(r"\.[\w+-]{1,20}")


def read_languages(node: YamlValue | None, plugins: Plugins) -> LanguageSettings:
    settings: dict[str, dict[str, Any]] = {}
    for key, entry in node.mapping().items() if node else ():
        name = key.strip().lower()
        if not _NAME.fullmatch(name):
            entry.fail(f"{key!r} is no name for a language; use letters and digits, as in tcl")
        if name in settings:
            entry.fail(f"duplicate key {key!r}")
        settings[name] = _attributes(entry)
        if name not in plugins.languages and not {"extensions", "program"} <= settings[name].keys():
            for language in plugins.languages.values():
                if name in language.aliases:
                    entry.fail(f"{name} goes by the name {language.name} here")
            known = suggestion(name, plugins.languages)
            entry.fail(f"{name} is a new language, so it needs extensions and a program; {known}")
        with entry.blamed():
            _check_whole(adjusted(plugins, name, settings))
    return settings


def _attributes(entry: YamlValue) -> dict[str, Any]:
    """A key may have hyphens, as others in the file do, or the attribute's own underscores."""
    spelt = {key.replace("_", "-"): node for key, node in entry.mapping().items()}
    if len(spelt) < len(entry.mapping()):
        entry.fail(f"{entry.key} has a key twice, once with hyphens and once with underscores")
    fields = replace(entry, value=spelt).fields(*_READERS)
    return {key.replace("-", "_"): _READERS[key](node) for key, node in fields.items()}


def _check_whole(language: Language) -> None:
    """Raises ValueError for settings that could only give wrong verdicts."""
    if not (language.extensions and language.run):
        raise ValueError(f"the extensions and the run of {language.name} may not be empty")
    if language.product and not language.build:
        raise ValueError(f"{language.name} has a product, so it needs a build that makes it")
    if language.product and language.run == Language.run:
        raise ValueError(f"{language.name} has a product, so it needs a run that starts it")
    if not language.product and language.run[0].startswith("./"):
        raise ValueError(f"{language.name} runs {language.run[0]}; name that as its product")
    if "{runner}" in language.adjustments.get("run", ()) and not _has_runner(language):
        raise ValueError(f"the run of {language.name} has {{runner}}, so it needs a runner")


def _has_runner(language: Language) -> bool:
    return bool(language.runner) or "{runner}" in type(language).run


def _text(node: YamlValue) -> str:
    if "\0" in node.text():
        node.fail(f"{node.key} has a null character")
    return node.text()


def _texts(node: YamlValue) -> tuple[str, ...]:
    return tuple(map(_text, node.one_or_more()))


def _words(node: YamlValue) -> tuple[str, ...]:
    """A list, or one line that is split as a shell would split it."""
    if isinstance(node.value, dict):
        node.fail(f"{node.key} starts with a brace, so put all of it in quotes")
    if not isinstance(node.value, str):
        return _texts(node)
    with node.blamed():
        return tuple(shlex.split(_text(node)))


def _command(node: YamlValue) -> tuple[str, ...]:
    words = _words(node)
    if isinstance(node.value, str) and {"&&", "||", "|", "<", ">", ";"} & {*words}:
        node.fail(f"no shell runs {node.key}; for one, write: sh -c '...'")
    for name in re.findall(r"(?<!\$)\{(\w+)\}", " ".join(words)):
        # Any other word in braces may be a language's own, or the program's, as awk's are.
        close = get_close_matches(name, _PLACEHOLDERS, 1, 0.8)
        if close and name not in close:
            node.fail(f"{node.key} has {{{name}}}; did you mean {{{close[0]}}}?")
    return words


def _program(node: YamlValue) -> str:
    name = _text(node).strip()
    if not name or (("/" in name or " " in name) and not name.startswith("/")):
        node.fail(f"{node.key} must be a name on PATH or a full path, with no options")
    return name


def _extensions(node: YamlValue) -> tuple[str, ...]:
    ends = tuple("." + word.lower().strip(",").lstrip("*.") for word in _words(node))
    for end in ends:
        if not _EXTENSION.fullmatch(end) or end in (".zip", ".yaml", ".yml"):
            node.fail(f"{end!r} cannot be a language's extension; write one like .tcl")
    return ends


def _product(node: YamlValue) -> str:
    name = _text(node).strip().removeprefix("./")
    if name and (fault := name_fault(name)):
        node.fail(f"the product {name!r} {fault}")
    return name


def _environment(node: YamlValue) -> dict[str, str]:
    for name, value in node.mapping().items():
        if not re.fullmatch(r"[^=\0]+", name):
            value.fail(f"{name!r} is no name for a variable")
    return {name: _text(value) for name, value in node.mapping().items()}


def _pattern(node: YamlValue) -> str:
    try:
        return re.compile(node.text()).pattern
    except (re.error, OverflowError, RecursionError) as error:
        node.fail(f"{node.key} is no regular expression: {error}")


def _error_patterns(node: YamlValue) -> tuple[str, ...]:
    patterns = tuple(map(_pattern, node.one_or_more()))
    if not all("what" in re.compile(pattern).groupindex for pattern in patterns):
        node.fail(f"{node.key} needs a group for the error's text, as in (?P<what>.*)")
    return patterns


def _encoding(node: YamlValue) -> str:
    try:
        line = "a\n".encode(codecs.lookup(node.name()).name)
    except LookupError, ValueError:
        node.fail(f"no text encoding is named {node.name()}")
    if line != b"a\n":
        node.fail(f"{node.name()} cannot be used, since it does not write ASCII as ASCII")
    return node.name()


_READERS: Mapping[str, Callable[[YamlValue], object]] = {
    "extensions": _extensions,
    "program": _program,
    "alternatives": _words,
    "runner": _program,
    "readable": _texts,
    "run": _command,
    "build": _command,
    "product": _product,
    "early-code": _pattern,
    "check-can-mislead": YamlValue.flag,
    "blank": YamlValue.text,
    "environment": _environment,
    "time-factor": lambda node: node.number(0.1, 100),
    "comment": YamlValue.name,
    "aliases": _texts,
    "install": YamlValue.text,
    "version-flag": _text,
    "error": _error_patterns,
    "entry-point": _pattern,
    "locator": _words,
    "missing-module": _pattern,
    "heap-error": _pattern,
    "text-encoding": _encoding,
    "text-line-end": _text,
    "knows-windows-paths": YamlValue.flag,
    "needs-no-terminal": YamlValue.flag,
    "imports-files": YamlValue.flag,
}
