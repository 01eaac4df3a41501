"""Parses a whole script, with its declarations of variables, constants, procedures and classes."""

from ..errors import CompileError
from ..values.arithmetic import negate
from ..values.subtypes import Date, Long, Value
from . import nodes
from .lexer import Kind
from .statements import StatementParser

_PROCEDURES = ("sub", "function", "property")
_STRAY_ENDS = {"next": "Unexpected 'Next'", "loop": "'loop' without 'do'"}


def parse_script(text: str) -> nodes.Script:
    """The tree of a whole script. Raises CompileError."""
    parser = _Parser(text)
    tokens = parser.tokens
    tokens.skip_separators()
    while tokens.accept("option"):
        tokens.expect("explicit")
        parser.script.is_explicit = True
        tokens.skip_separators()
    parser.script.body.block = parser.block()
    if not tokens.at_end:
        raise tokens.error(_STRAY_ENDS.get(tokens.token.word, "Expected statement"))
    return parser.script


def parse_expression(text: str) -> nodes.Expression:
    """The tree of the text of an `Eval`, to which no text at all is Empty. Raises CompileError."""
    parser = _Parser(text)
    tokens = parser.tokens
    tokens.skip_separators()
    expression = nodes.Literal(None) if tokens.at_end else parser.expression()
    tokens.skip_separators()
    if not tokens.at_end:
        raise tokens.error("Syntax error")
    return expression


class _Parser(StatementParser):
    def declaration(self) -> bool:
        tokens = self.tokens
        if tokens.accept("dim"):
            self._variables(self.body.variables)
        elif tokens.accept("const"):
            tokens.listed(self._constant)
        elif not tokens.at("public", "private", "sub", "function", "class"):
            if self._at_property():
                raise tokens.error("Must be defined inside a Class")
            return False
        elif self.body is not self.script.body:
            raise tokens.error("Syntax error")
        elif tokens.accept("class"):
            self._class()
        else:
            self._script_member()
        return True

    def _script_member(self) -> None:
        tokens, script = self.tokens, self.script
        tokens.accept("public", "private")
        if self._at_property() or self._at_default():
            raise tokens.error("Must be defined inside a Class")
        if tokens.accept("const"):
            tokens.listed(self._constant)
        elif tokens.at("sub", "function"):
            procedure = self._procedure()
            # Of two procedures with one name, the later counts.
            script.procedures.pop(procedure.name, None)
            self._refuse_if_declared(nodes.Name(procedure.name), procedure.line)
            script.procedures[procedure.name] = procedure
        else:
            self._variables(self.body.variables)

    def _at_property(self) -> bool:
        return self.tokens.at("property") and self.tokens.next_word in ("get", "let", "set")

    def _at_default(self) -> bool:
        return self.tokens.at("default") and self.tokens.next_word in _PROCEDURES

    def _refuse_if_declared(self, name: nodes.Name, line: int) -> None:
        declared = [self.body.variables.keys(), self.body.constants.keys()]
        if self.body is self.script.body:
            declared += [self.script.procedures.keys(), self.script.classes.keys()]
        if any(name.key in names for names in declared):
            raise CompileError("Name redefined", line, name.spelling)

    def _new_name(self) -> nodes.Name:
        line, name = self.tokens.line, self.tokens.name()
        self._refuse_if_declared(name, line)
        return name

    def _variables(self, variables: dict[str, nodes.Bounds]) -> list[str]:
        def declare() -> str:
            name = self._new_name()
            variables[name.key] = self._bounds()
            return name.key

        return self.tokens.listed(declare)

    def _bounds(self) -> nodes.Bounds:
        if not self.tokens.accept("("):
            return None
        bounds = [] if self.tokens.at(")") else self.tokens.listed(self._bound)
        self.tokens.expect(")")
        return tuple(bounds)

    def _bound(self) -> int:
        token = self.tokens.token
        if token.kind is not Kind.LITERAL or type(token.value) not in (int, Long):
            raise self.tokens.error("Expected integer constant")
        self.tokens.advance()
        return int(token.value)

    def _constant(self) -> None:
        name = self._new_name()
        self.tokens.expect("=")
        self.body.constants[name.key] = self._literal_value(self.expression())

    def _literal_value(self, expression: nodes.Expression) -> Value:
        match expression:
            case nodes.Literal(value):
                return value
            case nodes.Parenthesized(inner):
                return self._literal_value(inner)
            case nodes.Unary("-" | "+" as sign, nodes.Literal(int() | float() as number)):
                if sign == "+":
                    return number
                if type(number) is not Date:  # the negative of a date may be no date
                    return negate(number)
        raise self.tokens.error("Expected literal constant")

    def _procedure(self) -> nodes.Procedure:
        tokens, line = self.tokens, self.tokens.line
        keyword = kind = tokens.accept(*_PROCEDURES)
        if keyword == "property":
            kind = tokens.accept("get", "let", "set")
        procedure = nodes.Procedure(line, kind, tokens.name().key, [], nodes.Body())
        outer = self.body, self.open_blocks
        self.body, self.open_blocks = procedure.body, []
        # Its parameters and its result are in the body only so that nothing else takes their names.
        if procedure.returns:
            self.body.variables[procedure.name] = None
        if tokens.accept("("):
            procedure.parameters = [] if tokens.at(")") else tokens.listed(self._parameter)
            tokens.expect(")")
        reserved = list(self.body.variables)
        self.body.block = self.block_of(keyword)
        self.end(keyword)
        for name in reserved:
            del self.body.variables[name]
        self.body, self.open_blocks = outer
        return procedure

    def _parameter(self) -> nodes.Parameter:
        by_value = self.tokens.accept("byval", "byref") == "byval"
        name = self._new_name()
        self.body.variables[name.key] = None
        if self.tokens.accept("("):
            self.tokens.expect(")")
        return nodes.Parameter(name.key, by_value)

    def _class(self) -> None:
        tokens, name = self.tokens, self._new_name()
        declared = self.script.classes[name.key] = nodes.Class(name.spelling)
        self.body = nodes.Body(variables=declared.fields)
        tokens.skip_separators()
        while not (tokens.at_end or tokens.at("end")):
            self._class_member(declared)
            tokens.expect_end_of_statement()
            tokens.skip_separators()
        self.end("class")
        self.body = self.script.body

    def _class_member(self, declared: nodes.Class) -> None:
        tokens = self.tokens
        access = tokens.accept("public", "private", "dim")
        is_default = self._at_default()
        if is_default and access != "public":
            raise tokens.error("'Default' specification must also specify 'Public'")
        if is_default:
            tokens.advance()
        if access != "dim" and (tokens.at("sub", "function") or self._at_property()):
            procedure = self._procedure()
            procedure.is_public, procedure.is_default = access != "private", is_default
            if fault := _fault_as_member(procedure, declared):
                raise CompileError(fault, procedure.line, procedure.name)
            declared.members.setdefault(procedure.name, []).append(procedure)
        elif access:
            names = self._variables(declared.fields)
            if any(name in declared.members for name in names):
                raise tokens.error("Name redefined")
            declared.public_fields.update(names if access != "private" else ())
        else:
            raise tokens.error("Expected 'End'" if tokens.at("class") else "Syntax error")


def _fault_as_member(new: nodes.Procedure, declared: nodes.Class) -> str:
    """Why a procedure cannot join a class, or nothing if it can."""
    if new.kind in ("let", "set") and not new.parameters:
        return "Property set or let must have at least one argument"
    if new.kind in ("let", "set") and new.is_default:
        return "'Default' specification can only be on Property Get"
    if new.name in ("class_initialize", "class_terminate") and new.parameters:
        return "Class initialize or terminate do not have arguments"
    if new.name in declared.fields:
        return "Name redefined"
    if new.is_default and any(old.is_default for old in declared.procedures):
        return "Cannot have multiple default property/method in a Class"
    for old in declared.members.get(new.name, ()):
        if old.kind == new.kind or {old.kind, new.kind} & {"sub", "function"}:
            return "Name redefined"
        if _index_count(old) != _index_count(new):
            return "Number of arguments must be consistent across properties specification"
    return ""


def _index_count(accessor: nodes.Procedure) -> int:
    return len(accessor.parameters) - (accessor.kind != "get")
