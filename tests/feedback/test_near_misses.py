"""Output that is all but right, in events whose authors wrote nothing for that."""

import pytest

from tests.kit import Contest, matrix, require_language

PROMPT = "right but for the prompt or label 'Number: ': print only the answer"
PAST_THE_END = "right but for a read past the end of the input"
TWICE = "print(2 * int(input({})))\n"
JUDGE = """
    from grader import WrongAnswer, hookimpl

    @hookimpl
    def grader_judge(case, output):
        if output not in ("Yes 5\\n".upper(), "café\\n"):
            raise WrongAnswer("that is no answer", kind="any")
        return True
"""
DIALOGUE = """
    from grader import WrongAnswer, hookimpl

    @hookimpl
    def grader_interact(case, dialogue):
        for number, answer in (("1", "odd"), ("2", "even"), ("3", "odd")):
            dialogue.send(number)
            if dialogue.receive() != answer:
                raise WrongAnswer(f"{number} is {answer}")
        return True
"""
PLAYER = "for _ in range(3): print(({})[int(input({})) % 2], flush=True)"
CASES = {
    "prompt": ("double", TWICE.format('"Number: "'), PROMPT),
    "counted-prompt": (
        "double",
        "n = 1\n" + TWICE.format('f"Go {n}? "'),
        "right but for the prompt or label 'Go 1? ': print only the answer",
    ),
    "label": ("double", "print(f'Number: {2 * int(input())}')", PROMPT),
    "last-read": ("double", TWICE.format("") + "input()", f"line 2: {PAST_THE_END}"),
    "pause": (
        "double",
        TWICE.format("") + "input('Done')",
        "line 2: right but for the prompt or label 'Done' and a read past the end of the input",
    ),
    "wrong-and-prompt": ("double", 'print(input("Number: "))', "expected '10', got 'Number: 5'"),
    "wrong-and-read": (
        "double",
        "print(input())\ninput()",
        "line 2: EOFError: EOF when reading a line",
    ),
    "wide-digits": (
        "double",
        "print('１０')",
        "right but for a look-alike character: "
        "U+FF11 FULLWIDTH DIGIT ONE in place of U+0031 DIGIT ONE",
    ),
    "case": (
        "words",
        "print('Café au lait\\n12 3')",
        "right but for letter case: line 1: expected 'café au lait', got 'Café au lait'",
    ),
    "spacing": (
        "words",
        "print('café au lait 12  3')",
        "right but for spacing: line 1: expected 'café au lait', got 'café au lait 12  3'",
    ),
    "both": (
        "words",
        "print('CAFÉ AU LAIT\\n\\n12 3')",
        "right but for letter case and spacing: "
        "line 1: expected 'café au lait', got 'CAFÉ AU LAIT'",
    ),
    "other-numbers": (
        "words",
        "print('café au lait\\n1 23')",
        "line 2: expected '12 3', got '1 23'",
    ),
    "accent": (
        "words",
        "print('cafe\\u0301 au lait\\n12 3')",
        "right but for a look-alike character: U+0065 U+0301 COMBINING ACUTE ACCENT "
        "in place of U+00E9 LATIN SMALL LETTER E WITH ACUTE",
    ),
    "invisible": (
        "words",
        "print('\\ufeffcafé au lait\\n12 3')",
        "right but for a look-alike character: an extra U+FEFF ZERO WIDTH NO-BREAK SPACE",
    ),
    "twin-and-wrong": (
        "words",
        "print('c\\u0430fé au lait\\n0')",
        "line 1: expected 'café au lait', got 'c\u0430fé au lait' "
        "(U+0430 CYRILLIC SMALL LETTER A in place of U+0061 LATIN SMALL LETTER A)",
    ),
    "no-accent": (
        "words",
        "print('cafe au lait\\n12 3')",
        "line 1: expected 'café au lait', got 'cafe au lait'",
    ),
    "judged-case": ("judged", "print('yes 5')", "right but for letter case: that is no answer"),
    "judged-spacing": ("judged", "print(' YES  5')", "right but for spacing: that is no answer"),
    "judged-prompt": ("judged", "print('YES', input('Number: '))", PROMPT),
    "judged-wrong": ("judged", "print('no 5')", "that is no answer"),
    "talk-case": (
        "talk",
        PLAYER.format("'EVEN', 'odd'", ""),
        "right so far but for letter case: 2 is even",
    ),
    "talk-prompt": (
        "talk",
        PLAYER.format("'even', 'odd'", "'Number: '"),
        PROMPT.replace("right", "right so far"),
    ),
    "talk-silent": ("talk", "input(); print('odd')", "it ended without answering 2"),
    "talk-wrong": ("talk", PLAYER.format("'odd', 'EVEN'", ""), "1 is odd"),
}


def with_events(contest):
    five = {"name": "five", "input": "5"}
    contest.event("double", [five | {"expect": "10"}])
    contest.event("words", [five | {"expect": "café au lait\n12 3"}])
    contest.event("judged", [five], plugin=JUDGE)
    contest.event("talk", [five], plugin=DIALOGUE)
    return contest


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    contest = with_events(Contest(tmp_path_factory.mktemp("near")))
    for name, (event, source, _) in CASES.items():
        contest.entry(name, f"{event}.py", source)
    return contest.results()


@pytest.mark.parametrize("name", CASES)
def test_the_message_says_just_that_and_the_entry_still_fails(results, name):
    assert results[name]["cases"][0]["message"] == CASES[name][2]
    assert results[name]["points"] == 0


PROMPTING = {
    "perl": ("double.pl", 'print "Number: "; print 2 * <STDIN>;'),
    "bash": ("double.sh", "echo -n 'Number: '; read n; echo $((2 * n))"),
    "c": ("double.c", 'int main() { printf("Number: "); puts("10"); }'),
    "vbscript": ("double.vbs", 'WScript.StdOut.Write "Number: "\nWScript.Echo 10'),
}


@pytest.mark.parametrize("language", matrix(PROMPTING, quick=["perl"]))
def test_check_names_a_prompt_in_any_language(contest, language):
    require_language(language)
    file, source = PROMPTING[language]
    said = with_events(contest).grade("check", contest.write(file, source), status=1).stdout
    assert PROMPT in " ".join(said.split())


def test_one_kind_for_every_failure_is_not_one_output_for_every_input(contest):
    cases = [{"name": name, "input": name} for name in "abc"]
    contest.event("judged", cases, plugin=JUDGE, input={"stdin": True, "file": "in.txt"})
    contest.entry("echoes", "judged.py", "print(input())")
    contest.entry("constant", "judged.py", "print(1)")
    notes = {who: bool(result["note"]) for who, result in contest.results().items()}
    assert notes == {"echoes": False, "constant": True}
