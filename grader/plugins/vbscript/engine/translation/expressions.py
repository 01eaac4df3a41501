"""Translates an expression to Python code for its value, or for a reference to it."""

from collections.abc import Sequence

from ..errors import Code
from ..syntax import nodes
from ..syntax.nodes import Expression
from ..values.native import NativeFunction
from ..values.subtypes import MISSING, Date, Long
from .listing import as_tuple
from .scopes import Binding, Callee, Constant, Scope, Variable

_UNARY = {"-": "negate", "not": "logical_not"}
_COMPARISONS = {
    "=": "equal",
    "<>": "unequal",
    "<": "less",
    "<=": "at_most",
    ">": "greater",
    ">=": "at_least",
}
_OPERATORS = {
    "+": "add",
    "-": "subtract",
    "*": "multiply",
    "/": "divide",
    "\\": "divide_whole",
    "mod": "modulo",
    "^": "power",
    "and": "logical_and",
    "or": "logical_or",
    "xor": "logical_xor",
    "eqv": "equivalent",
    "imp": "implies",
    "is": "is_same_object",
}
_LONGEST_NESTED_CHAIN = 20  # Python's parser takes only so many parentheses


class ExpressionTranslator:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.with_objects: list[str] = []  # the Python names of those of the open `With` blocks

    def value(self, expression: Expression) -> str:
        """Code for an expression's value. An array that it gives may still be a variable's own."""
        match expression:
            case nodes.Literal(value):
                return self.scope.unit.code_for(value)
            case nodes.Name():
                return self._value_of_name(expression)
            case nodes.Parenthesized(inner) | nodes.Unary("+", inner):
                return self.value(inner)
            case nodes.Unary(operator, operand):
                return f"{_UNARY[operator]}({self.value(operand)})"
            case nodes.Binary():
                return self._chain_of_operators(expression)
            case nodes.Member():
                return self._call(expression, [])
            case nodes.Call(target, arguments):
                return self._call(_bare(target), arguments)
            case nodes.New(name):
                return f"new({name.spelling!r})"
            case nodes.Me():
                return "me" if self.scope.owner else "owner_of(frame)"
            case nodes.WithObject():
                is_open = bool(self.with_objects)
                return self.with_objects[-1] if is_open else failure(Code.UNQUALIFIED_REFERENCE)

    def stored(self, expression: Expression, function: str) -> str:
        """A value to keep, passed through `function` unless it can be no array and no object."""
        inner = _bare(expression)
        is_simple = isinstance(inner, nodes.Binary) or (
            isinstance(inner, nodes.Literal) and isinstance(inner.value, int | float | str)
        )
        return self.value(inner) if is_simple else f"{function}({self.value(inner)})"

    def condition(self, expression: Expression) -> str:
        inner = _bare(expression)
        if isinstance(inner, nodes.Binary) and inner.operator in _COMPARISONS:
            return self.value(inner)
        return f"is_true({self.value(inner)})"

    def reference(self, expression: Expression) -> str:
        """Code for a reference to a variable or an element, or to a copy of any other value."""
        match expression:
            case nodes.Name() if isinstance(binding := self.scope.bind(expression), Variable):
                return binding.code if binding.is_plain else f"as_argument({binding.code})"
            case nodes.Call(nodes.Name() as name, arguments):
                if isinstance(binding := self.scope.bind_call(name), Variable):
                    indexes = self.references(arguments)
                    return f"refer_to_call({binding.code}, {indexes}, {name.spelling!r})"
            case nodes.Call(nodes.Call() as target, arguments):
                return f"refer_within({self.value(target)}, {self.references(arguments)})"
        return f"[{self.stored(expression, 'copied')}]"

    def references(self, arguments: Sequence[Expression]) -> str:
        return as_tuple(map(self.reference, arguments))

    def owner(self, member: nodes.Member) -> str:
        spelling = member.owner.spelling if isinstance(member.owner, nodes.Name) else ""
        return f"as_object({self.value(member.owner)}, {spelling!r})"

    def _value_of_name(self, name: nodes.Name) -> str:
        match binding := self.scope.bind(name):
            case Variable(code):
                return f"{code}[0]"
            case Constant(value):
                return self.scope.unit.code_for(value)
        return self._call_by_name(name, binding, [])

    def _call(self, target: Expression, arguments: list[Expression]) -> str:
        if isinstance(target, nodes.Name):
            return self._call_by_name(target, self.scope.bind_call(target), arguments)
        if isinstance(target, nodes.Member):
            return f"{self.owner(target)}.invoke({target.name!r}, {self.references(arguments)})"
        return f"apply({self.value(target)}, {self.references(arguments)})"

    def _call_by_name(self, name: nodes.Name, binding: Binding, arguments: list[Expression]) -> str:
        match binding:
            case Variable(code):
                return f"call({code}, {self.references(arguments)}, {name.spelling!r})"
            case Callee(code, NativeFunction() as function):
                return self._call_of_builtin(name, code, function, arguments)
            case Callee(code, nodes.Procedure(parameters=parameters)):
                if len(arguments) != len(parameters):
                    return failure(Code.ARGUMENT_COUNT, name.spelling)
                return f"{code}({', '.join(map(self.reference, arguments))})"
        return failure(Code.TYPE_MISMATCH, name.spelling)

    def _call_of_builtin(
        self, name: nodes.Name, code: str, function: NativeFunction, arguments: list[Expression]
    ) -> str:
        values = list(map(self.value, arguments))
        if not function.takes(len(values)) or nodes.Literal(MISSING) in arguments:
            checker = self.scope.unit.code_for(function)
            values = [f"*{checker}.checked({name.spelling!r}, [{', '.join(values)}])"]
        return f"{code}({', '.join(['frame'] * function.supplied + values)})"

    def _chain_of_operators(self, last: nodes.Binary) -> str:
        """Code for a chain such as `a + b - c`. It may be thousands long, so this is a loop."""
        links = [last]
        while isinstance(links[-1].left, nodes.Binary):
            links.append(links[-1].left)
        links.reverse()
        operands = [self.value(links[0].left)]  # more than one only while `&` gathers them
        earlier_steps = []
        for number, link in enumerate(links, 1):
            if link.operator == "&":
                operands.append(self.value(link.right))
                continue
            operands = [self._operation(link, _concatenated(operands))]
            if number % _LONGEST_NESTED_CHAIN == 0:
                earlier_steps.append(f"(so_far := {operands[0]})")
                operands = ["so_far"]
        code = _concatenated(operands)
        return f"{as_tuple([*earlier_steps, code])}[-1]" if earlier_steps else code

    def _operation(self, link: nodes.Binary, left: str) -> str:
        right = self.value(link.right)
        if link.operator in _COMPARISONS:
            literals = written(link.left, link.right)
            return f"{_COMPARISONS[link.operator]}({left}, {right}, {literals})"
        return f"{_OPERATORS[link.operator]}({left}, {right})"


def failure(code: Code, subject: str = "") -> str:
    """Code that raises an error when it is reached, and no sooner."""
    return f"fail({code.value}, {subject!r})"


def written(*sides: Expression) -> str:
    """The name of the `Written` for a comparison of these."""
    kinds = {type(side.value) for side in map(_bare, sides) if isinstance(side, nodes.Literal)}
    if kinds & {int, Long, float, Date}:
        return "NUMBER"
    return "TEXT" if kinds & {str, bool} else "NEITHER"


def _bare(expression: Expression) -> Expression:
    while isinstance(expression, nodes.Parenthesized):
        expression = expression.inner
    return expression


def _concatenated(operands: list[str]) -> str:
    return f"concatenate({', '.join(operands)})" if operands[1:] else operands[0]
