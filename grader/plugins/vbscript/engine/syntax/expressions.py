"""Parses expressions, and the statements that start with one: assignments and calls."""

from ..values.subtypes import MISSING
from . import nodes
from .cursor import Cursor
from .lexer import Kind
from .nodes import Expression

# From the loosest to the tightest. A sign binds tighter still, so that -3 ^ 2 is 9.
_LEVELS = (
    ("imp",),
    ("eqv",),
    ("xor",),
    ("or",),
    ("and",),
    ("=", "<>", "<", "<=", ">", ">=", "is"),
    ("&",),
    ("+", "-"),
    ("mod",),
    ("\\",),
    ("*", "/"),
    ("^",),
)
_PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators}


class ExpressionParser:
    """Reads expressions, and notes in `script` and `body` what their code makes use of."""

    def __init__(self, text: str) -> None:
        self.tokens = Cursor(text)
        self.script = nodes.Script()
        self.body = self.script.body
        self.open_blocks: list[str] = []  # their keywords, from the outermost

    def expression(self, least: int = 0) -> Expression:
        """Read an expression, up to an operator that binds more loosely than `least`."""
        left = self._operand()
        while (level := _PRECEDENCE.get(self.tokens.token.word, -1)) >= least:
            operator = self.tokens.accept(*_LEVELS[level])
            left = nodes.Binary(operator, left, self.expression(level + 1))
        return left

    def _operand(self) -> Expression:
        tokens = self.tokens
        if tokens.accept("not"):
            return nodes.Unary("not", self.expression(_PRECEDENCE["="]))
        if sign := tokens.accept("-", "+"):
            return nodes.Unary(sign, self._operand())
        if tokens.token.kind is Kind.LITERAL:
            literal = nodes.Literal(tokens.token.value)
            tokens.advance()
            return literal
        if tokens.accept("new"):
            return nodes.New(tokens.name())
        return self.chain()

    def chain(self) -> Expression:
        """A name or the like, with the members and the parentheses that follow it."""
        expression = self._start_of_chain()
        while self.tokens.at(".", "("):
            expression = self._link(expression)
        return expression

    def _start_of_chain(self) -> Expression:
        tokens = self.tokens
        if tokens.at("."):
            return self._link(nodes.WithObject())
        if tokens.accept("me"):
            return nodes.Me()
        if tokens.accept("("):
            inner = self.expression()
            tokens.expect(")")
            return nodes.Parenthesized(inner)
        if tokens.token.kind is not Kind.NAME:
            raise tokens.error("Expected expression" if tokens.at("\n", ":") else "Syntax error")
        name = tokens.name()
        self.body.evaluates |= name.key in ("eval", "execute")
        self.script.executes |= name.key in ("execute", "executeglobal")
        return name

    def _link(self, expression: Expression) -> Expression:
        tokens = self.tokens
        if tokens.accept("."):
            return nodes.Member(expression, tokens.name().key)
        tokens.expect("(")
        arguments = [] if tokens.at(")") else tokens.listed(self._argument)
        tokens.expect(")")
        return nodes.Call(expression, arguments)

    def _argument(self) -> Expression:
        return nodes.Literal(MISSING) if self.tokens.at(",") else self.expression()

    def assignment_or_call(self) -> nodes.Statement:
        """A statement with no keyword, such as `a(1) = 2` or `Show (1) + 2, 3`."""
        tokens, line = self.tokens, self.tokens.line
        target, last_link = self._start_of_chain(), tokens.position
        while tokens.at("(") or self._at_member():
            last_link = tokens.position
            target = self._link(target)
        if tokens.accept("="):
            return self.assignment(line, target, with_set=False)
        if isinstance(target, nodes.Call) and self._began_the_arguments():
            if len(target.arguments) > 1:
                raise tokens.error("Cannot use parentheses when calling a Sub")
            if not target.arguments:
                return nodes.CallStatement(line, target)
            tokens.move_to(last_link)
            target = target.target
        arguments = [] if tokens.at_end_of_statement() else tokens.listed(self._argument)
        return nodes.CallStatement(line, nodes.Call(target, arguments))

    def assignment(self, line: int, target: Expression, *, with_set: bool) -> nodes.Assignment:
        if not isinstance(target, nodes.Name | nodes.Member | nodes.Call):
            raise self.tokens.error("Syntax error")
        if isinstance(target, nodes.Name):
            self.script.assigned.add(target.key)
        return nodes.Assignment(line, target, self.expression(), with_set)

    def _at_member(self) -> bool:
        """Whether a dot names a member. In a `With`, `Show .Name` has an argument instead."""
        starts_argument = self.tokens.token.follows_space and "with" in self.open_blocks
        return self.tokens.at(".") and not starts_argument

    def _began_the_arguments(self) -> bool:
        """Whether the parentheses just read were no index, but part of a call's first argument."""
        return self.tokens.at_end_of_statement() or self.tokens.at(",", *_PRECEDENCE)
