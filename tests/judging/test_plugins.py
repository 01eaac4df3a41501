"""Events' plugins, and installed ones."""

import json

import pytest

HEAD = "from grader import WrongAnswer, hookimpl\n"
GENERATOR = HEAD + "@hookimpl\ndef grader_generate(rng): return str(rng.randrange(10**9))\n"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("@hookimpl\ndef grader_genrate(rng): pass", "did you mean grader_generate?"),
        ("def grader_judge(output): pass", "grader_judge needs @hookimpl"),
        ("@hookimpl\ndef grader_judge(answer): pass", "grader_judge has no argument answer; "),
        ("import no_such_module", "No module named 'no_such_module' (plugin.py, line 2)"),
        ("def broken(:", "(plugin.py, line 2)"),
        ("raise SystemExit(0)", "SystemExit"),
        ("@hookimpl\ndef grader_validate(text): int(text, 3)", "the case five has an illegal"),
        (
            "import click\n@hookimpl\ndef grader_commands(): return [click.Command('check')]",
            "the command name check is taken",
        ),
    ],
)
def test_a_bad_plugin_is_a_clear_error(doubling, code, cause):
    doubling.write("events/double/plugin.py", HEAD + code)
    (told,) = doubling.error().splitlines()
    assert cause in told


def test_each_plugin_serves_its_own_event_with_its_own_modules(contest):
    judge = HEAD + "from .rules import WORD\n@hookimpl\ndef grader_judge(output): "
    for name in ("first", "second"):
        contest.event(name, [{"name": "only"}], plugin=judge + "return WORD in output")
        contest.write(f"events/{name}/rules.py", f"WORD = {name!r}")
        contest.entry(name, f"{name}.py", "print('first')")
    assert contest.verdicts() == {"first": "accepted", "second": "wrong-answer"}


def test_a_judge_that_raises_stops_no_other_entry(doubling):
    doubling.write(
        "events/double/plugin.py", HEAD + "@hookimpl\ndef grader_judge(output): int(output)"
    )
    doubling.entry("right", "double.py", "print(2 * int(input()))")
    doubling.entry("words", "double.py", "print('four')")
    report = doubling.report(status=1)
    assert [each["verdict"] for each in report["results"]] == ["accepted", "judge-error"]
    assert "(plugin.py, line 3)" in report["results"][1]["cases"][0]["message"]
    assert not report["provisional"] and "the judge failed" in report["results"][1]["plea"]
    again = doubling.report(status=1)  # it counted as a try, so it is kept
    assert (again["runs"]["executed"], again["results"]) == (0, report["results"])


def test_what_a_plugin_prints_stays_out_of_the_report(doubling):
    code = "print('loading')\n@hookimpl\ndef grader_judge(output): print('judging')"
    doubling.write("events/double/plugin.py", HEAD + code)
    done = doubling.grade("events/", "--format", "json")
    assert json.loads(done.stdout)["format"] == 1
    assert "judging" in done.stderr


def test_generated_cases_follow_the_seed(contest):
    contest.event("echo", generate=[{"count": 3}], reference="print(input())", plugin=GENERATOR)
    contest.entry("silent", "echo.py", "")

    def drawn(seed):
        contest.write("contest.yaml", {"seed": seed})
        cases = contest.results("--no-cache")["silent"]["cases"]
        assert all(case["hidden"] for case in cases)
        return {case["message"] for case in cases}

    assert len(first := drawn("one")) == 3
    assert drawn("one") == first
    assert drawn("two").isdisjoint(first)


def test_a_reference_that_cannot_answer_is_no_contestants_fault(contest):
    contest.event("echo", generate=[{"count": 1}], reference="1 / 0", plugin=GENERATOR)
    contest.entry("right", "echo.py", "print(input())")
    assert contest.verdicts(status=1) == {"right": "judge-error"}


@pytest.mark.slow
def test_a_false_claim_is_wrong_although_the_entry_then_waits(contest):
    contest.event(
        "talk",
        [{"name": "only", "input": "ping"}],
        plugin=HEAD
        + "@hookimpl\ndef grader_interact(case, dialogue):\n"
        + "    dialogue.send(case.input)\n    return dialogue.receive() == 'pong'",
        limits={"time": 0.2},
    )
    contest.entry("right", "talk.py", "input(); print('pong', flush=True)")
    contest.entry("false", "talk.py", "import time; print('no', flush=True); time.sleep(60)")
    contest.entry("buffered", "talk.pl", "print qq(pong\\n) while <STDIN>")
    contest.entry("silent", "talk.py", "")
    told = {who: (r["verdict"], r["cases"][0]["message"]) for who, r in contest.results().items()}
    assert told["right"] == ("accepted", "")
    assert told["false"][0] == "wrong-answer"
    assert told["silent"] == ("wrong-answer", "it ended without answering ping")
    assert told["buffered"][0] == "time-limit"
    assert "flush" in told["buffered"][1]


def test_a_package_adds_a_language_a_comparison_and_a_report(contest, install):
    env = install("""
from grader import Language, WrongAnswer, hookimpl

class Sed(Language):
    name, extensions, program = "sed", (".sed",), "sed"
    run = ("{program}", "-f", "{source}")

def caseless(expected, output):
    if expected.lower() != output.strip().lower():
        raise WrongAnswer("they differ")

@hookimpl
def grader_languages():
    return [Sed()]

@hookimpl
def grader_comparisons():
    return {"caseless": caseless}

@hookimpl
def grader_reports():
    return {"winner": lambda report: report.standings[0].contestant}
""")
    contest.event("swap", [{"name": "only", "input": "a", "expect": "B"}], compare="caseless")
    contest.entry("idle", "swap.sed", "")
    contest.entry("stream", "swap.sed", "s/a/b/")
    assert contest.grade("events/", "--format", "winner", env=env).stdout == "stream"


def test_an_edited_package_gives_new_verdicts_once_they_are_rejudged(doubling, install):
    doubling.entry("wrong", "double.py", "print(0)")
    assert doubling.verdicts(env=install("")) == {"wrong": "wrong-answer"}
    lenient = HEAD + "@hookimpl\ndef grader_comparisons(): return {'lines': lambda a, b: None}"
    env = install(lenient)
    assert "grade rejudge" in doubling.grade("events/", env=env).stderr
    assert doubling.verdicts(env=env, kept=True) == {"wrong": "wrong-answer"}
    for command in ("rejudge", "apply"):
        doubling.grade(command, env=env)
    assert doubling.verdicts(env=env) == {"wrong": "accepted"}


def test_a_package_that_fails_to_import_is_named(doubling, install):
    assert "the plugin extra failed: ZeroDivisionError" in doubling.error(env=install("1 / 0"))


def test_a_file_that_a_plugin_leaves_open_is_written_out(doubling, tmp_path):
    log = tmp_path / "log"
    doubling.write(
        "events/double/log.py", f"LOG = open({str(log)!r}, 'w')\nnote = lambda t: LOG.write(t)"
    )
    hook = "from .log import note\n@hookimpl\ndef grader_validate(text): note(text)"
    doubling.write("events/double/plugin.py", HEAD + hook)
    doubling.grade("events/", fork=False)
    assert log.read_text() == "254242"
