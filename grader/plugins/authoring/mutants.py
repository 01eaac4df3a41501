"""Small changes to a Python source, of the kinds that people make by accident."""

import ast
import copy
from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.text import shorten

_SWAPS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.Div: (ast.FloorDiv,),
    ast.FloorDiv: (ast.Div,),
    ast.Mod: (ast.FloorDiv,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.Lt: (ast.LtE, ast.GtE),
    ast.LtE: (ast.Lt, ast.Gt),
    ast.Gt: (ast.GtE, ast.LtE),
    ast.GtE: (ast.Gt, ast.Lt),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
}
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
_MAKES_A_LIST = ("split", "splitlines", "readlines", "findall")
_NOT_CODE = ("annotation", "returns")


class Mutant(NamedTuple):
    line: int
    column: int
    change: str
    source: str


def mutants(source: str) -> Iterator[Mutant]:
    tree = ast.parse(source)
    seen = {ast.unparse(tree)}
    for parent, field, index, node in _places(tree):
        iterated = field == "iter"
        for variant in _variants(node, iterated):
            _put(parent, field, index, variant)
            changed = ast.unparse(tree)
            _put(parent, field, index, node)
            if changed not in seen:
                seen.add(changed)
                before, after = (shorten(ast.unparse(each), 60) for each in (node, variant))
                yield Mutant(
                    node.lineno, node.col_offset + 1, f"`{before}` to `{after}`", changed + "\n"
                )


def _places(parent: ast.AST) -> Iterator[tuple[ast.AST, str, int | None, ast.expr | ast.stmt]]:
    for field, value in ast.iter_fields(parent):
        children = enumerate(value) if isinstance(value, list) else [(None, value)]
        for index, child in children:
            if isinstance(child, ast.AST) and field not in _NOT_CODE:
                if isinstance(child, ast.expr | ast.stmt):
                    yield parent, field, index, child
                yield from _places(child)


def _put(parent: ast.AST, field: str, index: int | None, node: ast.AST) -> None:
    if index is None:
        setattr(parent, field, node)
    else:
        getattr(parent, field)[index] = node


def _variants(node: ast.AST, iterated: bool) -> Iterator[ast.AST]:
    match node:
        case ast.Constant(value=bool(flag)):
            yield ast.Constant(not flag)
        case ast.Constant(value=int(number)):
            yield from (ast.Constant(number + step) for step in (1, -1))
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (_with(node, op=other()) for other in _SWAPS.get(type(op), ()))
        case ast.Compare(ops=ops):
            for i, test in enumerate(ops):
                for other in _SWAPS.get(type(test), ()):
                    yield _with(node, ops=[*ops[:i], other(), *ops[i + 1 :]])
        case ast.UnaryOp(op=ast.Not() | ast.USub(), operand=operand):
            yield operand
        case ast.Name(id=name, ctx=ast.Load()) if name in _OPPOSITES:
            yield ast.Name(_OPPOSITES[name])
        case ast.Call(func=ast.Attribute(value=text, attr="strip" | "lower" | "upper")):
            yield text
        case ast.Call(func=ast.Attribute(attr="split"), args=[]):
            yield _with(node, args=[ast.Constant(" ")])
    if isinstance(node, ast.AugAssign | ast.Break | ast.Continue) or _is_call_statement(node):
        yield ast.Pass()
    if iterated or _is_list(node):
        for kept in (":-1", "1:"):
            yield ast.parse(f"[*({ast.unparse(node)})][{kept}]", mode="eval").body


def _is_call_statement(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)


def _is_list(node: ast.AST) -> bool:
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return node.func.attr in _MAKES_A_LIST
    return isinstance(node, ast.ListComp)


def _with(node: ast.AST, **fields: Any) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
