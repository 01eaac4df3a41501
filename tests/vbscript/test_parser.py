"""Properties of the lexer and the parser, on generated code that is never run."""

import re
from dataclasses import is_dataclass
from itertools import product
from random import Random

from hypothesis import example, given, settings
from hypothesis import strategies as st

from grader.plugins.vbscript.engine.errors import CompileError
from grader.plugins.vbscript.engine.library import CONSTANTS, FUNCTIONS
from grader.plugins.vbscript.engine.syntax import nodes
from grader.plugins.vbscript.engine.syntax.parser import parse_expression, parse_script
from grader.plugins.vbscript.engine.translation.scopes import Library
from grader.plugins.vbscript.engine.translation.units import translate
from tests.vbscript.programs import (
    BINARY,
    BREAK,
    LINE_END,
    UNARY,
    expressions,
    plainly,
    programs,
    tokens_of,
)

SPACES = [" ", "\t ", " _\n", " _ \n  "]
LINE_ENDS = ["\n", "\n\n", " ' a \"comment _\n", " : Rem it's: x = 1\n"]
PIECES = [*"\"'#[]&_.:,()-=<\r\n\0\x1a é\ud800", "1", "e", "&h", "a", "rem ", "if ", "then", "end "]


def meaning(tree):
    """A tree as plain data, without its lines, its parentheses and the letter case of its names."""
    match tree:
        case nodes.Parenthesized(inner):
            return meaning(inner)
        case nodes.Literal(value):
            return type(value), value
        case str():
            return tree.lower()
        case list() | tuple():
            return list(map(meaning, tree))
        case dict():
            return {key: meaning(value) for key, value in tree.items() if key != "line"}
    return (type(tree), meaning(vars(tree))) if is_dataclass(tree) else tree


def laid_out(tokens, rng):
    """The same code with other letter case, spaces, comments, continuations and line ends."""
    text = ""
    for token in tokens:
        if token is BREAK:
            text += rng.choice([":", " : : ", *LINE_ENDS])
        elif token is LINE_END:
            # After `Then`, a colon would start an `If` of one line.
            text += rng.choice([end for end in LINE_ENDS if ":" not in end])
        elif token.startswith('"'):
            text += rng.choice(SPACES) + token
        else:
            text += rng.choice(SPACES) + rng.choice([str.lower, str.upper, str.title])(token)
    return text.replace("\n", rng.choice(["\n", "\r\n", "\r"]))


def assert_parses_back(tree):
    assert meaning(parse_expression(plainly(tokens_of(tree)))) == meaning(tree)


@given(expressions(8))
def test_an_expression_with_the_fewest_parentheses_gives_its_tree_back(tree):
    assert_parses_back(tree)


def test_every_two_operators_bind_in_their_order():
    """Random trees miss some of the pairs."""
    name = nodes.Name("a")
    operands = [nodes.Binary(operator, name, name) for operator in BINARY]
    operands += [nodes.Unary(operator, name) for operator in UNARY]
    for operator, operand in product(BINARY, operands):
        assert_parses_back(nodes.Binary(operator, operand, name))
        assert_parses_back(nodes.Binary(operator, name, operand))
    for operator, operand in product(UNARY, operands):
        assert_parses_back(nodes.Unary(operator, operand))


@settings(max_examples=120)
@given(programs(), st.integers())
def test_a_well_formed_program_translates_and_its_layout_changes_nothing(tokens, seed):
    library = Library(FUNCTIONS, CONSTANTS)
    script = translate(plainly(tokens), library, is_main=True, is_expression=False).unit.script
    rng = Random(seed)
    for _ in range(3):
        assert meaning(parse_script(laid_out(tokens, rng))) == meaning(script)


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
@example("a(4 _")
@example("Const a = -#1/1/9999#")
def test_any_text_gives_a_tree_or_a_syntax_error_at_one_of_its_lines(text):
    for parse in (parse_script, parse_expression):
        try:
            parse(text)
        except CompileError as error:
            assert 1 <= error.line <= len(re.split("\r\n|\r|\n", text))
