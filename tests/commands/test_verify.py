"""`grade new` and `grade verify`."""

import pytest

from tests.kit import grade, matrix

HEAD = "import random\nfrom grader import hookimpl\n@hookimpl\n"
GENERATOR = HEAD + "def grader_generate(rng): return "


@pytest.fixture
def fresh(contest):
    contest.grade("new", "total")
    contest.fix_seed()
    return contest


def said(done):
    return " ".join(done.stdout.split())


def test_a_new_event_is_sound_at_once(tmp_path):
    grade("new", "total", cwd=tmp_path)
    shown = said(grade("verify", "events/", "--mutate", cwd=tmp_path))
    assert "FAIL" not in shown
    assert (tmp_path / "seed.txt").is_file()


def test_new_overwrites_nothing(contest):
    fixtures = contest.write("expected/Total.yml", "mine")
    assert "already exists" in contest.error("new", "total")
    assert (fixtures.read_text(), list(contest.root.glob("events/*"))) == ("mine", [])
    assert "cannot name an event" in contest.error("new", "../up")


@pytest.mark.parametrize(
    ("file", "content", "finding"),
    [
        ("reference.pl", "print 6", "reference.pl fails: wrong-answer on all-negative"),
        ("mistakes/sly.py", "# no\nprint(eval('+'.join(input().split())))", "sly.py is not caught"),
        ("mistakes/mute.py", "print(1)", "mute.py needs a comment"),
        ("mistakes/typo.py", "# typo\nprint(", "broken, not mistaken"),
        ("plugin.py", GENERATOR + "str(random.randrange(10**9))", "other inputs from the same"),
        ("plugin.py", GENERATOR + "str(hash('a'))", "other inputs from the same seed"),
        ("plugin.py", HEAD + "def grader_validate(text): int(text)", "has an illegal input"),
        (
            "plugin.py",
            GENERATOR
            + "'1'\n@hookimpl\ndef grader_judge(case, output): return case.expect in output",
            "a list of numbers is accepted",
        ),
        (
            "plugin.py",
            GENERATOR + "'1'\n@hookimpl\ndef grader_judge(output): return int(output) < 999",
            "empty output on three-numbers: the judge failed",
        ),
    ],
)
def test_what_is_unsound_fails(fresh, file, content, finding):
    fresh.write(f"events/total/{file}", content)
    assert finding in said(fresh.grade("verify", "events/", status=1))


def test_the_time_limit_must_leave_room(contest):
    slow = "import time\nwhile time.process_time() < 1.3: pass\nprint(1)"
    contest.event("slow", [{"name": "only", "expect": "1"}], reference=slow)
    assert "make the time limit at least" in said(contest.grade("verify", "events/", status=1))


@pytest.mark.slow
@pytest.mark.parametrize("event", matrix(["bowling", "twist", "bingo"], quick=["bowling", "twist"]))
def test_the_sample_events_leave_no_survivor(contest, event):
    contest.borrow(event)
    assert "ok the fixtures catch" in said(contest.grade("verify", "events/", "--mutate"))


def test_the_107_game_alone_misses_a_dropped_last_ball(bowling):
    game = {"name": "the-107-game", "input": "2,5,7,/,8,1,X,9,/,5,3,7,0,4,5,X,2,0", "expect": "107"}
    bowling.event("bowling", [game], compare="last-number")
    shown = said(bowling.grade("verify", "events/", "--mutate", status=1))
    assert "[:-1]`, survives; this input would catch it: " in shown


@pytest.mark.parametrize("source", ["while True: pass", "raise SystemExit(1)"])
def test_a_mistake_with_no_output_is_caught(contest, source):
    contest.event(
        "say", [{"name": "only", "expect": "1"}], reference="print(1)", limits={"time": 0.3}
    )
    contest.write("events/say/mistakes/silent.py", f"# it says nothing\n{source}")
    assert "mistakes/silent.py is caught" in said(contest.grade("verify", "events/"))
