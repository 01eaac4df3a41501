"""Reads from a plugin's code which of the files beside it could be used in judging."""

import ast
import re
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.model import PluginCode

_NOT_CALLED_IN_A_PACK = ("grader_generate", "grader_commands")


class NamedFiles(NamedTuple):
    """`every` file that the code imports or spells out, and those that it `imported`."""

    every: set[str]
    imported: set[str]


def files_named_by(code: PluginCode, innocent: Collection[str]) -> NamedFiles:
    """The files that the code names, even on paths through it that no public case takes.

    A name that the code puts together may stand for many files. Only `innocent` ones count then.
    """
    found = NamedFiles({code.file.name}, set())
    pending = [code.file.name]
    for module in pending:
        try:
            tree = ast.parse(code.files[module].read())
        except SyntaxError, ValueError:
            continue
        for node in _nodes_in_a_pack(tree):
            imported = set(_imported(node, module, code.files))
            named = {*imported, *_spelt_out(node, code.files), *_put_together(node, innocent)}
            pending += [name for name in sorted(named - found.every) if name.endswith(".py")]
            found.every.update(named)
            found.imported.update(imported)
    return found


def _nodes_in_a_pack(node: ast.AST) -> Iterator[ast.AST]:
    if not (isinstance(node, ast.FunctionDef) and node.name in _NOT_CALLED_IN_A_PACK):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _nodes_in_a_pack(child)


def _imported(node: ast.AST, module: str, files: Collection[str]) -> Iterator[str]:
    """The files that an import may load. An absolute one may, if the plugin changes sys.path."""
    above = PurePosixPath(module).parents
    if isinstance(node, ast.Import):
        start, dotted = above[-1], [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom) and node.level <= len(above):
        start = above[node.level - 1]
        dotted = [f"{node.module or ''}.{alias.name}" for alias in node.names]
    else:
        return
    for each in dotted:
        path = start
        for part in filter(None, each.split(".")):
            path /= part
            yield from (name for name in (f"{path}.py", f"{path}/__init__.py") if name in files)


def _put_together(node: ast.AST, files: Collection[str]) -> Iterator[str]:
    """The files that an f-string such as f"{level}.txt" could name."""
    if not isinstance(node, ast.JoinedStr):
        return
    texts = [str(each.value) if isinstance(each, ast.Constant) else None for each in node.values]
    if texts and re.search(r"\.\w+$", texts[-1] or ""):
        pattern = "".join("[^/]*" if text is None else re.escape(text) for text in texts)
        yield from (name for name in files if re.search(f"(^|/){pattern}$", name))


def _spelt_out(node: ast.AST, files: Collection[str]) -> Iterator[str]:
    """The file that a string names: by its path, or else by a name that no other file has."""
    if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        return
    text = node.value.removeprefix("./")
    ending_so = [name for name in files if name.endswith(f"/{text}")]
    if text in files:
        yield text
    elif len(ending_so) == 1:
        yield ending_so[0]
