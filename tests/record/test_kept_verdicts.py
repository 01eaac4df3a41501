"""A verdict stays, whatever becomes of the cache, the machine or the grader."""

import json
import shutil
import subprocess

import pytest

from tests.kit import GRADE, Contest, bare_path, require_language
from tests.packages.kit import add_package
from tests.record.kit import BY_CHANCE, RIGHT, Mood, forget_cache, log, marks

TWO = {"name": "two", "input": "2", "expect": "4"}


def by_chance(contest, count=12):
    for number in range(count):
        contest.entry(f"team-{number}", "double.py", f"{BY_CHANCE}  # {number}")


def test_they_outlast_the_cache_a_move_and_another_way_of_running(doubling, tmp_path):
    by_chance(doubling)
    first = doubling.report()["results"]
    assert doubling.grade("events/").stderr == ""
    forget_cache(doubling)
    moved = Contest(shutil.move(doubling.root, tmp_path / "moved"))
    again = moved.grade("events/", "--cold", "--format", "json")
    assert json.loads(again.stdout)["results"] == first
    assert json.loads(again.stdout)["runs"] == {"executed": 3, "cached": 36}  # the reference's
    assert "judging of 12 attempts" in again.stderr and "grade rejudge" in again.stderr
    assert log(moved)["log"] == []


def test_they_outlast_their_runtime_and_our_failures_are_not_kept(doubling, tmp_path):
    require_language("perl")
    doubling.entry("early", "double.pl", "print 2 * <>")
    assert doubling.verdicts() == {"early": "accepted"}
    doubling.entry("later", "double.pl", "print 2 * <STDIN>")
    assert doubling.verdicts(env={"PATH": bare_path(tmp_path)}, kept=True) == {
        "early": "accepted",
        "later": "unavailable",
    }
    assert doubling.verdicts() == {"early": "accepted", "later": "accepted"}
    assert log(doubling)["log"] == []


def test_a_new_case_costs_its_own_runs_and_undoing_it_none(contest):
    contest.event("double", [TWO])
    by_chance(contest)
    first = contest.verdicts()
    forget_cache(contest)
    with_file = {"name": "new", "input": "1", "expect": "0", "files": {"a.txt": {"text": "a"}}}
    contest.event("double", [TWO, with_file])
    done = contest.grade("events/", "--format", "json")
    assert json.loads(done.stdout)["runs"] == {"executed": 12, "cached": 12}
    passed = {who for who in first if first[who] == "accepted"}
    assert done.stderr.count("was accepted, 1 point; now wrong answer") == len(passed) > 0
    assert contest.grade("events/").stderr == ""

    contest.event("double", [TWO])
    forget_cache(contest)
    assert contest.verdicts() == first
    added, removed = log(contest)["log"]
    assert added["details"] == ["the cases of double: was 1 case; now 2 cases"]
    assert marks(added) == dict.fromkeys(passed, ("accepted", "wrong-answer"))
    assert marks(removed) == dict.fromkeys(passed, ("wrong-answer", "accepted"))


def test_the_log_has_rulings_and_settings_but_no_new_entry_or_partial_grading(doubling):
    doubling.event("other", [TWO])
    doubling.entry("one", "double.py", RIGHT)
    doubling.entry("one", "other.py", RIGHT)
    doubling.grade("events/double")
    doubling.entry("two", "double.py", RIGHT)
    for words in (["events/"], ["events/other"], ["events/", "--contestant", "two"]):
        assert doubling.grade(*words).stderr == ""
    assert log(doubling)["log"] == []
    ruling = {
        "contestant": "one",
        "attempt": "double.py",
        "verdict": "rejected",
        "reason": "Copy",
    }
    doubling.write("contest.yaml", {"rulings": [ruling], "penalty": 5})
    assert "one/double.py  was accepted" in doubling.grade("events/").stderr
    (act,) = log(doubling)["log"]
    assert (act["kind"], marks(act)) == ("ruling", {"one": ("accepted", "rule-broken")})
    assert act["details"] == [
        "penalty: was 20; now 5",
        "the ruling on double.py for one: double.py is rejected: Copy",
    ]


def test_the_same_program_gets_the_same_verdict_even_when_judged_at_once(doubling):
    for number in range(8):
        doubling.entry(f"twin-{number}", "double.py", BY_CHANCE)
    results = doubling.report("--jobs", 4)["results"]
    assert len({json.dumps(each["cases"]) for each in results}) == 1
    forget_cache(doubling)
    assert doubling.report()["results"] == results


@pytest.mark.slow
def test_two_gradings_at_once_tell_the_same(doubling):
    by_chance(doubling)
    argv = [*GRADE, "events/", "--format", "json"]
    both = [subprocess.Popen(argv, cwd=doubling.root, stdout=subprocess.PIPE) for _ in range(2)]
    one, other = (json.loads(each.communicate(timeout=120)[0])["results"] for each in both)
    assert one == other == doubling.report()["results"]


def test_a_reference_that_answers_otherwise_this_time_causes_no_rejudge(contest):
    plugin = """
        from grader import hookimpl
        @hookimpl
        def grader_generate(rng): return str(rng.random())
        @hookimpl
        def grader_judge(output): return output.strip() == "even"
    """
    reference = "import os; print('even' + ' ' * os.urandom(1)[0])"
    contest.event("double", generate=[{"count": 4}], reference=reference, plugin=plugin)
    contest.entry("one", "double.py", "import random; print(random.choice(['even', 'odd']))")
    first = contest.report()["results"]
    forget_cache(contest)
    again = contest.report()
    assert (again["results"], again["runs"]["cached"]) == (first, 4)


def test_what_a_packages_own_grader_said_is_kept(contest):
    package = add_package(contest, "double", type="scoring")
    package.write("graders/luck.py", "import random; print('AC', random.randrange(10**6))")
    package.write("data/testdata.yaml", {"grading": "custom", "range": "0 1000000"})
    contest.entry("one", "double.py", RIGHT)
    first = contest.results()["one"]["points"]
    forget_cache(contest)
    assert contest.results()["one"]["points"] == first


def test_a_limit_that_is_derived_for_another_runtime_causes_no_rejudge(contest):
    add_package(contest, "double", limits={}).solution("accepted/right.py", RIGHT)
    by_chance(contest)
    contest.grade("verify", "events/")
    derived = json.loads((contest.root / "time-limits.json").read_text())["double"]

    def as_derived(**facts):
        contest.write("time-limits.json", json.dumps({"double": derived | {"seconds": 3} | facts}))
        contest.write("time-limits.yaml", "double: 3")

    as_derived()
    first = contest.report()["results"]
    as_derived(runtimes={"python": "an older one"})
    again = contest.grade("events/", "--format", "json")
    assert "Derived a time limit of 1 s" in again.stderr
    assert json.loads(again.stdout)["results"] == first == contest.report()["results"]


def test_a_limit_that_is_put_back_by_hand_is_an_edit(contest):
    add_package(contest, "double", limits={}).solution("accepted/right.py", RIGHT)
    contest.grade("verify", "events/")
    derived = json.loads((contest.root / "time-limits.json").read_text())["double"]
    contest.write("time-limits.json", json.dumps({"double": derived | {"seconds": 9, "first": 1}}))
    spin = "import time\nwhile time.process_time() < 1.2: pass\n"
    contest.entry("one", "double.py", spin + RIGHT)
    for seconds, verdict in ((9, "accepted"), (1, "time-limit"), (9, "accepted")):
        contest.write("time-limits.yaml", f"double: {seconds}")
        assert contest.verdicts() == {"one": verdict}
    assert len(log(contest)["log"]) == 2


@pytest.mark.parametrize("drawn", ["str(n)", "{'input': n, 'expect': 2 * n}"])
def test_a_generator_that_never_repeats_itself_causes_no_rejudge(contest, drawn):
    plugin = f"""
        import secrets
        from grader import hookimpl
        @hookimpl
        def grader_generate():
            n = secrets.randbelow(10**9)
            return {drawn}
    """
    reference = RIGHT if drawn == "str(n)" else None
    contest.event("double", [TWO], [{"count": 3}], reference=reference, plugin=plugin)
    contest.entry("one", "double.py", "print(4)")
    first = contest.report()["results"]
    again = contest.grade("events/", "--format", "json")
    assert json.loads(again.stdout)["results"] == first
    assert "the generator of double gives other inputs from the same seed" in again.stderr
    assert log(contest)["log"] == []


def test_an_edit_of_what_a_generator_reads_elsewhere_counts(contest):
    plugin = """
        from pathlib import Path
        from grader import hookimpl
        @hookimpl
        def grader_generate():
            return (Path(__file__).parent / "../../expected/number.txt").read_text()
    """
    contest.event("double", [TWO], [{"count": 1}], reference=RIGHT, plugin=plugin)
    contest.entry("one", "double.py", "print(4)")
    for number, verdict in (("2", "accepted"), ("3", "wrong-answer"), ("2", "accepted")):
        contest.write("expected/number.txt", number)
        assert contest.verdicts() == {"one": verdict}


def test_explain_and_audit_go_by_the_record_and_no_cache_does_not(doubling):
    mood = Mood(doubling)
    entry = doubling.entry("one", "double.py", RIGHT)
    assert doubling.verdicts("--no-cache") == {"one": "accepted"}
    assert not (doubling.root / "record.db").exists()
    assert doubling.verdicts() == {"one": "accepted"}
    mood.sour()
    forget_cache(doubling)
    assert doubling.verdicts("--no-cache") == {"one": "wrong-answer"}
    assert doubling.grade("explain", entry).stdout.startswith("double.py  accepted")
    audit = json.loads(doubling.grade("audit", "--format", "json", "--budget", 1).stdout)
    assert audit["searched"][0]["entries"] == 1
    assert doubling.verdicts() == {"one": "accepted"}
