"""Valid VBScript gives what it gives on Windows, or else says what it lacks."""

import pytest

from tests.kit import require_sandbox

CASE = {"input": "1\n2", "expect": "1 2"}
FSO = 'CreateObject("Scripting.FileSystemObject")'
DICTIONARY = 'CreateObject("Scripting.Dictionary")'


def test_ways_to_read_and_print(rejected):
    sources = [
        "WScript.Echo 1, 2",
        'Call WScript.Echo("1", 2)\nWScript.Echo\nWScript.Quit\nWScript.Echo 3',
        "Set s = WScript.StdIn\nDo Until s.AtEndOfStream\nWSH.StdOut.WriteLine s.ReadLine\nLoop",
        "WScript.StdOut.Write WScript.StdIn.ReadAll\nWScript.StdOut.WriteLine",
        f"Set fso = {FSO}\nfso.GetStandardStream(1).Write fso.GetStandardStream(0).ReadAll",
        'WScript.StdErr.WriteLine "careful" : Wscript.echo("1 2")',
        "On Error Resume Next\nx = 1 / 0\nWScript.Echo 1, 2",
        'MsgBox 1, vbOKOnly, "Title"\nanswer = MsgBox(2)\nWScript.Quit',
        "With WScript\n.Echo 1, 2\nEnd With",
        'WScript.Echo 1, 2 : MsgBox "Done"',
        'Set shell = WScript.CreateObject("WScript.Shell", "")\nshell.Popup "1 2"',
        'WScript.StdOut.WriteLine("1 ") & 2',
        "For Each a In WScript.Arguments\nNext\nWSH.Echo 1, 2 + WScript.Arguments.Named.Count",
    ]
    assert rejected("vbscript", sources, CASE, compare="tokens") == {}


def test_the_idioms_of_2008(rejected):
    sources = [
        'x = "7"\nIf x < 10 Then WScript.Echo 1\ny = 7\nIf y = "7" Then WScript.Echo 2',
        'Select Case "7"\nCase 7 : WScript.Echo 1, 2\nEnd Select',
        'WScript.Echo Split("0 1")(1), Split ("0 2") (1)',
        't = Split("1 2")\nFor i = t(0) To t(1)\nWScript.Echo i\nNext',
        "Dim a(1)\na(0) = Array(1, 0)\na(0)(1) = 2\nWScript.Echo a(0)(0), a(0)(a(0)(0))",
        f"Set d = {DICTIONARY}\nd.Add (0 + 1) * 1, Array(2)\nWScript.Echo d.Keys()(0), d(1)(0)",
        f"Set d = {DICTIONARY}\nd.Add 0, {DICTIONARY}\nd(0)(5) = 2\nWScript.Echo 1, d(0)(5)",
        "If False Then\nElseIf False Then: x = 0\nElse: WScript.Echo 1, 2\nEnd If",
        'Dim s\nWScript.Echo Abs("-1") & Mid(s, 2), 2',
        'WScript.Echo Join(Filter(Array("1", "x", "2"), "x", False))',
        'WScript.Echo UBound(Split("")) + 2, Round(2.5)',
        'WScript.Echo ChrW(49), AscW("2") - 48',
        "Dim a()\nReDim Preserve a(1)\nReDim b(1), c(2)\nWScript.Echo UBound(a), UBound(c)",
        "If False Then\nElseIf True Then WScript.Echo 1, 2\nEnd If",
        "Function Join(a)\nJoin = 2\nEnd Function\nWScript.Echo 1, Join(0)",
        'Set d = CreateObject("Scripting.Dictionary")\nd.Add 1, 2\nWScript.Echo d.Count, d(1)',
        'WScript.Echo Len("Join(") - 4, StrReverse("2") \' WScript.Echo Round(',
    ]
    assert rejected("vbscript", sources, CASE, compare="tokens") == {}


@pytest.mark.slow
def test_errors_are_not_silence_and_gaps_are_not_errors(judge):
    wanted = {
        "a = Array(1)\nWScript.Echo a(5)": (
            "runtime-error",
            "line 2: Subscript out of range: '[number: 5]'",
        ),
        "WScript.Echo 1, 2\nIf x Then": ("compile-error", "line 2: Expected 'End'"),
        'WScript.Echo 1, 2\nErr.Raise 5, "", "late"': ("runtime-error", "line 2: late"),
        "WScript.Echo 1, 2\nWScript.Quit 3": ("runtime-error", "it exited with status 3"),
        "Do\nLoop": ("time-limit", "it used over 0.5 s of CPU"),
        'On Error Resume Next\nSet x = CreateObject("Word.Application")\nDo : Loop': (
            "excusable",
            "line 2: the COM object Word.Application cannot run here",
        ),
        'Set x = CreateObject("Scripting.Dictionnary")': (
            "runtime-error",
            "line 1: ActiveX component can't create object: 'Scripting.Dictionnary'",
        ),
    }
    assert judge("vbscript", list(wanted), CASE, compare="tokens", limits={"time": 0.5}) == wanted


@pytest.mark.parametrize("options", [(), ("--cold",)])
def test_it_reaches_neither_the_answers_nor_another_entry(contest, sandbox, options):
    contest.event("task", [{"name": "only", "expect": "0 0"}])
    answers = str(contest.root / "expected/task.yaml").replace("/", "\\")
    source = (
        f'Set fso = {FSO}\nWScript.Echo fso.FileExists("Z:{answers}"), fso.FileExists("C:\\note")\n'
        'fso.CreateTextFile("C:\\note").Close'
    )
    for name in ("first", "second"):
        contest.entry(name, "task.vbs", f"{source}\n' {name}")
    verdicts = contest.verdicts("--jobs", "1", "--sandbox", sandbox, *options)
    assert set(verdicts.values()) == {"accepted"}


def test_it_needs_no_program_on_the_machine(contest, tmp_path):
    require_sandbox("landlock")
    contest.event("task", [{"name": "only", "expect": "2"}])
    contest.entry("bare", "task.vbs", 'WScript.Echo Len("Ωé")'.encode())
    verdicts = contest.verdicts("--sandbox", "landlock", env={"PATH": str(tmp_path / "nothing")})
    assert verdicts == {"bare": "accepted"}
