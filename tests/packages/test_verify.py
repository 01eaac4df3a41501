"""`grade verify` on packages, in a contest and outside one."""

import json

import pytest

from tests.kit import grade, require_language
from tests.packages.kit import (
    CRASHES,
    CURRENT,
    LOOPS,
    RIGHT,
    WRONG,
    Package,
    rows,
    texts,
    verified,
    wrong_on,
)

QUICK = {"limits": {"time_limit": 0.2}}


def agreements(event):
    return {file: row["agrees"] for file, row in rows(event).items()}


def test_the_report_on_a_sound_package(contest, package):
    package.settings(**QUICK)
    package.solution("wrong_answer/triple.py", WRONG)
    package.solution("time_limit_exceeded/loops.py", LOOPS)
    package.solution("run_time_error/crashes.py", CRASHES)
    package.solution("accepted/logic.pl", "main :- halt.")
    package.solution("accepted/old.py", "#!/usr/bin/env python2\nprint 2 * input()")
    package.solution("accepted/a.out", b"\x7fELF\0")
    package.solution("drafts/idea.py", WRONG)
    event = verified(contest)
    assert (event["event"], event["sound"], event["time-limit"]) == ("double", True, 0.2)
    keys = ("file", "expected", "verdict", "points", "agrees")
    assert [tuple(row[key] for key in keys) for row in event["solutions"]] == [
        ("submissions/accepted/logic.pl", "accepted", "unavailable", 0, None),
        ("submissions/accepted/old.py", "accepted", "unavailable", 0, None),
        ("submissions/accepted/right.py", "accepted", "accepted", 1, True),
        ("submissions/wrong_answer/triple.py", "wrong-answer", "wrong-answer", 0, True),
        ("submissions/time_limit_exceeded/loops.py", "time-limit", "time-limit", 0, True),
        ("submissions/run_time_error/crashes.py", "runtime-error", "runtime-error", 0, True),
    ]
    notes = "\n".join(texts(event, "note"))
    assert "prolog" in notes and "a.out is no program" in notes and "drafts is no folder" in notes
    table = [line.split() for line in contest.grade("verify").stdout.splitlines()]
    assert ["Solution", "Verdict", "Points", "Time", "Of", "limit"] in table
    (loops,) = (line for line in table if line[:1] == ["loops.py"])
    assert loops[1:4] == ["time", "limit", "0"] and loops[-1] == "over"


def test_a_solution_in_the_wrong_folder_makes_it_unsound(contest, package):
    package.solution("accepted/late.py", wrong_on(4242))
    package.solution("wrong_answer/right.py", RIGHT)
    package.solution("wrong_answer/crashes.py", CRASHES)
    package.solution("run_time_error/broken.py", "def")
    event = verified(contest, status=1)
    assert [file for file, agrees in agreements(event).items() if agrees] == ["accepted/right.py"]
    assert (
        "accepted/late.py is not as expected: wrong-answer on secret/4242"
        in texts(event, "fail")[0]
    )


@pytest.mark.parametrize(("version", "agrees"), [("legacy", True), ("2025-09", False)])
def test_only_the_older_versions_let_a_slow_solution_be_wrong_too(
    contest, package, version, agrees
):
    package.settings(problem_format_version=version, **QUICK)
    package.solution("time_limit_exceeded/both.py", wrong_on(2, 3, instead="while n == 3: pass"))
    assert agreements(verified(contest, status=None))["time_limit_exceeded/both.py"] is agrees


def test_partly_accepted_solutions(contest, package):
    package.settings(type="scoring")
    package.write("data/testdata.yaml", {"on_reject": "continue", "grader_flags": "always_accept"})
    package.solution("partially_accepted/some.py", wrong_on(3))
    package.solution("partially_accepted/all.py", RIGHT)
    package.solution("accepted/some.py", wrong_on(3))
    found = {
        file: (row["points"], row["agrees"])
        for file, row in rows(verified(contest, status=1)).items()
    }
    assert found == {
        "accepted/right.py": (4, True),
        "accepted/some.py": (3, False),
        "partially_accepted/all.py": (4, False),
        "partially_accepted/some.py": (3, True),
    }


# Each solution, with a pattern that picks it alone, its rules, and the fault that they find
RULES = [
    ("a/a.py", "a", {"required": ["WA"]}, None),
    ("b/b.py", "b/*", {"permitted": ["AC", "RTE"]}, "wrong-answer on secret/3 is not permitted"),
    ("c/one.py", "c/{one,two}.py", {"required": ["TLE"]}, "no case gets time-limit"),
    ("d/d.py", "*/d.py", {"secret/4*": {"required": ["WA"]}}, "no case of secret/4242 gets"),
    ("e/e.py", "e", {"sample": {"permitted": ["AC"]}, "score": [66, 67]}, None),
    ("f/f.py", "f", {"secret": {"score": 50}}, "in secret, not 50"),
    ("g/g.py", "g", {"message": "said no"}, None),
    ("h/h.py", "h", {"sample": {"message": "said no"}}, "the validator says 'said no' of no case"),
]


def test_what_submissions_yaml_expects(contest, package):
    package.settings(**CURRENT, type="scoring")
    tells = "said = sys.stdin.buffer.read().decode('latin-1')\n"
    tells += "leave('judgemessage.txt', 'said ' + said)\n"
    package.validator(tells + "sys.exit(42 if said == answer else 43)", "output_validator/v.py")
    for file, *_ in RULES:
        package.solution(file, wrong_on(3))
    document = {pattern: rules for _, pattern, rules, _ in RULES}
    package.write("submissions/submissions.yaml", document)
    event = verified(contest, status=1)
    for file, *_, fault in RULES:
        assert agreements(event)[file] is not bool(fault)
    faults = [(file, fault) for file, *_, fault in RULES if fault]
    for (file, fault), text in zip(faults, texts(event, "fail"), strict=True):
        assert text.startswith(file) and fault in text


def test_submissions_yaml_names_languages_and_entry_points_and_overrides_folders(contest, package):
    package.settings(**CURRENT)
    package.solution("accepted/script.txt", "read n; echo $((2 * n))")
    package.solution("accepted/two/a.py", WRONG)
    package.solution("accepted/two/b.py", RIGHT)
    package.solution("wrong_answer/both.py", wrong_on(2, 3, instead="print(1 // (n - 3))"))
    package.solution("rejected/crashes.py", CRASHES)
    rules = {
        "accepted/script.txt": {"language": "bash"},
        "accepted/two": {"entrypoint": "b.py"},
        "wrong_answer": {"permitted": ["AC", "WA", "RTE"]},
    }
    package.write("submissions/submissions.yaml", rules)
    assert list(agreements(verified(contest)).values()) == [True] * 5
    package.write("submissions/submissions.yaml", {"accepted": {"permited": ["AC"]}})
    assert "did you mean permitted?" in contest.error("verify")


def test_input_validators_get_their_groups_arguments(contest, package):
    below = "import sys\nn = int(input())\n"
    below += "sys.exit(42 if n < int(sys.argv[1]) else f'{n} is too large')"
    package.write("input_validators/below.py", below)
    package.write("input_validators/shape.ctd", "INT(1, 5000) NEWLINE\n")
    package.write("input_validators/old.viva", "<n>;")
    package.write("data/testdata.yaml", {"input_validator_flags": "9999"})
    package.write("data/invalid_input/spaced.in", b" 1\n")
    event = verified(contest)
    assert {"below.py accepts every input", "shape.ctd accepts every input"} <= {
        *texts(event, "ok")
    }
    assert any("old.viva was not run" in text for text in texts(event, "note"))
    (package.folder / "input_validators/old.viva").unlink()
    package.write("data/secret/testdata.yaml", {"input_validator_flags": {"below": "3"}})
    package.write("data/sample/1.in", "01\n")
    package.write("data/invalid_input/fine.in", "1\n")
    below, shape, missed = texts(verified(contest, status=1), "fail")
    assert below == "below.py refuses secret/3 and 1 more: 3 is too large"
    assert shape.startswith("shape.ctd refuses sample/1: ")
    assert missed == "no input validator refuses invalid_input/fine"


BROKEN = [
    ("zero.py", "pass", "zero.py refuses sample/1 and 3 more: it exited with status 0"),
    ("bad.ctd", "INT(1,\nNEWLINE", "bad.ctd cannot be read"),
    ("bad.cpp", "int main() { oops }", "bad.cpp was not run"),
]


def test_a_broken_input_validator_makes_it_unsound(contest, package):
    require_language("cpp")
    for name, text, _ in BROKEN:
        package.write(f"input_validators/{name}", text)
    findings = sorted(texts(verified(contest, status=1), "fail"))
    for finding, (_, _, told) in zip(findings, sorted(BROKEN), strict=True):
        assert finding.startswith(told)


def test_packages_outside_a_contest_are_never_written_to(tmp_path):
    folder, env = tmp_path / "set", {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    packages = [Package(folder / name, limits=None) for name in ("one", "day2/two", "broken")]
    for package in packages:
        package.cases("secret", 2)
        package.solution("accepted/right.sh", "read n; echo $((2 * n))")
    packages[2].settings(type="submit-answer")
    before = sorted(folder.rglob("*"))

    done = grade("verify", folder, "--format", "json", env=env, status=2)
    events = json.loads(done.stdout)["events"]
    assert [(each["event"], each["sound"]) for each in events] == [
        ("broken", False),
        ("one", True),
        ("two", True),
    ]
    assert "submit-answer" in events[0]["findings"][0]["text"]
    assert done.stderr.count("Derived") == 2
    for args, cwd in (([folder / "one"], None), ([], folder / "one"), (["."], folder / "one")):
        alone = grade("verify", *args, cwd=cwd, env=env)
        assert "1 s, as derived" in alone.stdout and not alone.stderr
    assert sorted(folder.rglob("*")) == before
    assert "grade verify" in grade(folder / "one", status=2).stderr


def test_an_event_of_our_own_has_the_same_json_and_its_mistakes_may_name_a_verdict(doubling):
    doubling.write("events/double/mistakes/triple.py", "# it triples\n" + WRONG)
    doubling.write("events/double/mistakes/exits.py", "# verdict: runtime-error\n" + CRASHES)
    event = verified(doubling)
    assert {
        file: (row["expected"], row["verdict"], row["agrees"]) for file, row in rows(event).items()
    } == {
        "reference.py": ("accepted", "accepted", True),
        "mistakes/exits.py": ("runtime-error", "runtime-error", True),
        "mistakes/triple.py": ("rejected", "wrong-answer", True),
    }
    doubling.write(
        "events/double/mistakes/triple.py", "# it triples\n# verdict: time-limit\n" + WRONG
    )
    (fault,) = texts(verified(doubling, status=1), "fail")
    assert fault.startswith("mistakes/triple.py should get time-limit, not wrong-answer")
    doubling.entry("sample", "double.py", WRONG)
    assert doubling.results()["sample"]["hint"] == "it triples"


def test_a_pattern_that_matches_nothing_is_told_of(contest, package):
    rules = {"accepted/rihgt.py": {"score": 1}, "accepted": {"secret/grup": {"required": ["WA"]}}}
    package.write("submissions/submissions.yaml", rules)
    notes = "\n".join(texts(verified(contest), "note"))
    assert "'accepted/rihgt.py', which matches nothing" in notes and "'secret/grup'" in notes
