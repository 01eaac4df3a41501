"""Translates a whole script, or the text of an `Eval`, to a Python module."""

from dataclasses import dataclass
from types import CodeType

from ..errors import Unsupported
from ..syntax import nodes
from ..syntax.parser import parse_expression, parse_script
from .expressions import ExpressionTranslator
from .listing import Listing, identifier
from .scopes import Library, Scope, Unit
from .statements import StatementTranslator

SCRIPT_FILE, EXECUTED_FILE = "<script>", "<executed>"


@dataclass
class Translation:
    """A compiled unit. `code` defines the unit's `functions`, and `main(frame)` for the rest."""

    unit: Unit
    code: CodeType
    script_lines: list[int]  # for each line of the Python


def translate(text: str, library: Library, *, is_main: bool, is_expression: bool) -> Translation:
    """Compile VBScript to Python code, and run none of it.

    Raises CompileError, or Unsupported for nesting that Python cannot follow.
    """
    try:
        if is_expression:
            unit = Unit(nodes.Script(), library, is_closed=False)
            listing = _expression(unit, parse_expression(text))
        else:
            script = parse_script(text)
            unit = Unit(script, library, is_closed=is_main and not script.executes)
            listing = _script(unit)
        file = SCRIPT_FILE if is_main else EXECUTED_FILE
        code = compile("\n".join(listing.lines), file, "exec", dont_inherit=True)
    except (SyntaxError, RecursionError, MemoryError) as error:
        if isinstance(error, SyntaxError) and not error.msg.startswith("too many"):
            raise
        raise Unsupported("code that is nested this deeply") from error
    return Translation(unit, code, listing.script_lines)


def _expression(unit: Unit, expression: nodes.Expression) -> Listing:
    scope, listing = Scope(unit), Listing()
    value = ExpressionTranslator(scope).value(expression)
    with listing.block("def main(frame)"):
        _setup(listing, scope)
        listing.add(f"return {value}")
    return listing


def _script(unit: Unit) -> Listing:
    script, listing = unit.script, Listing()
    scopes = [Scope(unit, procedure) for procedure in script.procedures.values()]
    for owner in script.classes.values():
        scopes += [Scope(unit, method, owner) for method in owner.procedures]
    procedures = [(scope.procedure, scope) for scope in scopes if scope.procedure]
    for number, (procedure, _) in enumerate(procedures):
        unit.functions[procedure] = f"procedure{number}"
    for procedure, scope in procedures:
        _procedure(listing, procedure, scope)
    with listing.block("def main(frame)"):
        _body(listing, script.body, Scope(unit), "return")
    return listing


def _procedure(listing: Listing, procedure: nodes.Procedure, scope: Scope) -> None:
    parameters = [identifier("local", parameter.name) for parameter in procedure.parameters]
    heading = ", ".join(["me", *parameters] if scope.owner else parameters)
    result = identifier("local", procedure.name)
    leave = f"return {result}[0]" if procedure.returns else "return"
    listing.script_line = procedure.line
    with listing.block(f"def {scope.unit.functions[procedure]}({heading})"):
        for code, parameter in zip(parameters, procedure.parameters, strict=True):
            if parameter.by_value:
                listing.add(f"{code} = [copied({code}[0])]")
        if procedure.returns:
            listing.add(f"{result} = [None]")
        for name, bounds in procedure.body.variables.items():
            value = "None" if bounds is None else f"declared_value({bounds})"
            listing.add(f"{identifier('local', name)} = [{value}]")
        listing.add(f"frame = {_frame(procedure.body, scope)}")
        _body(listing, procedure.body, scope, leave)


def _frame(body: nodes.Body, scope: Scope) -> str:
    """Code for a procedure's `Frame`, which it needs only if it evaluates text."""
    if not body.evaluates:
        return "None"
    names = {name: identifier("local", name) for name in scope.locals}
    for name, value in body.constants.items():
        names[name] = f"Constant({name!r}, {scope.unit.code_for(value)})"
    pairs = ", ".join(f"{name!r}: {code}" for name, code in names.items())
    return f"Frame({{{pairs}}}, {'me' if scope.owner else 'None'})"


def _body(listing: Listing, body: nodes.Body, scope: Scope, leave: str) -> None:
    statements = StatementTranslator(scope, body.handles_errors, leave)
    statements.block(body.block)
    if body.handles_errors:
        listing.add("handler = new_handler()")
    _setup(listing, scope)
    listing.extend(statements.listing)
    listing.add(leave)


def _setup(listing: Listing, scope: Scope) -> None:
    for name, value in scope.setup.items():
        listing.add(f"{name} = {value}")
