"""Valid VBScript gives what it gives on Windows, or else is `unavailable`."""

from tests.kit import require_language

CASE = {"input": "1\n2", "expect": "1 2"}
FSO = 'CreateObject("Scripting.FileSystemObject")'


def test_ways_to_read_and_print(rejected):
    sources = [
        "WScript.Echo 1, 2",
        'Call WScript.Echo("1", 2)\nWScript.Echo\nWScript.Quit\nWScript.Echo 3',
        "Set s = WScript.StdIn\nDo Until s.AtEndOfStream\nWSH.StdOut.WriteLine s.ReadLine\nLoop",
        "WScript.StdOut.Write WScript.StdIn.ReadAll\nWScript.StdOut.WriteLine",
        f"Set fso = {FSO}\nfso.GetStandardStream(1).Write fso.GetStandardStream(0).ReadAll",
        'WScript.StdErr.WriteLine "careful" : Wscript.echo("1 2")',
        "On Error Resume Next\nx = 1 / 0\nWScript.Echo 1, 2",
    ]
    assert rejected("vbscript", sources, CASE, compare="tokens") == {}


def test_what_wine_gets_wrong_is_mended(rejected):
    sources = [
        'x = "7"\nIf x < 10 Then WScript.Echo 1\ny = 7\nIf y = "7" Then WScript.Echo 2',
        'Select Case "7"\nCase 7 : WScript.Echo 1, 2\nEnd Select',
        'WScript.Echo Split("0 1")(1), 2',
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


def test_errors_are_not_silence_and_gaps_are_not_errors(judge):
    wanted = {
        "a = Array(1)\nWScript.Echo a(5)": "runtime-error",
        "Option Explicit\nx = 1": "runtime-error",
        'WScript.Echo 1, 2\nErr.Raise 5, "", "late"': "runtime-error",
        "WScript.Echo 1, 2\nWScript.Quit 3": "runtime-error",
        "Do\nLoop": "time-limit",
        'Set x = CreateObject("Word.Application")': "unavailable",
        "Class C\nPublic a, b\nEnd Class": "unavailable",
        'WScript.Echo DatePart("d", Now)': "unavailable",
    }
    told = judge("vbscript", list(wanted), CASE, compare="tokens", limits={"time": 0.5})
    assert {source: verdict for source, (verdict, _) in told.items()} == wanted


def test_it_reaches_neither_the_answers_nor_another_entry(contest):
    require_language("vbscript")
    contest.event("task", [{"name": "only", "expect": "0 0"}])
    answers = "Z:" + str(contest.root / "expected/task.yaml").replace("/", "\\")
    source = (
        f'Set fso = {FSO}\nWScript.Echo fso.FileExists("{answers}"), fso.FileExists("C:\\note")\n'
        'fso.CreateTextFile("C:\\note").Close'
    )
    for name in ("first", "second"):
        contest.entry(name, "task.vbs", f"{source}\n' {name}")
    assert set(contest.verdicts("--jobs", "1").values()) == {"accepted"}
