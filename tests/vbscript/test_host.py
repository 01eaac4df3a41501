"""WScript, the console, and the collections that scripts create."""

import pytest


def test_echo_and_the_streams(cscript):
    run = cscript(
        """
        WScript.Echo True, Null, Empty, 1.5
        With WScript.StdIn
            WScript.StdOut.WriteLine .Read(1) & "|" & .ReadLine & "|" & .Line & "|" & .ReadAll
            WScript.StdOut.Write .AtEndOfStream
            WScript.StdErr.Write Chr(1) & "é"
        End With
        WScript.Quit 256
        """,
        stdin="ab\r\nlast",
    )
    assert (run.stdout, run.stderr, run.returncode) == ("-1 null  1.5\na|b|2|last\nTrue", "é", 1)


def test_arguments(printed):
    source = """
        Set a = WScript.Arguments
        For Each name In a.Named : WScript.Echo name, a.Named(UCase(name)) : Next
        WScript.Echo a.Count, a(0), a.Unnamed.Item(0), a.Named.Exists("none")
    """
    assert printed(source, "/to:a:b", "--check", "/v") == ["to a:b", "v ", "3 /to:a:b --check 0"]


def test_dialog_boxes(printed):
    source = 'MsgBox InputBox("First?") & InputBox("Second?", "Title", "default")'
    assert printed(source, stdin="typed ") == ["typed default"]
    assert printed(f"{source} : WScript.Echo 1") == ["1"]
    assert printed(source, stdin="a\nb\n", options=["--console"]) == ["First?", "Second?", "ab"]


def test_the_shells_environment(check):
    check(r"""
        Set shell = CreateObject("WScript.Shell") : Set own = shell.Environment("Process")
        own("Mine") = "x"
        shell.ExpandEnvironmentStrings("%temp%\%MINE%\%none%") => String C:\Temp\x\%none%
        shell.Environment.Item("OS") & shell.Environment("User")("Mine") => String Windows_NT
        shell.CurrentDirectory = "c:\temp"
        CreateObject("Scripting.FileSystemObject").GetAbsolutePathName("a") => String C:\Temp\a
    """)


def test_dictionary(check):
    check("""
        Set d = CreateObject("Scripting.Dictionary")
        d.Add "b", Array(1) : d(1) = "one" : d("1") = "text" : d("b")(0) = 2
        d(1.0) & d("b")(0) & d.Count => String one13
        d.Exists("B") => Boolean False
        d("new") & d.Count => String 4
        d.Key("b") = "c" : d.Remove 1
        d.Keys => [c|1|new]
        d.Add("c", 0) => error 457
        d.Remove("b") => error 32811
        For Each key In d : d("last") = key : Next
        d("last") => String last
        d.RemoveAll : d.CompareMode = vbTextCompare : d("Key") = 1 : d("KEY") = d("key") + 1
        d.Keys()(0) & d.Items()(0) => String Key2
    """)


def test_array_list(check):
    check("""
        Set l = CreateObject("System.Collections.ArrayList")
        For Each word In Split("b B co-op a _ 10 9 cop") : l.Add word : Next : l.Sort
        l.ToArray => [_|10|9|a|b|B|co-op|cop]
        l.RemoveRange 0, 4 : l.Remove "B" : l.Insert 0, 5 : l(1) = "x" : l.Reverse
        l.ToArray => [cop|co-op|x|5]
        l.Contains(5) & l.Contains(CLng(5)) & l.IndexOf_3("x") => String TrueFalse2
        l.Sort => error -2146233079
        Execute("For Each x In l : l.Remove x : Next") => error -2146233079
        l(4) => error -2146233086
    """)


def test_recordset(check):
    check("""
        Set r = CreateObject("ADOR.Recordset")
        r.Fields.Append "Name", 200, 5 : r.Fields.Append "Score", 5 : r.Open
        r.BOF And r.EOF => Boolean True
        r.AddNew : r("Name") = "b" : r.Fields.Item("Score") = "9" : r.Update
        r.AddNew Array("Name", "Score"), Array("C", 10) : r.AddNew : r(0).Value = "a" : r(1) = 9
        r.Sort = "Score DESC, Name"
        r.GetString(2, , "=", " ") => String C=10 a=9 b=9
        r("Name") & "" => error 3021
        r.AddNew Array(0, 1), Array("ab", 9) : r.MoveNext
        r("Name") & r.AbsolutePosition => String b4
        r.Filter = "Score < 10 AND (Name LIKE 'A*' OR Name = 'c')"
        r.RecordCount => Long 2
        Do Until r.EOF : r.Delete : r.MoveNext : Loop : r.Filter = 0 : r.Find "Name = 'B'"
        r.RecordCount & r.AbsolutePosition & r.Fields("Score").Value => String 229
        r.Update("Name", "too long") => error -2147217887
        r("Other") => error 3265
        r.Find("Name = 'unclosed") => error 3001
        r.Find("Name LIKE '[b]'")
        r.EOF => Boolean True
    """)


GAPS = {
    'CreateObject("Excel.Application")': "the COM object Excel.Application",
    'WScript.CreateObject("WScript.Network")': "the COM object WScript.Network",
    'GetObject("winmgmts:")': "the COM object winmgmts:",
    'CreateObject("WScript.Shell").Run("cmd")': "WshShell.Run",
    'CreateObject("ADODB.Recordset").Open("a")': "a Recordset with a database or a file behind it",
    'CreateObject("Scripting.FileSystemObject").FileExists("C:\\Windows\\win.ini")': (
        "code that reads C:\\Windows"
    ),
    'SetLocale("de-de")': "SetLocale(de-de)",
}


@pytest.mark.parametrize("code", GAPS)
def test_what_only_windows_has_is_named(cscript, code):
    """Even where the script passes over the error."""
    run = cscript(f"On Error Resume Next\nSet x = {code}\nSet y = {code}")
    assert run.stderr == f"\x01line 2, unsupported: {GAPS[code]}\n"
