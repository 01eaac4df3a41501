import pytest


def test_resume_next_goes_on_in_the_procedure_that_asked(printed):
    assert printed("""
        Sub Inner : x = 1 / 0 : WScript.Echo "not reached" : End Sub
        On Error Resume Next
        Inner
        WScript.Echo Err.Number, Err.Description, Err.Source
        If Missing() Then WScript.Echo "entered", Err
        For i = 1 To "many" : WScript.Echo "once" : Next
        WScript.Echo Err.Number
        Err.Clear : Err.Raise vbObjectError + 1, "Mine", "Own text"
        WScript.Echo Hex(Err.Number), Err.Source, Err.Description
        Sub Endless : Endless : End Sub
        Endless
        WScript.Echo Err.Number
        On Error GoTo 0
        WScript.Echo Err.Number
    """) == [
        "11 Division by zero Microsoft VBScript runtime error",
        *("entered 13", "once", "92", "80040001 Mine Own text", "28", "0"),
    ]


@pytest.mark.parametrize(
    "recursion",
    [
        "Class C\nPublic Default Function F\nF = Me + 1\nEnd Function\nEnd Class\nx = New C",
        'Sub S : Execute "S" : End Sub : S',
    ],
)
def test_endless_recursion_is_an_error_and_no_crash(cscript, recursion):
    run = cscript(recursion)
    assert (run.returncode, run.stderr.strip()[-18:]) == (1, "Out of stack space")


FAULTS = {
    "a = Array(1)\n\nx = 1 + _\n a(5)": (
        "line 3, runtime error: Subscript out of range: '[number: 5]'"
    ),
    "Option Explicit\nSub S\nT = 1\nEnd Sub\nS": (
        "line 3, runtime error: Variable is undefined: 'T'"
    ),
    "If 0 Then\nElseIf Undefined(1) Then\nEnd If": (
        "line 2, runtime error: Type mismatch: 'Undefined'; no procedure or array has that name"
    ),
    'Do\nLoop Until "a"': """line 2, runtime error: Type mismatch: '[string: "a"]'""",
    "Const A = 1\nA = 2": "line 2, runtime error: Illegal assignment: 'A'",
    'Dim a(1)\na = Split("1 2")': "line 2, runtime error: Type mismatch: 'a'",
    "thing.Go": "line 1, runtime error: Object required: 'thing'",
    '\nExecute "If"': "line 2, runtime error: Syntax error",
    'WScript.Echo 1\nx = "open': "line 2, compilation error: Unterminated string constant",
    "Dim a\nDim A": "line 2, compilation error: Name redefined: 'A'",
    "Show(1, 2)": "line 1, compilation error: Cannot use parentheses when calling a Sub",
    "For i = 1 To 2\nNext i": "line 2, compilation error: Expected end of statement",
    "Dim a As Integer": "line 1, compilation error: Expected end of statement",
    "If 1 Then\n": "line 2, compilation error: Expected 'End'",
    "x = “a”": "line 1, compilation error: Invalid character: 'U+201C'",
    "On GoTo 0": "line 1, compilation error: Syntax error",
    "Exit For": "line 1, compilation error: Invalid 'exit' statement",
    "n = 2\nDim a(n)": "line 2, compilation error: Expected integer constant",
}


@pytest.mark.parametrize("source", FAULTS)
def test_an_error_gives_its_line_and_its_subject(cscript, source):
    run = cscript(source)
    assert run.stderr == f"\x01{FAULTS[source]}\n"
    assert (run.returncode, run.stdout) == (1, "")


def test_a_check_runs_nothing(printed):
    assert printed("WScript.Echo 1 / 0", options=["--check"]) == []


def test_a_script_cannot_reach_python(check):
    check(r"""
        Set d = CreateObject("Scripting.Dictionary")
        Set fso = CreateObject("Scripting.FileSystemObject")
        d.[__class__] => error 438
        d.[_pairs] => error 438
        d.invoke => error 438
        [__import__]("os") => error 13
        [frame] & [find] & [me] & [x'); fail(1, '] => String
        Eval("'); fail(1, '") => Empty
        fso.FileExists("..\..\..\..\..\etc\passwd") => Boolean False
        fso.FileExists("/proc/self/mem") => Boolean False
    """)
