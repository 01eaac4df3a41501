"""A package's own output validators: after an entry, in dialogue, and over several passes."""

import json
import shutil

import pytest

from tests.kit import require_language
from tests.packages.kit import (
    CRASHES,
    CURRENT,
    LOOPS,
    RIGHT,
    WRONG,
    add_package,
    enter,
    scores_by_event,
    texts,
    verified,
)

ANY_MULTIPLE = """
    words = sys.stdin.buffer.read().split()
    if len(words) == 1 and words[0].isdigit() and int(words[0]) % int(given) == 0:
        sys.exit(42)
    leave("judgemessage.txt", f"jury: not a multiple\\nof {given}")
    leave("teammessage.txt", "team: try again")
    sys.exit(43)
"""
IN_C = r"""
    #include <stdio.h>
    int main(int count, char **args) {
        long given, said;
        fscanf(fopen(args[1], "r"), "%ld", &given);
        return scanf("%ld", &said) == 1 && said % given == 0 ? 42 : 43;
    }
"""


@pytest.fixture
def custom(package):
    package.settings(validation="custom")
    package.case("sample/1", 7)
    return package


def test_a_validator_decides_in_either_sandbox(contest, custom, sandbox):
    custom.validator(ANY_MULTIPLE)
    enter(contest, other=WRONG, off="print(int(input()) + 1)", crashes=CRASHES)
    wanted = {"other": "accepted", "off": "wrong-answer", "crashes": "runtime-error"}
    assert contest.verdicts("--sandbox", sandbox) == wanted


def test_each_message_goes_to_its_own_reader(contest, custom):
    custom.validator(ANY_MULTIPLE)
    enter(contest, off="print(int(input()) + 1)", late="n = int(input()); print(n + (n > 99))")
    results = contest.results()
    assert results["off"]["cases"][0]["message"] == "jury: not a multiple / of 7"
    contest.grade("events/", "--format", "site", "--output", "site")
    published = "".join(page.read_text() for page in (contest.root / "site").rglob("*.html"))
    for format_name in ("text", "json", "gradescope"):
        for who in ("off", "late"):
            path = f"submissions/{who}/double.py"
            said = contest.grade("check", path, "--format", format_name, status=1).stdout
            assert "jury:" not in said + published
            assert ("team: try again" in said) == (who == "off")


ENDINGS = [
    ("pass", "status 0, not 42 or 43"),
    ("raise ValueError('the answer is ' + answer)", "ValueError: the answer is 14"),
    ("import os; os.abort()", "status -6"),
    ("while True: pass", "it passed its limit"),
    ("leave('score.txt', 'many'); sys.exit(42)", "which is no number"),
]


def test_any_other_ending_is_a_judge_error(contest, empty):
    """Each entry prints the number of the ending that the validator is to come to."""
    empty.settings(validation="custom", limits={"time_limit": 1, "validation_time": 0.3})
    empty.cases("sample", 7)
    empty.cases("secret", 2)
    bodies = (f"if said == {n}:\n    {body}\n" for n, (body, _) in enumerate(ENDINGS))
    empty.validator("said = int(input())\n" + "".join(bodies))
    enter(contest, **{f"e{number}": f"print({number})" for number in range(len(ENDINGS))})
    report = contest.report(status=1)
    assert report["provisional"]
    for result, (_, cause) in zip(report["results"], ENDINGS, strict=True):
        assert result["verdict"] == "judge-error"
        assert cause in result["cases"][0]["message"]
        assert cause not in contest.grade("check", result["file"], status=1).stdout


def test_a_validator_that_does_not_build_is_no_fault_of_the_entry(contest, custom):
    require_language("c")
    custom.write("output_validators/check/check.c", "int main() { return secret_name; }")
    enter(contest, right=RIGHT)
    result = contest.results(status=1)["right"]
    assert result["verdict"] == "judge-error"
    assert "secret_name" in result["cases"][0]["message"]
    said = contest.grade("check", "submissions/right/double.py", status=1).stdout
    assert "does not build" in said and "secret_name" not in said


FORMS = [
    {"check.c": IN_C},
    {"check.c": IN_C, "build": "#!/bin/sh\ncc -o run check.c"},
    {"check.c": IN_C, "build": "cc -o tool check.c", "run": '"$(dirname "$0")/tool" "$@"'},
    {"run": '#!/bin/sh\nread n; [ $((n % $(cat "$1"))) = 0 ] && exit 42; exit 43'},
    {
        "__init__.py": "",
        "rule.py": "def holds(a, b): return a % b == 0",
        "__main__.py": "import sys, rule\n"
        "sys.exit(43 - rule.holds(int(input()), int(open(sys.argv[1]).read())))",
    },
    {
        "a.py": "def holds(a, b): return a % b == 0",
        "b.py": "import sys, a\n"
        "sys.exit(43 - a.holds(int(input()), int(open(sys.argv[1]).read())))",
    },
]


def test_the_forms_that_a_validator_may_take(contest):
    require_language("c")
    names = ["c", "build", "build-and-run", "run", "python-module", "python-files"]
    for event, files in zip(names, FORMS, strict=True):
        package = add_package(contest, event, **CURRENT)
        for name, text in files.items():
            package.write(f"output_validator/{name}", text)
        enter(contest, event, other=WRONG, off="print(int(input()) + 1)")
    wanted = {"other": ("accepted", 1), "off": ("wrong-answer", 0)}
    assert scores_by_event(contest) == dict.fromkeys(names, wanted)


def test_every_validator_must_accept_and_gets_the_flags(contest, custom):
    custom.settings(validation="custom", validator_flags="below")
    custom.write("data/testdata.yaml", {"output_validator_flags": "10000"})
    custom.validator(ANY_MULTIPLE, "output_validators/a.py")
    small = "sys.exit(42 if flags[0] == 'below' and int(input()) < int(flags[1]) else 43)"
    custom.validator(small, "output_validators/b.py")
    enter(contest, right=RIGHT, large=WRONG)
    assert contest.verdicts() == {"right": "accepted", "large": "wrong-answer"}


@pytest.mark.slow
def test_an_edit_to_the_validator_is_not_hidden_by_the_cache(contest, custom):
    enter(contest, right=RIGHT)
    for status, verdict in ((42, "accepted"), (43, "wrong-answer")):
        custom.validator(f"sys.exit({status})")
        assert contest.verdicts(status=None) == {"right": verdict}


def test_a_validator_and_its_build_are_confined(contest, custom, sandbox, tmp_path):
    private, planted = tmp_path / "private", tmp_path / "planted"
    private.write_text("private")
    attempt = f"cat {private} && exit 1; touch {planted} {custom.folder}/planted; "
    custom.write("output_validators/v/build", attempt + "true")
    custom.write("output_validators/v/run", attempt + "exit 42")
    enter(contest, right=RIGHT)
    assert contest.verdicts("--sandbox", sandbox) == {"right": "accepted"}
    assert not planted.exists() and not (custom.folder / "planted").exists()


GUESSING = """
    secret = int(given)
    print("ready", flush=True)
    for line in sys.stdin.buffer:
        if not line.strip().isdigit():
            leave("teammessage.txt", "that is no number")
            sys.exit(43)
        guess = int(line)
        print("yes" if guess == secret else "more" if guess < secret else "less", flush=True)
        if guess == secret:
            sys.exit(42)
    sys.exit(43)
"""
SEARCH = """\
input()
low, high = 1, 10_000
while True:
    guess = (low + high) // 2
    print(guess, flush=True)
    if (reply := input()) == "yes":
        break
    low, high = (guess + 1, high) if reply == "more" else (low, guess - 1)
"""
DEAD_THREAD = "import threading\nt = threading.Thread(target=lambda: 1 / 0)\nt.start()\nt.join()\n"


@pytest.fixture
def guessing(empty):
    empty.settings(validation="custom interactive", limits={"time_limit": 0.4})
    empty.case("sample/1", 7531, "")
    empty.case("secret/1", 4242, "")
    empty.validator(GUESSING)
    empty.solution("accepted/search.py", SEARCH)
    return empty


@pytest.mark.slow
@pytest.mark.parametrize("public", [True, False], ids=["tapped", "raw"])
def test_the_order_of_verdicts_in_a_dialogue(contest, guessing, sandbox, public):
    shutil.rmtree(guessing.folder / "data" / ("secret" if public else "sample"))
    wrong = "print('what', flush=True)\n"
    entries = {
        "right": (SEARCH, "accepted"),
        "chatters_afterwards": (SEARCH + "print('bye' * 1_000_000)", "accepted"),
        "crashes_afterwards": (SEARCH + CRASHES, "runtime-error"),
        "loops_afterwards": (SEARCH + LOOPS, "time-limit"),
        "crashes_at_once": (CRASHES, "runtime-error"),
        "ends_at_once": ("", "wrong-answer"),
        "wrong_then_loops": (wrong + LOOPS, "wrong-answer"),
        "wrong_then_reads_past_the_end": (wrong + "input(); input()", "wrong-answer"),
        "wrong_and_a_thread_dies": (DEAD_THREAD + wrong + "input(); input()", "wrong-answer"),
        "closes_then_crashes": (
            "import os, time; os.close(1); time.sleep(0.4); 1 / 0",
            "runtime-error",
        ),
        "never_flushes": ("import os; print(1); os.read(0, 99); os.read(0, 99)", "time-limit"),
    }
    enter(contest, **{who: source for who, (source, _) in entries.items()})
    results = contest.results("--sandbox", sandbox)
    assert {w: r["verdict"] for w, r in results.items()} == {w: e[1] for w, e in entries.items()}
    assert "flushed" in results["never_flushes"]["cases"][0]["message"]


@pytest.mark.slow
def test_the_time_that_an_interactor_thinks_is_not_the_entrys(contest, guessing):
    thinking = "\n    import time\n    while time.process_time() < 2.5: pass"
    guessing.validator(thinking + GUESSING)
    shutil.rmtree(guessing.folder / "data/sample")
    assert contest.report()["references"][0]["verdict"] == "accepted"


def test_an_interactor_may_end_the_entrys_input_and_go_on(contest, guessing, sandbox):
    guessing.validator("""
        import os
        os.write(1, given.encode())
        os.close(1)
        sys.exit(42 if sys.stdin.read() == given else 43)
    """)
    echoes = "import os, sys\nos.write(1, sys.stdin.buffer.read())"
    guessing.solution("accepted/search.py", echoes)
    enter(contest, echoes=echoes)
    assert contest.verdicts("--sandbox", sandbox) == {"echoes": "accepted"}


@pytest.mark.slow
def test_a_long_dialogue_of_any_bytes_gets_through(contest, guessing):
    guessing.settings(validation="custom interactive", limits={"time_limit": 10})
    guessing.validator("""
        import os
        for turn in range(20_000):
            os.write(1, bytes([turn % 256]))
            if os.read(0, 1) != bytes([turn % 256]):
                sys.exit(43)
        sys.exit(42)
    """)
    guessing.solution("accepted/search.py", "import os\nwhile b := os.read(0, 1): os.write(1, b)")
    assert contest.report()["references"][0]["verdict"] == "accepted"


def test_an_entry_cannot_find_the_interactors_files(contest, guessing, sandbox):
    seek = """\
        import glob, os
        input()
        beside = os.path.dirname(os.path.dirname(os.getcwd()))
        found = glob.glob(beside + "/grade-*/work/.case/input") + glob.glob(".case/*")
        print(open(found[0]).read().strip() if found else "nothing", flush=True)
    """
    enter(contest, seeks=seek)
    assert contest.verdicts("--sandbox", sandbox) == {"seeks": "wrong-answer"}


def test_readers_get_the_dialogue_and_never_the_samples_files(contest, guessing):
    guessing.write("data/sample/1.interaction", "<ready\n>5\n<yes\n")
    guessing.write("data/sample/2.interaction", "<ready\n>66\n<yes\n")
    enter(contest, odd="input(); print(1, flush=True); input(); print('what', flush=True); input()")
    shown = contest.grade("show", "double").stdout
    assert "judge  ready\n    you    5\n" in shown and "you    66" in shown
    checked = contest.grade("check", "submissions/odd/double.py", status=1).stdout
    assert "you    what" in checked and "that is no number" in checked
    as_json = contest.grade("check", "submissions/odd/double.py", "--format", "json", status=1)
    transcript = json.loads(as_json.stdout)["failures"][0]["transcript"]
    assert transcript == [["judge", "ready"], ["entry", "1"], ["judge", "more"], ["entry", "what"]]
    contest.grade("events/", "--format", "site", "--output", "site")
    published = "".join(page.read_text() for page in (contest.root / "site").rglob("*.html"))
    assert "7531" not in shown + checked + as_json.stdout + published


TWO_PASSES = """
    import os
    if "talks" in flags:
        print(given.strip(), flush=True)
    said = sys.stdin.readline().strip()
    if not os.path.exists(feedback + "number"):
        leave("number", given.split()[1])
        leave("nextpass.in", f"decode {said}\\n")
        sys.exit(43 if said.isdigit() and "sloppy" in flags else 42)
    if "endless" in flags:
        leave("nextpass.in", given)
    sys.exit(42 if said == open(feedback + "number").read() else 43)
"""
CODES = "task, n = input().split()\nprint(hex(int(n)) if task == 'encode' else int(n, 16))"
REMEMBERS = """\
import os
task, n = input().split()
if task == 'encode':
    open('kept', 'w').write(n)
print(open('kept').read() if os.path.exists('kept') else 0)
"""


def two_passes(package, *flags):
    kinds = ["multi-pass", "interactive"] if "talks" in flags else "multi-pass"
    package.settings(**CURRENT, type=kinds)
    package.write("data/secret/test_group.yaml", {"output_validator_args": list(flags)})
    package.case("secret/1", "encode 300", "")
    package.validator(TWO_PASSES, "output_validator/check.py")


@pytest.mark.parametrize("flags", [(), ("talks",)])
def test_an_entry_runs_anew_for_each_pass(contest, empty, flags):
    two_passes(empty, *flags)
    enter(contest, codes=CODES, remembers=REMEMBERS, second=CODES + "\nassert task == 'encode'")
    wanted = {"codes": "accepted", "remembers": "wrong-answer", "second": "runtime-error"}
    assert contest.verdicts() == wanted


@pytest.mark.parametrize(("flag", "cause"), [("endless", "more passes"), ("sloppy", "nextpass.in")])
def test_a_validator_that_breaks_the_rules_of_passes_is_a_judge_error(contest, empty, flag, cause):
    two_passes(empty, flag)
    enter(contest, echoes="print(input().split()[1])")
    (case,) = contest.results(status=1)["echoes"]["cases"]
    assert case["verdict"] == "judge-error" and cause in case["message"]


def test_verify_tries_the_validator_on_given_outputs_and_on_junk(contest, package):
    package.settings(**CURRENT)
    package.validator(
        "sys.exit(42 if int(input()) % int(given) == 0 else 43)", "output_validator/v.py"
    )
    for name, output in {"valid_output/a": 9, "invalid_output/b": 7, "invalid_output/c": 6}.items():
        package.case(name, 3)
        package.write(f"data/{name}.out", str(output))
    event = verified(contest, status=1)
    assert "the validator accepts 2 outputs, as it should" in texts(event, "ok")
    assert texts(event, "fail") == ["the validator does not reject the output of invalid_output/c"]
    assert texts(event, "note")[-1].startswith("empty output on sample/1 would get judge-error")
