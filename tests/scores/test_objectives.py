"""`objective: min`, `max` and `shortest`, through `grade`."""

import csv
import io
import json
import zipfile

import pytest

from tests.kit import grade
from tests.packages.kit import VALIDATOR, Package

JUDGE = """
    from grader import WrongAnswer, hookimpl

    @hookimpl
    def grader_judge(case, output):
        word = output.split()[int(case.input)]
        if word == "wrong":
            raise WrongAnswer("no")
        return {"yes": True, "pass": None}.get(word) if word in ("yes", "pass") else float(word)
"""
CASES = [{"name": "open", "input": "0"}, {"name": "shut", "input": "1", "hidden": True}]
OK = [{"name": "only", "input": "", "expect": "ok"}]
SHORT = "print('ok')"


def optimise(contest, objective, entries, **settings):
    contest.event("task", CASES, plugin=JUDGE, points=100, objective=objective, **settings)
    for who, values in entries.items():
        contest.entry(who, "task.py", f"print({values!r})")


def points(contest, *args, **settings):
    standings = contest.report(*args, **settings)["standings"]
    return {each["contestant"]: each["points"] for each in standings}


def site_text(contest):
    folder = contest.root.parent / "site"
    contest.grade("events/", "--format", "site", "--output", folder)
    return "".join(page.read_text() for page in folder.rglob("*.html"))


@pytest.mark.parametrize(
    ("objective", "expected"),
    [("min", {"a": 62.5, "b": 75, "c": 10}), ("max", {"a": 60, "b": 32.5, "c": 50})],
)
def test_each_case_goes_by_its_own_best(contest, objective, expected):
    optimise(contest, objective, {"a": "10 40", "b": "20 10", "c": "50 wrong"})
    assert points(contest) == expected
    assert contest.verdicts() == {"a": "accepted", "b": "accepted", "c": "wrong-answer"}


def test_under_scoring_all_a_group_earns_its_lowest_share(contest):
    optimise(contest, "min", {"a": "10 40", "b": "20 10", "c": "5 wrong"}, scoring="all")
    assert points(contest) == {"a": 25, "b": 25, "c": 0}


@pytest.mark.parametrize(
    ("objective", "values", "expected"),
    [
        ("min", [0, 0, 5], [100, 100, 0]),
        ("max", [0, 5], [0, 100]),
        ("max", [0, -1], [100, 0]),
        ("max", [-10, -20], [100, 50]),
        ("min", [-10, -20, 3], [50, 100, 0]),
        ("min", [1e-200, 2e-200, 1e300], [100, 50, 0]),
    ],
)
def test_zero_and_negative_values(contest, objective, values, expected):
    optimise(contest, objective, {str(n): f"{each} {each}" for n, each in enumerate(values)})
    assert [each["points"] for each in contest.results().values()] == expected


def test_what_is_no_finite_number_is_the_judges_error(contest):
    optimise(contest, "max", {word: f"{word} 1" for word in ("inf", "nan", "yes", "pass", "3")})
    results = contest.results(status=1)
    assert results.pop("3")["points"] == 100
    assert {each["verdict"] for each in results.values()} == {"judge-error"}
    assert "must be finite" in results["inf"]["cases"][0]["message"]
    assert "needs a raw value" in results["yes"]["cases"][0]["message"]


def test_a_dialogue_gives_a_raw_value_too(contest):
    plugin = """
        from grader import hookimpl

        @hookimpl
        def grader_interact(case, dialogue):
            return int(dialogue.receive())
    """
    contest.event("task", CASES, plugin=plugin, points=100, objective="max")
    for value in ("0", "2", "8"):
        contest.entry(value, "task.py", f"print({value})")
    assert points(contest) == {"0": 0, "2": 25, "8": 100}
    assert set(contest.verdicts().values()) == {"accepted"}


def test_only_counted_entries_set_the_best(contest):
    contest.event("task", OK, points=100, objective="shortest", reference=SHORT)
    before, after = "task@20200101T120000Z.py", "task@20200103T120000Z.py"
    contest.entry("fair", before, SHORT.ljust(50))
    contest.entry("slow", before, SHORT.ljust(100))
    contest.entry("wrong", before, "1")
    contest.entry("late", after, SHORT)
    for who in ("guest", "out", "ignored", "rejected", "ruled"):
        contest.entry(who, before, SHORT)
    contest.entry("guest", "contestant.yaml", "status: unranked")
    contest.entry("out", "contestant.yaml", "status: disqualified")
    rulings = [
        *(
            {"contestant": each, "attempt": before, "verdict": each, "reason": "why"}
            for each in ("ignored", "rejected")
        ),
        {"contestant": "ruled", "event": "task", "points": 7, "reason": "why"},
    ]
    for upsolve in (False, True):
        settings = {"end": "2020-01-02 12:00 UTC", "rulings": rulings, "upsolve": upsolve}
        contest.write("contest.yaml", settings)
        earned = {who: each for who, each in points(contest).items() if each}
        assert earned == {"fair": 100, "guest": 100, "slow": 50, "ruled": 7}
    assert points(contest, "--contestant", "slow") == {"slow": 50}


def test_golf_counts_every_file_and_every_chosen_name(contest):
    contest.event("task", OK, points=100, objective="shortest")
    contest.entry("plain", "task.py", "1\nprint('ok')")
    contest.entry("windows", "task.py", b"\xef\xbb\xbf1\r\nprint('ok')")
    contest.entry("wide", "task.py", "1\r\nprint('ok')".encode("utf-16"))
    contest.entry("folder", "task/main.py", "1\nprint('ok')")
    contest.entry("second", "task/task.py", "import a")
    contest.entry("second", "task/a.py", SHORT)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("wrapper/a-name-that-spells-it.py", SHORT + " " * 1000)
        archive.writestr("wrapper/x.txt", "")
    contest.entry("named", "task.zip", packed.getvalue())
    sizes = {who: each["value"] for who, each in contest.results().items()}
    alike = dict.fromkeys(("plain", "windows", "wide", "folder"), 13)
    assert sizes == alike | {"second": 8 + 11 + 4, "named": 1011 + 24 + 5}
    assert "Failed entries" not in contest.grade("events/").stdout


def test_golf_leaves_included_code_out_and_gives_nothing_for_a_part(contest):
    cases = [{"name": g, "group": g, "input": g, "expect": g} for g in ("a", "b")]
    contest.event("task", cases, points={"a": 40, "b": 60}, objective="shortest")
    contest.write("events/task/include/python/given.py", "text = input()")
    contest.entry("right", "task.py", source := "from given import*\nprint(text)")
    contest.entry("part", "task.py", "print('b')")
    assert points(contest) == {"right": 100, "part": 0}
    assert contest.results()["right"]["value"] == len(source)


def test_every_report_has_the_value_beside_the_best(contest):
    optimise(contest, "min", {"a": "10 40", "b": "20 80"})
    assert "b/task.py  value 100 (best 50)" in contest.grade("events/").stdout
    result = contest.results()["b"]
    assert [(each["value"], each["best"]) for each in (result, *result["cases"])] == [
        *((100, 50), (20, 10), (80, 40))
    ]
    rows = csv.DictReader(io.StringIO(contest.grade("events/", "--format", "csv").stdout))
    assert [(row["task value"], row["task best"]) for row in rows] == [("50", "50"), ("100", "50")]
    junit = contest.grade("events/", "--format", "junit").stdout
    assert '<property name="best" value="50" />' in junit
    assert 'failures="0" errors="0">' in junit
    shown = contest.grade("events/", "--format", "gradescope", "--contestant", "b").stdout
    assert json.loads(shown)["score"] == 50
    assert "value 20 (best 10) on 1 case" in shown
    contest.grade("events/", "--output", earlier := contest.root.parent / "earlier.json")
    contest.entry("c", "task.py", "print(5, 20)")
    changed = " ".join(contest.grade("events/", "--since", earlier).stdout.split())
    assert "now accepted, 25 points, value 100 (best 25)" in changed
    assert "b/task.py" not in contest.grade("log").stdout


@pytest.mark.parametrize("feedback", ["verdict", "public", "full"])
def test_raw_values_go_no_further_than_feedback(contest, feedback):
    optimise(contest, "min", {"a": "771 881000", "b": "773 883000"})
    contest.write("contest.yaml", {"feedback": feedback})
    student = contest.grade("events/", "--format", "gradescope", "--contestant", "b").stdout
    checked = contest.grade("check", "submissions/b/task.py", "--format", "json").stdout
    assert ("883000" in checked, json.loads(checked)["results"][0]["points"]) == (
        feedback == "full",
        100,
    )
    for text in (site_text(contest), student):
        assert ("773" in text, "771" in text) == (feedback != "verdict",) * 2
        assert ("883," in text, "881," in text) == (feedback == "full",) * 2


def test_a_frozen_entry_sets_no_best_in_public(contest):
    contest.event("task", OK, points=100, objective="shortest")
    contest.write("contest.yaml", {"freeze": "2020-01-02 12:00 UTC"})
    contest.entry("early", "task@20200101T120000Z.py", SHORT.ljust(987))
    contest.entry("frozen", "task@20200103T120000Z.py", SHORT.ljust(329))
    assert points(contest) == {"frozen": 100, "early": 33.333333}
    student = contest.grade("events/", "--format", "gradescope", "--contestant", "early").stdout
    for text in (site_text(contest), student):
        assert "987 bytes (best 987)" in text
        assert "329" not in text
        assert "33.3" not in text


def test_outcomes_are_reused_only_where_a_number_means_the_same(contest):
    optimise(contest, None, {"a": "0.5 0.5", "b": "0.25 0.25"})
    assert points(contest) == {"a": 50, "b": 25}
    optimise(contest, "max", {})
    assert points(contest) == {"a": 100, "b": 50}
    optimise(contest, "min", {})
    assert points(contest) == {"b": 100, "a": 50}
    assert "with the objective min" in " ".join(contest.grade("log").stdout.split())
    optimise(contest, None, {})
    assert points(contest) == {"a": 50, "b": 25}


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ({"objective": "least"}, "objective must be min, max or shortest, not 'least'"),
        ({"objective": "shortest", "scoring": "each"}, "scoring cannot be each"),
        ({"objective": "shortest"}, "icpc does not rank by points"),
    ],
)
def test_what_cannot_be_honoured_is_refused(contest, settings, told):
    contest.event("task", OK, **settings)
    contest.write("contest.yaml", {"ranking": "icpc", "start": "2020-01-01 12:00 UTC"})
    assert told in contest.error()


@pytest.mark.parametrize("plugin", [{}, {"plugin": "# It has no judge."}])
def test_an_objective_with_no_judge_is_named(contest, plugin):
    contest.event("task", OK, objective="min", **plugin)
    assert "has the objective min, so its plugin.py needs a grader_judge" in contest.error()


def test_verify_takes_a_worse_answer_for_a_caught_mistake(contest):
    plugin = JUDGE.replace("word = output.split()[int(case.input)]", "word = str(len(output))")
    contest.event("task", CASES, plugin=plugin, objective="max", reference="print('x' * 9999)")
    contest.write("events/task/mistakes/weak.py", "print('x' * 999)")
    shown = " ".join(contest.grade("verify").stdout.split())
    assert "with value 20,000" in shown
    assert "weak.py is accepted, and beside the references earns 0.1 points" in shown
    contest.event("task", CASES, plugin=plugin, objective="min", reference="print('x' * 9999)")
    assert "empty output does as well as the references" in contest.grade("verify", status=1).stdout


@pytest.mark.parametrize("published", [[], ["task"]])
def test_a_pack_carries_the_objective(contest, tmp_path, published):
    optimise(contest, "min", {"a": "7 8"}, reference="print(1, 1)")
    contest.write("contest.yaml", {"publish-judges": published})
    contest.grade("pack", tmp_path / "pack.zip")
    zipfile.ZipFile(tmp_path / "pack.zip").extractall(tmp_path / "home")
    home = next((tmp_path / "home").rglob("events")).parent
    assert "the lowest value earns most" in grade("show", "task", cwd=home).stdout
    (home / "task.py").write_text("print(7, 8)")
    checked = grade("check", "task.py", cwd=home, status=None).stdout
    assert ("value 7" in checked) == bool(published)


def test_a_packages_lowest_total_wins(contest, tmp_path):
    settings = {"type": "scoring", "validation": "custom score", "grading": {"objective": "min"}}
    package = Package(contest.root / "events/task", **settings)
    package.cases("sample", 1)
    package.cases("secret", 2, 3)
    check = "n = int(input())\nif n: leave('score.txt', n)\nsys.exit(42 if n else 43)\n"
    package.write("output_validators/check.py", VALIDATOR + check)
    for value in ("0", "10", "40"):
        contest.entry(value, "task.py", f"print({value})")
    assert points(contest) == {"10": 100, "40": 25, "0": 0}
    result = contest.results()["40"]
    assert (result["verdict"], result["value"], result["best"]) == ("accepted", 120, 30)
    contest.write("contest.yaml", {"events": [{"name": "task", "points": 8}]})
    assert points(contest) == {"10": 8, "40": 2, "0": 0}
    contest.grade("pack", tmp_path / "pack.zip")
    zipfile.ZipFile(tmp_path / "pack.zip").extractall(tmp_path / "home")
    home = next((tmp_path / "home").rglob("events")).parent
    assert "the lowest value earns most" in grade("show", "task", cwd=home).stdout


@pytest.mark.parametrize(("price", "earned"), [({}, 0), ({"reject_score": 30}, 50)])
def test_no_failure_is_free_where_the_lowest_total_wins(contest, price, earned):
    settings = {"type": "scoring", "validation": "custom score", "grading": {"objective": "min"}}
    package = Package(contest.root / "events/task", **settings)
    package.cases("secret", 2, 3)
    lenient = {"on_reject": "continue", "grader_flags": "accept_if_any_accepted"}
    package.write("data/secret/testdata.yaml", json.dumps(lenient | price))
    check = "n = int(input())\nif n: leave('score.txt', n)\nsys.exit(42 if n else 43)\n"
    package.write("output_validators/check.py", VALIDATOR + check)
    contest.entry("right", "task.py", "print(10)")
    contest.entry("half", "task.py", "print(10 if input() == '2' else 0)")
    assert points(contest) == {"right": 100, "half": earned}


@pytest.mark.parametrize("garbled", [b"pri", b"\x00\xff\x00\x00\x01"])
def test_a_ruling_in_golf_costs_the_others_nothing(contest, garbled):
    cases = [{"name": "one", "input": 1, "expect": 1}]
    contest.event("task", cases, objective="shortest", points=100)
    contest.entry("honest", "task.py", "print(1)")
    contest.write("submissions/folder/task/solution.py", "print(1)")
    contest.write("submissions/unlucky/task.py", garbled)
    ruling = {
        "contestant": "unlucky",
        "attempt": "task.py",
        "verdict": "accepted",
        "reason": "Mail",
    }
    contest.write("contest.yaml", {"rulings": [ruling]})
    assert points(contest) == {"honest": 100, "folder": 100, "unlucky": 100}
