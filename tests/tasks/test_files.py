"""The files that a case gives, and those that it expects."""

import shutil
from pathlib import Path

import pytest

from tests.kit import require
from tests.tasks.conftest import powershell_apart

FSO = 'Set fso = CreateObject("Scripting.FileSystemObject")\n'
NEW = r"C:\Temp\Newfile.txt"
FIRST_LINES = {
    "python": [
        r"""
import os
with open(r'C:\Temp\Newfile.txt', 'w') as out:
    for name in sorted(os.listdir(r'C:\Scripts')):
        if name.endswith('.txt'):
            out.write(open('C:\\Scripts\\' + name).readline())
""",
        r"""
import glob
lines = [open(name).readline() for name in sorted(glob.glob(r'c:\scripts\*.txt'))]
open(r'c:\temp\newfile.txt', 'w').writelines(lines)
""",
        """
from pathlib import Path
lines = [path.open().readline() for path in sorted(Path('C:/Scripts').glob('*.txt'))]
Path('C:/temp/Newfile.txt').write_text(''.join(lines))
""",
        r"""
import glob, os
os.chdir(r'C:\Scripts')
lines = [open(name).readline() for name in sorted(glob.glob('*.txt'))]
open(r'C:\Temp\Newfile.txt', 'w').writelines(lines)
""",
    ],
    "perl": [
        r"""
opendir D, 'C:\Scripts' or die;
open OUT, '>C:\Temp\Newfile.txt' or die;
for (sort grep /\.txt$/, readdir D) {
    open F, "C:\\Scripts\\$_" or die; print OUT scalar <F>; close F;
}
""",
        r"""
open OUT, '>', "C:\\Temp\\Newfile.txt" or die;
for (sort glob 'C:\Scripts\*.txt') { open F, $_ or die; print OUT scalar <F>; close F }
""",
    ],
    "bash": "head -qn1 C:/Scripts/*.txt >'C:\\Temp\\Newfile.txt'",
    "javascript": r"""
const fs = require('fs'), path = require('path');
const names = fs.readdirSync('C:\\Scripts').filter(name => name.endsWith('.txt'));
const first = name => fs.readFileSync(path.join('C:\\Scripts', name), 'utf8').split('\n')[0];
fs.writeFileSync('C:\\Temp\\Newfile.txt', names.map(first).join('\n'));
""",
    "c": r"""
#include <dirent.h>
#include <stdio.h>
#include <string.h>
int main(void) {
    struct dirent **names;
    FILE *out = fopen("C:\\Temp\\Newfile.txt", "w");
    for (int n = scandir("C:\\Scripts", &names, 0, alphasort), i = 0; i < n; i++) {
        char text[300];
        if (!strstr(names[i]->d_name, ".txt")) continue;
        sprintf(text, "C:\\Scripts\\%s", names[i]->d_name);
        fputs(fgets(text, 300, fopen(text, "r")), out);
    }
}
""",
    "powershell": [
        r"dir C:\Scripts\*.txt | % { gc $_ -TotalCount 1 } > C:\Temp\Newfile.txt",
        r"""
cd c:\scripts
$lines = Get-ChildItem -Filter *.txt | % { [IO.File]::ReadAllLines($_.FullName)[0] }
[IO.File]::WriteAllLines('C:\Temp\Newfile.txt', $lines)
""",
    ],
    "vbscript": FSO
    + r"""
Set out = fso.CreateTextFile("c:\temp\newfile.txt")
For Each name In Array("a.txt", "B.TXT")
    For Each file In fso.GetFolder("C:\Scripts").Files
        If LCase(file.Name) = LCase(name) Then out.WriteLine fso.OpenTextFile(file.Path).ReadLine
    Next
Next
out.Close
""",
}
COUNT_THE_FOLDER = {
    "perl": [
        r"opendir D, 'C:\Scripts' or die; print scalar grep !/^\./, readdir D;",
        r"chdir 'C:\Scripts'; print scalar(@all = <*>);",
    ],
    "bash": "cd C:/Scripts; set -- *; echo $#",
    "python": r"import os; print(len(os.listdir('c:/scripts')))",
    "powershell": [r"@(gci C:\Scripts -Force).Count", r"cd C:\Scripts; @(gci).Count"],
    "vbscript": FSO + r'WScript.Echo fso.GetFolder("C:\Scripts").Files.Count',
}
USE_TEMP = {
    "python": r"import os; n = os.environ['TEMP'] + '\\a'; open(n, 'w').write('x');"
    "print(open(n).read())",
    "perl": r"open F, '>C:\Temp\a' or die; print F 'x'; close F; -d 'C:\Temp' and print 'x';",
    "powershell": [
        r"'x' | Out-File C:\Temp\out.txt; gc C:\Temp\out.txt",
        r"'x' > $env:TEMP\a.txt; gc $env:TEMP\a.txt",
    ],
    "vbscript": [
        FSO + f'n = {folder} & "\\a.txt"\nSet f = fso.CreateTextFile(n)\nf.Write "x"\nf.Close\n'
        "WScript.Echo fso.OpenTextFile(n).ReadAll"
        for folder in (r'"C:\Temp"', "fso.GetSpecialFolder(2)")
    ],
}
OWN_LENGTH = {
    "python": "# coding: utf-8\nprint(len(open(__file__).read()))  # é",
    "perl": "open F, $0; local $/; print length <F>;",
    "bash": ['wc -m <"$0"', 'wc -m <"task.sh"'],
    "javascript": "console.log(require('fs').readFileSync(__filename, 'utf8').length)",
    "powershell": '$null = "a".Split(" `t"); (gc -Raw $MyInvocation.MyCommand.Path).Length',
    "vbscript": FSO + "WScript.Echo Len(fso.OpenTextFile(WScript.ScriptFullName).ReadAll)\n",
}


@powershell_apart
def test_a_folder_is_walked_and_the_written_file_is_judged(contest, failures):
    texts = {"a.txt": "one\n1\n", "b.txt": "two\n2\n", "c.log": "no\n", "old/d.txt": "no\n"}
    for name, text in texts.items():
        contest.write(f"expected/tree/{name}", text)
    case = {"files": {r"C:\Scripts": "tree"}, "expect-files": {NEW: {"text": "one\ntwo"}}}
    contest.event("task", [{"name": "a", **case}, {"name": "again", **case}])
    assert failures(FIRST_LINES) == {}


@powershell_apart
def test_a_listing_shows_the_input_file_once(contest, failures):
    case = {"name": "a", "input": "text", "expect": "1"}
    contest.event("task", [case], input={"file": r"C:\Scripts\Alice.txt"})
    assert failures(COUNT_THE_FOLDER) == {}


@powershell_apart
def test_the_temporary_folders_exist_in_any_event(contest, failures):
    contest.event("task", [{"name": "a", "expect": "x"}])
    assert failures(USE_TEMP) == {}


@powershell_apart
def test_temp_is_the_windows_folder_where_a_case_has_that(contest, failures):
    contest.event("task", [{"name": "a", "expect-files": {NEW: {"text": "x"}}}])
    sources = {
        "python": r"import os; open(os.environ['TEMP'] + '\\Newfile.txt', 'w').write('x')",
        "powershell": r"'x' > $env:TEMP\Newfile.txt",
    }
    assert failures(sources) == {}


def test_a_whole_path_still_opens_after_a_change_of_folder(contest, failures):
    case = {"name": "a", "input": "text", "expect": "text"}
    contest.event("task", [case], input={"file": r"C:\Scripts\Alice.txt"})
    source = r"$d = 'C:\Scripts'; chdir $d or die; open F, $d . '\alice.txt' or die; print <F>;"
    assert failures({"perl": source}) == {}


@powershell_apart
def test_a_file_is_the_same_by_any_spelling_and_shows_in_its_folder(contest, failures):
    files = {r"C:\Logs\Old\A.txt": {"text": "a"}, r"C:\Logs\B.txt": {"text": "b"}}
    contest.event("task", [{"name": "a", "args": [r"C:\Logs"], "files": files, "expect": "2"}])
    sources = {
        "python": [
            r"""
import os
os.makedirs(os.path.dirname(r'C:\Temp\a.txt'), exist_ok=True)
open(r'C:\Temp\a.txt', 'w').write('1')
print(int(open('c:/TEMP/' + 'a.txt'.title()).read()) + len(os.listdir(r'c:\temp')))
""",
            "import os, sys\nos.chdir(sys.argv[1])\nprint(len(os.listdir(sys.argv[1])))  # b.txt",
        ],
        "bash": 'find "$1" -type f | wc -l',
        "perl": [
            "use File::Find; find(sub { $n += -f }, @ARGV); print $n;",
            r"use File::Basename; print 2 if basename((glob 'C:\Logs\*.txt')[0]) eq 'B.txt';",
        ],
        "javascript": r"console.log(2 * require('fs').statSync('c:\\logs\\old\\a.TXT').size)",
        "powershell": r"2 * (Get-Item c:\logs\b.txt).Length",
    }
    assert failures(sources) == {}


def test_with_no_compiler_links_stand_in_for_the_library(contest, tmp_path):
    require("perl")
    (tmp_path / "bin").mkdir()
    for program in filter(None, map(shutil.which, ("perl", "bwrap"))):
        (tmp_path / "bin" / Path(program).name).symlink_to(program)
    files = {r"C:\Scripts\a.txt": {"text": "one\n1\n"}, r"C:\Scripts\b.txt": {"text": "two\n2\n"}}
    contest.event(
        "task", [{"name": "a", "files": files, "expect-files": {NEW: {"text": "one\ntwo"}}}]
    )
    for language, extension in (("python", "py"), ("perl", "pl")):
        for number, source in enumerate(FIRST_LINES[language]):
            contest.entry(f"{language}-{number}", f"task.{extension}", source)
    contest.entry(
        "no-library", "task.py", "import os; assert 'GRADE_WORK' not in os.environ; 1 / 0"
    )
    results = contest.results(env={"PATH": str(tmp_path / "bin")})
    assert "ZeroDivisionError" in results.pop("no-library")["cases"][0]["message"]
    assert {each["verdict"] for each in results.values()} == {"accepted"}


@powershell_apart
def test_a_script_reads_itself_as_the_judge_sees_it(contest, failures):
    judge = """
        from grader import hookimpl

        @hookimpl
        def grader_judge(output, source):
            return int(output) == len(source)
    """
    contest.event("task", [{"name": "a"}], plugin=judge)
    assert failures(OWN_LENGTH) == {}


def test_a_comment_with_its_own_name_hides_no_module(contest):
    contest.event("calendar", [{"name": "a", "expect": "True"}])
    contest.entry(
        "one", "calendar.py", "# calendar.py\nimport calendar\nprint(calendar.isleap(2008))"
    )
    assert contest.verdicts() == {"one": "accepted"}


def test_shared_and_own_files_and_stdin_all_arrive(contest, failures):
    contest.write("expected/words.txt", "alpha\nbeta\n")
    contest.write("expected/data.bin", bytes(range(256)))
    own = {"in/data.bin": "data.bin", "empty/": None}
    cases = [{"name": "a", "input": "1", "files": own, "expect": "beta 256"}]
    contest.event("task")
    contest.write(
        "expected/task.yaml", {"files": {r"C:\Scripts\WordList.txt": "words.txt"}, "cases": cases}
    )
    python = (
        "import os; assert os.listdir('empty') == []\n"
        "print(open(r'{}').read().split()[int(input())], len(open(r'{}', 'rb').read()))"
    )
    sources = {
        "python": [
            python.format(r"C:\Scripts\WordList.txt", "in/data.bin"),
            python.format("wordlist.txt", r"in\data.bin"),
        ],
        "vbscript": FSO
        + r'words = Split(fso.OpenTextFile("c:\scripts\wordlist.txt").ReadAll, vbCrLf)'
        '\nWScript.Echo words(WScript.StdIn.ReadLine), fso.GetFile("in\\data.bin").Size',
    }
    assert failures(sources) == {}


def test_what_is_wrong_with_a_written_file(contest, failures, tmp_path):
    secret = contest.write("expected/answer.txt", "right\n")
    case = {"files": {"in.txt": {"text": "right"}}, "expect-files": {"out/a.txt": "answer.txt"}}
    contest.event("task", [{"name": "a", **case}])
    start = "import os; os.mkdir('out'); "
    missing = "wrong-answer", "it did not write the file out/a.txt"
    told = {
        "print('right')": missing,
        start + f"os.symlink('{secret}', 'out/a.txt')": missing,
        start + "os.symlink('../in.txt', 'out/a.txt')": missing,
        start + "os.mkfifo('out/a.txt')": missing,
        start + "os.mkdir('out/a.txt')": missing,
        f"import os; os.symlink('{secret.parent}', 'out')": missing,
        "open('a.txt', 'w').write('right')": ("wrong-answer", f"{missing[1]}, but a.txt"),
        start + "open('out/a.txt', 'w').write('wrong')": (
            "wrong-answer",
            "out/a.txt: expected 'right', got 'wrong'",
        ),
        start + "open('out/a.txt', 'w').write('Right')": (
            "wrong-answer",
            "out/a.txt: right but for letter case: expected 'right', got 'Right'",
        ),
        start + "os.rename('in.txt', 'out/a.txt')": ("rule-broken", "it changed or removed in.txt"),
    }
    right = start + "print('done'); open('out/A.TXT', 'w', encoding='utf-16').write('right \\r\\n')"
    assert failures({"python": [*told, right]}) == told


def test_a_given_file_may_change_where_it_is_also_expected(contest, failures):
    name = r"C:\Scripts\List.txt"
    cases = [
        {"name": str(n), "files": {name: {"text": given}}, "expect-files": {name: {"text": "a\nb"}}}
        for n, given in enumerate(["b\na\n", "a\nb\n"])
    ]
    contest.event("task", cases)
    start = f"import os\nn = r'{name}'\nold = open(n).readlines()\nnew = sorted(old)\n"
    removes = "import os; os.remove('C:/Scripts/List.txt')"
    sources = {
        "python": [
            start + "if new != old: open(n, 'w').writelines(new)",
            start + "with open('tmp', 'w') as f: f.writelines(new)\nos.replace('tmp', n)",
            removes,
        ],
        "powershell": r"(gc C:\Scripts\List.txt) | sort | sc C:\Scripts\List.txt",
    }
    assert failures(sources) == {removes: ("wrong-answer", f"it did not write the file {name}")}


def test_binary_files_are_compared_byte_for_byte(contest, failures):
    contest.write("expected/a.bin", b"\0\1\r\n")
    contest.event("task", [{"name": "a", "expect-files": {"a.bin": "a.bin"}}])
    write = "open('a.bin', 'wb').write({!r})".format
    assert failures({"python": [write(b"\0\1\r\n"), write(b"\0\1\n"), write(b"\0\1")]}) == {
        write(b"\0\1\n"): ("wrong-answer", "a.bin: byte 3: expected 0x0d, got 0x0a"),
        write(b"\0\1"): ("wrong-answer", "a.bin: expected 4 bytes, got 2"),
    }


def test_exact_input_arrives_byte_for_byte(contest, failures):
    data = b"\n \r\n\xff\0 x "
    contest.write("expected/a.in", data)
    case = {"name": "a", "input-file": "a.in", "expect": f"{data.hex()} {data.hex()}"}
    contest.event("task", [case], input={"exact": True, "stdin": True, "file": "a.txt"})
    source = "print(open(0, 'rb').read().hex(), open('a.txt', 'rb').read().hex())"
    assert failures({"python": source}) == {}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ("../up.txt: {text: a}", "leaves the working directory"),
        (r"'C:\Scripts\..\..\up.txt': {text: a}", "leaves the working directory"),
        ("/etc/passwd: {text: a}", "leaves the working directory"),
        (r"'\\server\share\a': {text: a}", "leaves the working directory"),
        (r'"C:\temp": {text: a}', "put a Windows path in single quotes"),
        (".drives/a: {text: a}", "kept for the grader"),
        ("'C:a.txt': {text: a}", "misplaced drive"),
        ("a.txt: hello there", "there is no file hello there beside the fixtures; for text"),
        ("a.txt: ../contest.yaml", "must name a file beside the fixtures"),
        ("a.txt: {txt: a}", "unknown key 'txt'"),
        ("{a.txt: {text: a}, A.TXT: {text: b}}", "are one name"),
        ("{a: {text: a}, a/b: {text: b}}", "both a file and a folder"),
    ],
)
@pytest.mark.parametrize("key", ["files", "expect-files"])
def test_a_bad_name_is_an_error_with_its_line(contest, key, files, cause):
    contest.event("task")
    contest.write("expected/task.yaml", f"cases:\n- name: a\n  expect: a\n  {key}:\n    {files}\n")
    said = contest.error()
    assert f"{Path('expected/task.yaml')}, line 5: " in said
    assert cause in said
