"""`grade check`: what a contestant is told, and what they are not."""

import json
import signal
import subprocess

import pytest

from tests.kit import GRADE, grade, require_language, wait_until

# Not a copy of any file in mistakes/: only its outputs are the same.
BONUS_BALLS_TWICE = """
    marks = input().split(",")
    pins = []
    for mark in marks:
        pins.append(10 if mark == "X" else 10 - pins[-1] if mark == "/" else int(mark))
    print(sum(sum(pins[i : i + {"X": 3, "/": 2}.get(m, 1)]) for i, m in enumerate(marks)))
    """
NEVER_THE_LAST_BALL = """
    arrFrames = Array(2,5,7,"/",8,1,"X",9,"/",5,3,7,0,4,5,"X",2,0)
    Function Pins(i)
        If arrFrames(i) = "X" Then
            Pins = 10
        ElseIf arrFrames(i) = "/" Then
            Pins = 10 - arrFrames(i - 1)
        Else
            Pins = arrFrames(i)
        End If
    End Function
    For n = 0 To UBound(arrFrames) - 1
        total = total + Pins(n)
        If arrFrames(n) = "X" Then total = total + Pins(n + 1) + Pins(n + 2)
        If arrFrames(n) = "/" Then total = total + Pins(n + 1)
    Next
    WScript.Echo total
    """


def check(contest, file, source, *args, status=1):
    contest.write(file, source)
    return contest.grade("check", file, *args, status=status).stdout


def as_json(*args, **settings):
    return json.loads(check(*args, "--format", "json", **settings))


def test_a_right_answer_from_outside_the_contest(doubling, tmp_path):
    (tmp_path / "draft.py").write_text("print(2 * int(input()))")
    where = ("check", "draft.py", "--contest", doubling.root)
    shown = grade(*where, "--event", "double", cwd=tmp_path).stdout
    assert shown == "draft.py  accepted  1 of 1 point\n"
    assert "pass --event" in grade(*where, cwd=tmp_path, status=2).stderr


def test_the_smallest_game_and_the_name_of_the_mistake(bowling):
    told = as_json(bowling, "bowling.py", BONUS_BALLS_TWICE)
    assert told["results"][0]["points"] == 10
    assert "counted twice" in told["results"][0]["hint"]
    balls = told["smallest"]["input"].strip().split(",")
    assert len(balls) - balls.count("0") <= 2
    bowling.write("contest.yaml", "seed: another")
    assert as_json(bowling, "bowling.py", BONUS_BALLS_TWICE)["smallest"] == told["smallest"]
    assert not (bowling.root / ".hypothesis").exists()


def test_the_107_game_does_not_save_a_scorer_that_drops_the_last_ball(bowling):
    require_language("vbscript")
    bowling.write("bowling.vbs", NEVER_THE_LAST_BALL)
    shown = bowling.grade("check", "bowling.vbs", "--shrink", "0", "--format", "json", status=1)
    (result,) = json.loads(shown.stdout)["results"]
    assert (result["cases"][0]["verdict"], result["points"]) == ("accepted", 0)


def test_one_coincidence_earns_no_hint(doubling):
    doubling.write("events/double/mistakes/square.py", "# it squares\nprint(int(input()) ** 2)")
    assert "it squares" in check(doubling, "double.pl", "print <STDIN> ** 2")
    assert "it squares" not in check(doubling, "double.pl", "print 25")


def test_a_wider_fault_does_not_get_a_narrow_mistakes_hint(contest):
    contest.event("echo", [{"name": n, "input": n, "expect": n} for n in "12345"])
    contest.write("events/echo/mistakes/low.py", "# too low\nn = int(input()); print(n * (n > 2))")
    assert "too low" not in check(contest, "echo.pl", "print 0")
    assert "too low" in check(contest, "echo.pl", "$n = <>; print $n < 3 ? 0 : -$n")


def test_the_first_difference_is_marked_even_if_invisible(contest):
    contest.event("say", [{"name": "only", "expect": "one\ntwo words"}])
    lines = check(contest, "say.py", r"print('one\ntwo\u00a0words')").splitlines()
    row = next(n for n, line in enumerate(lines) if line.strip() == r"two\u00a0words")
    assert lines[row + 1].index("^") == lines[row].index("\\")


def test_an_error_has_the_contestants_own_file_and_line(doubling):
    shown = check(doubling, "mine.py", "n = input()\nn / 2", "--event", "double")
    assert 'File "mine.py", line 2' in shown
    assert "entry.py" not in shown
    assert check(doubling, "double.py", "print(]").count("File ") == 1


@pytest.mark.parametrize("report", ["text", "json", "gradescope"])
@pytest.mark.parametrize("leak", ["print(n)", "exit(n)", "raise ValueError(n)"])
def test_a_hidden_case_shows_its_verdict_alone(doubling, report, leak):
    source = f"n = input()\nif len(n) == 1: print(2 * int(n))\nelse: {leak}"
    shown = check(doubling, "double.py", source, "--format", report)
    assert "hidden case 1" in shown
    assert "secret" not in shown
    assert "4242" not in shown
    assert "8484" not in shown


def test_a_link_in_submissions_is_not_followed(doubling):
    (link := doubling.entry("sly", "double.py", "")).unlink()
    link.symlink_to(doubling.root / "events/double/reference.py")
    assert "links are never followed" in doubling.error("check", link)


def test_watch_checks_again_on_save(doubling):
    entry, log = doubling.write("double.py", "print(0)"), doubling.root.parent / "log"
    with log.open("w") as out:
        argv = [*GRADE, "check", "double.py", "--watch"]
        watcher = subprocess.Popen(argv, cwd=doubling.root, stdout=out, stderr=out)
    try:
        wait_until(lambda: "Watching" in log.read_text())
        assert "wrong answer" in log.read_text()
        doubling.write("saved", "print(2 * int(input()))").replace(entry)
        wait_until(lambda: log.read_text().count("Watching") == 2)
        assert "accepted" in log.read_text()
        watcher.send_signal(signal.SIGINT)
        assert watcher.wait(30) == 0
    finally:
        watcher.kill()


def test_the_smallest_input_is_no_longer_than_a_failed_public_case(contest):
    plugin = """
        from grader import hookimpl

        @hookimpl
        def grader_generate(rng, group):
            return str(rng.randint(1000, 9999))
    """
    cases = [{"name": name, "input": name, "expect": str(2 * int(name))} for name in ("55555", "7")]
    contest.event("double", cases, reference="print(2 * int(input()))", plugin=plugin)
    said = contest.grade("check", contest.write("double.py", "print(0)"), status=1).stdout
    assert "Smallest failing input  7\n" in said


@pytest.mark.slow
def test_the_smallest_input_is_never_a_hidden_one_nor_above_a_failed_public_one(contest):
    plugin = """
        from grader import hookimpl

        @hookimpl
        def grader_generate(rng, group):
            return str(rng.choice([11, 27]))
    """
    entry, smallest = contest.write("double.py", "print(0)"), []
    for public, hidden in ((35, 99), (35, 11), (15, 11)):
        cases = [
            {"name": "open", "input": public, "expect": 2 * public},
            {"name": "secret", "input": hidden, "expect": 2 * hidden, "hidden": True},
        ]
        contest.event("double", cases, reference="print(2 * int(input()))", plugin=plugin)
        told = json.loads(contest.grade("check", entry, "--format", "json", status=1).stdout)
        smallest.append(told["smallest"]["input"].strip())
    assert smallest == ["11", "27", "15"]
