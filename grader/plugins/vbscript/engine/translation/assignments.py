"""Translates the statements that change a variable, an element or a property."""

from ..errors import Code
from ..syntax import nodes
from .expressions import ExpressionTranslator, failure
from .listing import as_tuple
from .scopes import Variable


def assignment(translator: ExpressionTranslator, statement: nodes.Assignment) -> str:
    """Code for an assignment. It works out the value before the place that this goes to."""
    target, with_set = statement.target, statement.with_set
    if isinstance(target, nodes.Name):
        binding = translator.scope.bind(target)
        if not isinstance(binding, Variable):
            return failure(Code.ILLEGAL_ASSIGNMENT, target.spelling)
        if binding.bounds:  # an array of a fixed size takes values only in its elements
            return failure(Code.TYPE_MISMATCH, target.spelling)
        if with_set:
            return f"{binding.code}[0] = {_object(translator, statement)}"
        return f"{binding.code}[0] = {translator.stored(statement.value, 'assignable')}"
    value = _object(translator, statement) if with_set else translator.value(statement.value)
    arguments = "()"
    if isinstance(target, nodes.Call):
        arguments = translator.references(target.arguments)
        target = target.target
    if isinstance(target, nodes.Member):
        function, place = "assign_to_member", f"{translator.owner(target)}, {target.name!r}"
    elif not isinstance(target, nodes.Name):
        function, place = "assign_to_call", f"[{translator.value(target)}], ''"
    elif isinstance(binding := translator.scope.bind(target), Variable):
        function, place = "assign_to_call", f"{binding.code}, {target.spelling!r}"
    else:
        return failure(Code.ILLEGAL_ASSIGNMENT, target.spelling)
    return f"{function}({value}, {with_set}, {place}, {arguments})"


def _object(translator: ExpressionTranslator, statement: nodes.Assignment) -> str:
    return f"as_object({translator.value(statement.value)})"


def redim(translator: ExpressionTranslator, statement: nodes.ReDim) -> str:
    steps = []
    for name, bounds in statement.arrays:
        binding = translator.scope.bind(name, may_create=True)
        if not isinstance(binding, Variable):
            return failure(Code.ILLEGAL_ASSIGNMENT, name.spelling)
        values = as_tuple(map(translator.value, bounds))
        steps.append(f"redim({values}, {binding.code}, {statement.preserve})")
    return "; ".join(steps)


def erase(translator: ExpressionTranslator, statement: nodes.Erase) -> str:
    return "; ".join(f"erase({translator.value(array)})" for array in statement.arrays)


def loop_variable(translator: ExpressionTranslator, name: nodes.Name) -> str:
    binding = translator.scope.bind(name)
    if isinstance(binding, Variable):
        return binding.code
    return failure(Code.ILLEGAL_ASSIGNMENT, name.spelling)
