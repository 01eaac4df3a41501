"""Validators whose files lie directly in their folder, as DOMjudge has them."""

import pytest

from tests.kit import matrix, require
from tests.packages.kit import RIGHT, VALIDATOR, WRONG, enter, texts, verified

CHECKER = """\
#include "HEADER"
int main(int count, char **args) { return agrees(args[2]) ? 42 : 43; }
"""
AGREES = """\
#include <stdio.h>
int agrees(const char *path) {
    long wanted, got;
    return fscanf(fopen(path, "r"), "%ld", &wanted) && scanf("%ld", &got) > 0 && got == wanted;
}
"""
SCRIPT = '#!/bin/sh\n[ "$(cat)" = "$(cat "$2")" ] && exit 42\nexit 43\n'
LAYOUTS = {
    "header": {"check.c": CHECKER.replace("HEADER", "agrees.h"), "agrees.h": AGREES},
    "header in a folder": {"check.c": CHECKER.replace("HEADER", "lib/a.h"), "lib/a.h": AGREES},
    "two sources": {
        "check.cpp": CHECKER.replace("HEADER", "agrees.h"),
        "agrees.h": "int agrees(const char *path);\n",
        "agrees.cpp": AGREES,
    },
    "module and data": {
        "check.py": VALIDATOR + "import codes\nsys.exit(codes.of(input() == answer.strip()))\n",
        "codes.py": "def of(right):\n    return int(open('codes.txt').read().split()[right])\n",
        "codes.txt": "43 42\n",
    },
    "run": {"run": SCRIPT},
    "build": {"build": "#!/bin/sh\ncp check.txt run\n", "check.txt": SCRIPT},
    "build and run": {
        "build": "#!/bin/sh\ncc -o check check.c\n",
        "run": '#!/bin/sh\nexec ./check "$@"\n',
        "check.c": CHECKER.replace("HEADER", "agrees.h"),
        "agrees.h": AGREES,
    },
}


@pytest.mark.parametrize("layout", matrix(LAYOUTS, quick=["header", "build", "module and data"]))
def test_they_are_one_program(contest, package, layout):
    require("cc", "g++")
    package.settings(validation="custom")
    for name, text in LAYOUTS[layout].items():
        package.write(f"output_validators/{name}", text)
    enter(contest, right=RIGHT, wrong=WRONG)
    assert contest.verdicts() == {"right": "accepted", "wrong": "wrong-answer"}


def test_two_that_can_start_both_judge_and_share_their_helper(contest, package):
    package.settings(validation="custom")
    package.write("output_validators/codes.py", "YES, NO = 42, 43\n")
    # Its words name the other validator, and do not load it.
    start = "from codes import YES as b, NO  # import b\nsaid = input()\n"
    package.validator(start + "sys.exit(b if said != '9' else NO)", "output_validators/a.py")
    package.validator(start + "sys.exit(b if said != '7' else NO)", "output_validators/b.py")
    enter(contest, five="print(5)", nine="print(9)", seven="print(7)")
    assert contest.verdicts() == {
        "five": "accepted",
        "nine": "wrong-answer",
        "seven": "wrong-answer",
    }


def test_an_input_validator_has_its_helpers_too(contest, package):
    package.write("input_validators/most.py", "MOST = 100\n")
    check = "import sys, most\nsys.exit(42 if int(input()) <= most.MOST else 43)\n"
    package.write("input_validators/check.py", check)
    package.write("input_validators/notes.txt", "to do\n")
    event = verified(contest, status=1)
    (fault,) = texts(event, "fail")
    assert "check.py" in fault and "4242" in fault
    assert "input_validators/notes.txt is no program, so it was not run" in texts(event, "note")


def test_scripts_that_the_settings_leave_unused_are_told_of(contest, package):
    package.write("output_validators/run", SCRIPT)
    assert "lacks `validation: custom`" in texts(verified(contest, status=1), "fail")[0]
