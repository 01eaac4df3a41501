"""Tests that exist only as commands, and answers that the main solution gives."""

import shutil

from tests.packages.kit import CRASHES, RIGHT, WRONG, enter, scores, texts, verified, wrong_on
from tests.polygon.kit import GENERATOR, Polygon

SEVERAL = "for name, n in (('04', 8), ('5', 9)):\n    print(n, file=open(name, 'w'))"


def generated(contest, generator=GENERATOR, **settings):
    package = Polygon(contest, **settings)
    package.executable("gen.py", generator)
    package.test(cmd="gen 1", sample="true")
    package.test(cmd='gen.exe 3 "4"')
    return package


def test_inputs_are_generated_answered_and_cached(contest):
    package = generated(contest)
    package.test(10, cmd="gen 99")
    package.executable("several.py", SEVERAL)
    package.test(cmd="several", from_file="4")
    package.test(cmd="several", from_file="5")
    before = package.save().snapshot()
    enter(contest, right=wrong_on(99), **{f"n{n}": wrong_on(n) for n in (1, 7, 10, 8, 9)})
    failed = {
        who: [case["name"] for case in each["cases"] if case["verdict"] == "wrong-answer"]
        for who, each in contest.results().items()
    }
    by_test = {f"n{n}": [f"tests/0{at}"] for at, n in enumerate((1, 7, 10, 8, 9), 1)}
    assert failed == {"right": [], **by_test}
    assert contest.report()["runs"]["executed"] == 0
    assert package.snapshot() == before
    assert "Input\n    1\n  Output\n    2\n" in contest.grade("show", "double").stdout


def test_a_generator_has_the_resource_that_its_command_names(contest):
    package = Polygon(contest)
    package.executable("gen.py", "import sys\nprint(open(sys.argv[1]).read())")
    package.resource("words.txt", "21")
    package.test(cmd="gen words.txt")
    package.save()
    enter(contest, one="print(42)")
    assert scores(contest) == {"one": ("accepted", 1)}


def test_an_edited_generator_or_main_solution_counts(contest):
    package = generated(contest).save()
    enter(contest, one=wrong_on(8))
    assert scores(contest)["one"] == ("accepted", 1)
    package.write("files/gen.py", GENERATOR.replace("print(", "print(1 + "))
    assert scores(contest)["one"] == ("wrong-answer", 0)
    package.write("solutions/main.py", wrong_on(8))
    assert scores(contest)["one"] == ("accepted", 1)


def test_verdicts_stand_though_a_generator_never_repeats_itself(contest):
    generated(contest, "import os\nprint(int.from_bytes(os.urandom(8)))").save()
    enter(contest, wrong=WRONG)
    first = contest.results()["wrong"]["cases"]
    shutil.rmtree(contest.root / ".grade")
    assert contest.results()["wrong"]["cases"] == first


def test_a_generator_is_confined_and_its_failure_is_nobodys_verdict(contest):
    secret = contest.write("secret.txt", "7")
    generated(contest, f"print(open({str(secret)!r}).read())").save()
    enter(contest, right=RIGHT)
    report = contest.report(status=None)
    assert (report["results"][0]["verdict"], report["provisional"]) == ("judge-error", True)
    (told,) = texts(verified(contest, status=1), "fail")
    assert "gen.py gave no input (runtime-error)" in told
    assert "gave no input" in contest.error("pack", "pack.zip")


def test_a_main_solution_that_fails_or_is_missing_is_named(contest):
    package = generated(contest, main=CRASHES).save()
    assert "main.py gave no answer" in texts(verified(contest, status=1), "fail")[0]
    package.solutions.clear()
    package.save()
    assert "tests/01 has no answer, and no right solution" in contest.error()
