"""A third party's checker."""

import pytest

from tests.plugins.examples import example


@pytest.fixture
def env(contest, install):
    contest.event("words", [{"name": "four", "expect": "a b c d"}], checker="share", points=8)
    return install(example("share"))


def test_it_scores_the_runs_that_end_well(contest, env):
    sources = {"all": "print('d c b a')", "half": "print('a b')", "crash": "print('a b c d'); 1/0"}
    for who, source in sources.items():
        contest.entry(who, "words.py", source)
    assert {w: (r["verdict"], r["points"]) for w, r in contest.results(env=env).items()} == {
        "all": ("accepted", 8),
        "half": ("partially-accepted", 4),
        "crash": ("runtime-error", 0),
    }


@pytest.mark.parametrize("fault", ["1 / 0", "2", "float('nan')"])
def test_its_own_fault_costs_the_entry_nothing(contest, env, install, fault):
    install(example("share").replace("len(found) / len(wanted)", fault))
    contest.entry("all", "words.py", "print('a b c d')")
    report = contest.report(env=env, status=1)
    assert (report["results"][0]["verdict"], report["provisional"]) == ("judge-error", True)


@pytest.mark.parametrize(
    ("ending", "verdict"), [("", "judge-error"), ("raise WrongAnswer('no') from ", "wrong-answer")]
)
def test_it_may_reject_by_raising_but_not_by_giving_nothing(contest, env, install, ending, verdict):
    code = example("share").replace("return Judgement(", f"{ending}None and (")
    install(f"from grader import WrongAnswer\n{code}")
    contest.entry("all", "words.py", "print('a b c d')")
    assert contest.verdicts(env=env, status=None) == {"all": verdict}


def test_an_entry_that_makes_it_fail_is_charged(contest, env, install):
    install(example("share").replace("set(execution.output.split())", "{execution.output[0]}"))
    contest.write("events/words/reference.py", "print('a b c d')")
    contest.entry("silent", "words.py", "")
    (result,) = contest.report(env=env, status=1)["results"]
    assert result["verdict"] == "judge-error"
    assert "IndexError" in result["plea"]


def test_an_unknown_one_is_an_error_with_its_line(contest, env):
    assert "no checker is named 'share'" in contest.error()


def test_an_event_cannot_have_two_judges(contest, env):
    judge = "from grader import hookimpl\n@hookimpl\ndef grader_judge(): return True"
    contest.write("events/words/plugin.py", judge)
    assert "and so does the event's checker" in contest.error(env=env)
