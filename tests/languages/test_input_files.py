"""`input: {file: ...}` with a Windows path."""

import pytest

from tests.kit import matrix

INPUT = {"file": r"C:\Scripts\Alice.txt"}
CASE = {"input": "Down the hole", "expect": "Down the hole"}
PATHS = [r"C:\Scripts\Alice.txt", r"c:\scripts\alice.TXT", "C:/SCRIPTS/alice.txt", "Alice.txt"]
FSO = 'CreateObject("Scripting.FileSystemObject")'
READS = {
    "perl": ["open F, '{}' or die; print <F>"],
    "python": ["print(open(r'{}').read())"],
    "powershell": [
        "Get-Content {}",
        "[IO.File]::ReadAllText('{}')",
        "(New-Object IO.StreamReader '{}').ReadToEnd()",
    ],
    "vbscript": [f'WScript.Echo {FSO}.OpenTextFile("{{}}", 1).ReadAll'],
}
WRITES = {
    "perl": ["open F, '>{}'; print F 'x'", "unlink '{}'"],
    "python": [
        "text = open(r'{0}').read(); open(r'{0}', 'w').write(text)",
        "import os; open('new', 'w').write('Down the hole'); os.replace('new', r'{}')",
    ],
    "powershell": [
        "Set-Content {} x",
        "[IO.File]::WriteAllText('{}', 'x')",
        "$w = New-Object IO.StreamWriter '{}'; $w.Write('x'); $w.Close()",
    ],
    "vbscript": [f'{FSO}.OpenTextFile("{{}}", 2).Write "x"', f'{FSO}.DeleteFile "{{}}"'],
}


@pytest.mark.parametrize("language", matrix(READS, quick=["python", "perl", "vbscript"]))
def test_every_spelling_opens_it(rejected, language):
    sources = [read.format(path) for read in READS[language] for path in PATHS]
    assert rejected(language, sources, CASE, input=INPUT) == {}


@pytest.mark.parametrize("language", matrix(WRITES, quick=["python", "perl", "vbscript"]))
def test_changing_it_breaks_the_rule(judge, language):
    sources = [write.format(path) for write in WRITES[language] for path in PATHS[1::2]]
    verdicts = {s: told[0] for s, told in judge(language, sources, CASE, input=INPUT).items()}
    assert verdicts == dict.fromkeys(sources, "rule-broken")


@pytest.mark.slow
def test_a_path_in_pieces_and_a_file_beside_it(rejected):
    sources = [
        r"$folder = 'C:\Scripts'; Get-Content (Join-Path $folder alice.txt)",
        r"Set-Location C:\Scripts; cat .\Alice.txt",
        r"gc C:\Scripts\Alice.txt > C:\Scripts\copy.txt; gc C:\Scripts\copy.txt",
    ]
    assert rejected("powershell", sources, CASE, input=INPUT) == {}


def test_a_path_without_its_drive(rejected):
    assert (
        rejected("perl", [READS["perl"][0].format(r"\Scripts\Alice.txt")], CASE, input=INPUT) == {}
    )


def test_the_input_is_not_on_stdin_as_well(judge):
    source = "import sys; print(sys.stdin.read())"
    assert judge("python", [source], CASE, input=INPUT)[source][0] == "wrong-answer"
