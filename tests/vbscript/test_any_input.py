"""Whatever a script holds, it gives a result or a VBScript error, and never one of Python's."""

import itertools
import time
from contextlib import suppress
from random import Random

import pytest

from grader.plugins.vbscript.engine.errors import ScriptError
from grader.plugins.vbscript.engine.host.array_list import ArrayList
from grader.plugins.vbscript.engine.host.dictionary import Dictionary
from grader.plugins.vbscript.engine.host.recordset.columns import Column, Row
from grader.plugins.vbscript.engine.host.recordset.criteria import parse_criteria
from grader.plugins.vbscript.engine.library import CONSTANTS, FUNCTIONS
from grader.plugins.vbscript.engine.library.patterns import compile_pattern
from grader.plugins.vbscript.engine.library.variants import type_name
from grader.plugins.vbscript.engine.runtime.support import SUPPORT
from grader.plugins.vbscript.engine.translation.scopes import Library
from grader.plugins.vbscript.engine.translation.units import translate
from grader.plugins.vbscript.engine.values.arrays import Array
from grader.plugins.vbscript.engine.values.comparison import Written
from grader.plugins.vbscript.engine.values.conversions import to_double
from grader.plugins.vbscript.engine.values.objects import NOTHING
from grader.plugins.vbscript.engine.values.subtypes import (
    MISSING,
    NULL,
    Byte,
    Currency,
    Date,
    Long,
    Single,
)

VALUES = [
    *(None, NULL, MISSING, NOTHING, True, False, Byte(255), 0, 1, -1, 3, -32768, Long(-(2**31))),
    *(Long(70000), Single(3e38), 0.5, -1e308, 1e-320, Currency("-922337203685477.5808")),
    *(Date(-657434.9), Date(2958465.999999), Date(39000.5), "", "a b", "1", "1e999999999", "yyyy"),
    *("ww", "s", "1/1/100", "&HFFFFFFFFFF", "9" * 5000, "\ud800İß", "²"),
    *(Array.of([]), Array.of([1, NULL]), Array([], ()), Array.with_bounds([1, 1])),
    *(Dictionary(), ArrayList()),
]
BINARY = """add subtract multiply divide divide_whole modulo power concatenate logical_and
    logical_or logical_xor equivalent implies is_same_object""".split()  # noqa: SIM905
SCRIPT = """\
Option Explicit : Dim a ( 2 ) , b : Const C = - 1 \n
Class K \n Public x , y ( 1 ) \n Public Default Property Get P ( i ) : P = Me . x : End Property \n
Private Sub S ( ByVal v ) : Exit Sub : End Sub \n End Class \n
Function F ( n ) \n On Error Resume Next \n For Each b In a : Do Until Not n : Exit For : Loop \n
Next \n With New K : . x ( 1 , , "t" ) = #1/1/2008# & Eval ( C ) : End With \n End Function \n
Select Case &HFF \n Case 1 , 2.5 : ReDim Preserve b ( 1 ) \n Case Else : Erase a \n End Select \n
If a Is Nothing Then Set b = F ( 1 ) Else Call [z z] ( Len ( 1 ) ) \n For b = 1 To 2 Step 1 : Next
""".split(" ")  # noqa: SIM905


def translate_script(text):
    return translate(text, Library(FUNCTIONS, CONSTANTS), is_main=True, is_expression=False)


def assert_is_a_variant_or_a_scripts_error(function, *arguments):
    with suppress(ScriptError):
        assert type_name(function(*arguments))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_takes_any_values(name):
    function, rng = FUNCTIONS[name], Random(name)
    for _ in range(400):
        values = rng.choices(VALUES, k=rng.randint(function.least, min(function.most, 6)))
        with suppress(ScriptError):
            assert_is_a_variant_or_a_scripts_error(function.function, *function.checked("", values))


def test_an_operator_takes_any_values():
    for left, right in itertools.product(VALUES, repeat=2):
        for name in BINARY:
            assert_is_a_variant_or_a_scripts_error(SUPPORT[name], left, right)
        for name, written in itertools.product(("less", "matches_case"), Written):
            assert_is_a_variant_or_a_scripts_error(SUPPORT[name], left, right, written)


def test_a_damaged_script_is_translated_or_refused_at_one_of_its_lines():
    rng, translated = Random(0), 0
    for _ in range(3000):
        words = list(SCRIPT)
        for _ in range(rng.randint(1, 2)):
            place = rng.randrange(len(words))
            words[place : place + rng.randint(0, 2)] = rng.choices(SCRIPT, k=rng.randint(0, 2))
        text = " ".join(words)
        try:
            translate_script(text)
            translated += 1
        except ScriptError as error:
            assert 1 <= error.line <= text.count("\n") + 1
    assert translated > 100


@pytest.mark.filterwarnings("error")
def test_any_pattern_is_compiled_or_refused():
    rng, compiled = Random(0), 0
    for _ in range(5000):
        pattern = "".join(rng.choices("()[]{}\\\\^$.*+?|-,:=!<&~019abcdDuwx", k=rng.randint(1, 8)))
        with suppress(ScriptError):
            compile_pattern(pattern, ignore_case=True, multiline=False)
            compiled += 1
    assert compiled > 1000


@pytest.mark.parametrize(
    ("start", "opening", "closing", "deepest"),
    [
        ("", "If a Then\n", "\nEnd If", 45),
        ("", "Select Case a\nCase 1\n", "\nEnd Select", 30),
        ("", "For i = 1 To 2\n", "\nNext", 90),
        ("x = ", "(1 + ", ")", 190),
        ("x = ", "f(", ")", 95),
        ("x = ", "a.f(", ")", 45),
    ],
)
def test_nesting_has_the_limits_that_the_manual_gives(cscript, start, opening, closing, deepest):
    def checked(depth):
        return cscript(f"{start}{opening * depth}a{closing * depth}", options=["--check"]).stderr

    assert checked(deepest) == ""
    assert checked(3000) == "\x01line 1, unsupported: code that is nested this deeply\n"


def matches(criteria):
    name = Column("Name", 200, 100)
    row = Row(1)
    row.values[name] = "a" * 100
    return parse_criteria(criteria, [name])(row)


LONG_TEXTS = {
    "set": lambda: compile_pattern(f"[{'a' * 100_000}]", ignore_case=False, multiline=False),
    "hexadecimal": lambda: to_double("&H" + "F" * 1_000_000),
    "clauses": lambda: matches("Name = 'b' OR " * 15_000 + "Name = 'c'"),
    "brackets": lambda: matches("[ " * 200_000),
    "wildcards": lambda: matches(f"Name LIKE '{'*a' * 6}*b'"),
    "methods": lambda: translate_script(
        "Class C\n" + "".join(f"Sub S{n} : End Sub\n" for n in range(8000)) + "End Class"
    ),
}


@pytest.mark.parametrize("read", LONG_TEXTS.values(), ids=LONG_TEXTS)
def test_a_long_text_is_read_in_good_time(read):
    start = time.process_time()
    with suppress(ScriptError):
        read()
    assert time.process_time() - start < 4
