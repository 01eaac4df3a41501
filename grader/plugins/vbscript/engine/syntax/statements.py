"""Parses the statements that run: branches, loops and the like."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from . import nodes
from .expressions import ExpressionParser
from .lexer import Kind
from .nodes import Block, Statement

_ENDS_OF_BLOCKS = ("end", "else", "elseif", "case", "next", "loop", "wend")
_EXITS = ("do", "for", "sub", "function", "property")


class StatementParser(ExpressionParser, ABC):
    @abstractmethod
    def declaration(self) -> bool:
        """Read a declaration if one starts here, and say whether one did."""

    def block(self) -> Block:
        """Statements, up to a word that ends some block."""
        block: Block = []
        self.tokens.skip_separators()
        while not (self.tokens.at_end or self.tokens.at(*_ENDS_OF_BLOCKS)):
            self._add_statement(block)
            self.tokens.skip_separators()
        return block

    def block_of(self, keyword: str) -> Block:
        with self._inside(keyword):
            return self.block()

    def end(self, keyword: str) -> None:
        self.tokens.expect("end")
        self.tokens.expect(keyword)

    @contextmanager
    def _inside(self, keyword: str) -> Iterator[None]:
        self.open_blocks.append(keyword)
        yield
        self.open_blocks.pop()

    def _add_statement(self, block: Block) -> None:
        if not (self.declaration() or self.tokens.accept("stop")):  # Stop is for a debugger
            block.append(self._statement())
        self.tokens.expect_end_of_statement()

    def _statement(self) -> Statement:
        tokens, line = self.tokens, self.tokens.line
        readers = {
            "if": self._if,
            "select": self._select,
            "for": self._for,
            "do": self._do,
            "while": self._while,
            "with": self._with,
            "exit": self._exit,
            "on": self._on_error,
            "call": self._call,
            "set": self._set,
            "redim": self._redim,
        }
        if keyword := tokens.accept(*readers):
            return readers[keyword](line)
        if tokens.at("erase") and tokens.next_is_name:
            tokens.advance()
            return nodes.Erase(line, tokens.listed(self.chain))
        if tokens.token.kind is not Kind.NAME and not tokens.at(".", "me", "("):
            raise tokens.error("Expected statement")
        return self.assignment_or_call()

    def _if(self, line: int) -> Statement:
        tokens = self.tokens
        condition = self.expression()
        tokens.expect("then")
        if not (tokens.at("\n") or tokens.at_end):
            return self._if_on_one_line(line, condition)
        branches = [nodes.Branch(line, [condition], self.block())]
        while tokens.accept("elseif"):
            branch_line, condition = tokens.line, self.expression()
            tokens.expect("then")
            branches.append(nodes.Branch(branch_line, [condition], self.block()))
        otherwise = self.block() if tokens.accept("else") else []
        self.end("if")
        return nodes.If(line, branches, otherwise)

    def _if_on_one_line(self, line: int, condition: nodes.Expression) -> Statement:
        tokens = self.tokens
        branch = nodes.Branch(line, [condition], self._rest_of_line())
        otherwise = self._rest_of_line() if tokens.accept("else") else []
        if tokens.at("end") and tokens.next_word == "if":
            self.end("if")
        return nodes.If(line, [branch], otherwise)

    def _rest_of_line(self) -> Block:
        block: Block = []
        while not (self.tokens.at_end or self.tokens.at("\n", *_ENDS_OF_BLOCKS)):
            if not self.tokens.accept(":"):
                self._add_statement(block)
        return block

    def _select(self, line: int) -> Statement:
        tokens = self.tokens
        tokens.expect("case")
        select = nodes.Select(line, self.expression(), [], [])
        tokens.skip_separators()
        if not tokens.at("end", "case"):
            raise tokens.error("Expected 'Case'")
        while tokens.accept("case"):
            if tokens.accept("else"):
                select.otherwise = self.block()
                break
            case_line, values = tokens.line, tokens.listed(self.expression)
            select.cases.append(nodes.Branch(case_line, values, self.block()))
        self.end("select")
        return select

    def _for(self, line: int) -> Statement:
        tokens = self.tokens
        is_each, variable = tokens.accept("each"), tokens.name()
        self.script.assigned.add(variable.key)
        if is_each:
            tokens.expect("in")
            return nodes.ForEach(line, variable, self.expression(), self._block_to_next())
        tokens.expect("=")
        first = self.expression()
        tokens.expect("to")
        last = self.expression()
        step = self.expression() if tokens.accept("step") else nodes.Literal(1)
        return nodes.For(line, variable, first, last, step, self._block_to_next())

    def _block_to_next(self) -> Block:
        block = self.block_of("for")
        self.tokens.expect("next")
        return block

    def _do(self, line: int) -> Statement:
        before, block = self._loop_test(), self.block_of("do")
        self.tokens.expect("loop")
        return nodes.Loop(line, "do", before, block, None if before else self._loop_test())

    def _loop_test(self) -> nodes.LoopTest | None:
        line = self.tokens.line
        if word := self.tokens.accept("while", "until"):
            return nodes.LoopTest(line, self.expression(), until=word == "until")
        return None

    def _while(self, line: int) -> Statement:
        test = nodes.LoopTest(line, self.expression(), until=False)
        block = self.block_of("while")
        self.tokens.expect("wend")
        return nodes.Loop(line, "while", test, block, None)

    def _with(self, line: int) -> Statement:
        statement = nodes.With(line, self.expression(), self.block_of("with"))
        self.end("with")
        return statement

    def _exit(self, line: int) -> Statement:
        keyword = self.tokens.accept(*_EXITS)
        if keyword not in self.open_blocks:
            raise self.tokens.error("Invalid 'exit' statement")
        return nodes.Exit(line, keyword)

    def _on_error(self, line: int) -> Statement:
        tokens = self.tokens
        action = tokens.accept("error") and tokens.accept("resume", "goto")
        if action == "resume" and tokens.accept("next"):
            self.body.handles_errors = True
            return nodes.OnError(line, resume=True)
        if action == "goto" and self.expression() == nodes.Literal(0):
            return nodes.OnError(line, resume=False)
        raise tokens.error("Syntax error")

    def _call(self, line: int) -> Statement:
        call = self.chain()
        return nodes.CallStatement(line, call if type(call) is nodes.Call else nodes.Call(call, []))

    def _set(self, line: int) -> Statement:
        target = self.chain()
        self.tokens.expect("=")
        return self.assignment(line, target, with_set=True)

    def _redim(self, line: int) -> Statement:
        preserve = bool(self.tokens.accept("preserve"))
        return nodes.ReDim(line, self.tokens.listed(self._array_with_bounds), preserve)

    def _array_with_bounds(self) -> tuple[nodes.Name, list[nodes.Expression]]:
        name = self.tokens.name()
        self.script.assigned.add(name.key)
        self.tokens.expect("(")
        bounds = self.tokens.listed(self.expression)
        self.tokens.expect(")")
        return name, bounds
