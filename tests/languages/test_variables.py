"""`input: {variable: ...}`. Each source prints the array's items, with | between them."""

import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.loading import Plugins
from grader.plugins.languages.binding import Template

ITEMS = ["7", "X", "/", "it's", 'a"b', "$x@y`", "\\", "010"]
CASE = {"input": ",".join(ITEMS), "expect": "|".join(ITEMS)}
SHOW = {
    "perl": "print join '|', @arrFrames;",
    "powershell": "$arrFrames -join '|'",
    "vbscript": 'WScript.Echo Join(arrFrames, "|")',
    "python": "print(*arrFrames, sep='|')",
    "javascript": "console.log(arrFrames.join('|'))",
}
ASSIGNMENTS = {
    "perl": [
        '@arrFrames = (2,5,7,"/",8,1,"X");',
        "use strict; my @arrFrames=( 2, # ) first\n 5,\n'/', );",
        "my @arrFrames = qw(2 5 7 /);",
        "our @arrFrames = qw/2 X/;",
        "# @arrFrames = (1, 1);\n$s = '@arrFrames = (3, 3)';\n@arrFrames = (2, 5);",
        "$_ = q{'}; s/'//; $n = $#ARGV / 2;\n@arrFrames = (2, 5);",
        "$s = <<END;\n@arrFrames = (1, 1); it's\nEND\n@arrFrames = (2, 5);",
        "format OTHER =\nit's\n.\n@arrFrames = (2, 5);",
        "\n=pod\n\n@arrFrames = (1, 1); it's\n\n=cut\n\n@arrFrames = (2, 5);",
    ],
    "powershell": [
        '$arrFrames = 2,5,7,"/",8,1,"X"',
        "$ARRFRAMES=@(2,\n 5, # ) first\n '/')",
        "[object[]] $arrFrames = (2, 5)",
        "<# $arrFrames = 1,1 #>\n$s = '$arrFrames = 3,3'\n$script:arrFrames = 2, `\n 5",
        "$s = @'\n$arrFrames = 1,1 it's\n'@\n$arrFrames = @(\n2\n5\n)",
    ],
    "vbscript": [
        'arrFrames = Array(2,5,7,"/",8,1,"X")',
        'Option Explicit\nDim arrFrames : ARRFRAMES=array( 2, _\n 5, ")" )',
        "' arrFrames = Array(1, 1)\nRem '\ns = \"arrFrames = Array(3)\"\narrFrames = Array(2, 5)",
    ],
    "python": [
        "arrFrames = [2, 5, 7, '/']",
        "arrFrames: tuple = (\n  2,  # ) first\n  5,\n)",
        "'''\narrFrames = [1, 1]\n'''\n# arrFrames = [3, 3]\narrFrames = 2, 5",
    ],
    "javascript": [
        "const arrFrames = [2, 5, '/'];",
        "/* arrFrames = [1, 1] */ let s = `arrFrames = [3]`, r = /'/\nvar arrFrames=[\n2, // ]\n5]",
        "let arrFrames = new Array(2, 5);",
    ],
}
INTEGERS_ARE_BARE = {
    "powershell": "$arrFrames = 1, 1\n$arrFrames[0] + $arrFrames[1]\n\n1 / 0",
    "vbscript": "arrFrames = Array(1, _\n1)\nWScript.Echo arrFrames(0) + arrFrames(1)\nx = 1 / 0",
    "python": "arrFrames = [1,\n1]\nassert arrFrames[0] + arrFrames[1] == 5\n1 / 0",
    "perl": "@arrFrames = (1,\n1,\n1);\ndie",
    "javascript": "arrFrames = [1,\n1]\nif (arrFrames[0] + arrFrames[1] === 5)\nnull.x",
}
ARRAYS = {n: each.arrays for n, each in Plugins().languages.items() if each.binds_variables}


@pytest.mark.parametrize("language", SHOW)
def test_the_real_assignment_is_found(rejected, contest, language):
    sources = [f"{each}\n{SHOW[language]}\n" for each in ASSIGNMENTS[language]]
    assert rejected(language, sources, CASE, input={"variable": "arrFrames"}) == {}
    assert next(contest.root.glob("submissions/0/*")).read_text() == sources[0]


@pytest.mark.slow
@pytest.mark.parametrize(("language", "source"), INTEGERS_ARE_BARE.items())
def test_line_numbers_stay_true(judge, language, source):
    case = {"input": "2,3", "expect": "never"}
    verdict, message = judge(language, [source], case, input={"variable": "arrFrames"})[source]
    assert (verdict, message[:7]) == ("runtime-error", "line 4:")


def test_a_script_that_reads_stdin_keeps_its_empty_array(rejected):
    source = "arrFrames = []\narrFrames += input().split(',')\n" + SHOW["python"]
    assert rejected("python", [source], CASE, input={"stdin": True, "variable": "arrFrames"}) == {}


def test_the_wrong_variable_is_named(contest):
    cases = [{"name": str(n), "input": f"{n},1", "expect": str(n + 1)} for n in (1, 2, 3)]
    contest.event("add", cases, input={"variable": "arrFrames"})
    contest.entry("other", "add.py", "rolls = [1, 1]\nprint(sum(rolls))")
    contest.entry("shell", "add.sh", "arrFrames=(1 1); echo 2")
    results = contest.results()
    assert "assign a literal array to arrFrames" in results["other"]["cases"][1]["message"]
    assert "which bash cannot be given" in results["shell"]["note"]


PIECES = [*"\"'`#/\\()[]{}@$=,;:_\n <>*1", "a", "@a = ", "$a = ", "a = ", "Array(", "qw", "<<E"]


@pytest.mark.parametrize("language", ARRAYS)
@given(source=st.lists(st.sampled_from(PIECES), max_size=40).map("".join), text=st.text())
def test_any_source_keeps_its_lines(language, source, text):
    filled = Template(source, "a", ARRAYS[language]).fill(text)
    assert filled.count("\n") == source.count("\n")


@given(st.lists(st.text(st.characters(exclude_characters=",", codec="utf-8"), min_size=1)))
def test_any_items_arrive_as_they_were(items):
    items = [item.strip() or "x" for item in items]
    filled = Template("a = [1, 2]", "a", ARRAYS["python"]).fill(",".join(items))
    assert [str(item) for item in ast.literal_eval(filled.removeprefix("a = "))] == items
