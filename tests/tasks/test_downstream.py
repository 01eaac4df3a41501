"""An event with arguments, files and a clock, through every command."""

import json
import zipfile

import pytest

from tests.kit import grade, require

GENERATOR = """
    from grader import hookimpl

    @hookimpl
    def grader_generate(rng):
        count = rng.randint(1, 4)
        files = {f"logs/{n}.txt": {"text": f"{rng.randint(0, 99)}\\n"} for n in range(count)}
        return {"args": ["logs"], "files": files, "now": "2008-02-20 10:00 UTC"}
"""
SOLUTION = """
import pathlib, sys, time
numbers = [int(path.read_text()) for path in pathlib.Path(sys.argv[1]).iterdir()]
unit = open(r"C:\\Scripts\\Unit.txt").read().strip()
print(time.gmtime().tm_year, {}(numbers), unit, file=open(r"C:\\Temp\\Sum.txt", "w"))
"""
RIGHT, WRONG = SOLUTION.format("sum"), SOLUTION.format("max")


def case(name, *numbers, **more):
    return {
        "name": name,
        "args": ["two words"],
        "now": "2008-02-20 10:00 PST",
        "files": {f"two words/{n}.txt": {"text": str(each)} for n, each in enumerate(numbers)},
        "expect-files": {r"C:\Temp\Sum.txt": {"text": f"2008 {sum(numbers)}.0 kg"}},
        **more,
    }


@pytest.fixture
def summing(contest):
    require("faketime")
    contest.event("task", reference=RIGHT, plugin=GENERATOR, tolerance="1e-9", scoring="each")
    contest.write("expected/unit.txt", "kg\n")
    cases = [case("three", 100, 200, 300), case("four", 5, 6, 7, 8), case("z", 424242, hidden=True)]
    cases[0]["files"] |= {"empty/": None, "logo.bin": "logo.bin"}
    contest.write("expected/logo.bin", b"\0\1\2")
    fixtures = {"files": {r"C:\Scripts\Unit.txt": "unit.txt"}, "generate": [{"count": 4}]}
    contest.write("expected/task.yaml", {**fixtures, "cases": cases})
    contest.fix_seed()
    contest.write("events/task/mistakes/largest.py", f"# the largest is taken{WRONG}")
    contest.write("events/task/statement.md", "Add the numbers up.")
    return contest


@pytest.mark.slow
def test_the_reference_answers_the_files_of_generated_cases_and_the_cache_keeps_them(summing):
    summing.entry("right", "task.py", RIGHT + "print('Done.')")
    summing.entry("silent", "task.py", "pass")
    results = summing.results()
    assert results["right"]["verdict"] == "accepted"
    messages = {case["message"] for case in results["silent"]["cases"]}
    assert messages == {r"it did not write the file C:\Temp\Sum.txt"}
    assert summing.report()["runs"]["executed"] == 0
    summing.write("expected/unit.txt", "lb\n")
    assert summing.results(status=1)["right"]["verdict"] == "wrong-answer"


def test_check_shows_the_case_the_difference_the_smallest_case_and_the_hint(summing):
    entry = summing.write("task.py", WRONG)
    said = " ".join(summing.grade("check", entry, status=1).stdout.split())
    assert "Arguments 'two words' Clock 2008-02-20 10:00 PST" in said
    assert r"Expected C:\Temp\Sum.txt 2008 600.0 kg You wrote 2008 300 kg ^" in said
    assert "This matches a known mistake: the largest is taken" in said
    assert "424242" not in said
    told = json.loads(summing.grade("check", entry, "--format", "json", status=1).stdout)
    smallest = told["smallest"]
    assert smallest["files"].keys() == {r"C:\Scripts\Unit.txt", "logs/0.txt", "logs/1.txt"}
    assert smallest["file"] == {
        "name": r"C:\Temp\Sum.txt",
        "expected": "2008 2 kg\n",
        "written": "2008 1 kg\n",
    }


def test_show_and_the_site_present_the_public_cases(summing, tmp_path):
    summing.grade("events/", "--format", "site", "--output", tmp_path / "site")
    (page,) = (path.read_text() for path in (tmp_path / "site/events").iterdir())
    for shown in (summing.grade("show", "task").stdout, page):
        for part in ("Arguments", "File two words/1.txt", r"Writes C:\Temp\Sum.txt", "600.0 kg"):
            assert part in shown
        assert "(binary, 3 bytes" in shown
        assert "within 1e-9 absolute or 1e-9 relative" in shown
        assert "424242" not in shown


@pytest.mark.slow
def test_verify_finds_it_sound(summing):
    said = summing.grade("verify").stdout
    assert "mistakes/largest.py is caught" in said
    assert "the generator repeats itself" in said


def test_it_works_in_a_pack_which_keeps_hidden_files_back(summing, tmp_path):
    summing.write("events/task/include/python/helper.py", "")
    summing.grade("pack", tmp_path / "pack.zip")
    with zipfile.ZipFile(tmp_path / "pack.zip") as pack:
        assert not any(b"424242" in pack.read(name) for name in pack.namelist())
        pack.extractall(tmp_path / "pack")
    (tmp_path / "pack/task.py").write_text(f"import helper, os\nos.listdir('.'){RIGHT}")
    grade("check", "task.py", cwd=tmp_path / "pack")
    (tmp_path / "pack/task.py").write_text(WRONG)
    assert (
        "the largest is taken" in grade("check", "task.py", cwd=tmp_path / "pack", status=1).stdout
    )
    assert (
        grade("show", "task", cwd=tmp_path / "pack").stdout == summing.grade("show", "task").stdout
    )


def test_a_judge_finds_written_and_given_files_by_any_spelling(contest):
    judge = """
        from grader import hookimpl

        @hookimpl
        def grader_judge(case, files):
            assert sorted(files) == [r"C:\\Temp\\out.txt", "sub/b"], files
            return files["c:/temp/OUT.txt"] == case.files["IN.TXT"] + case.args[0].encode()
    """
    contest.event(
        "task", [{"name": "a", "args": ["b"], "files": {"in.txt": {"text": "a"}}}], plugin=judge
    )
    source = "import os\nos.mkdir('sub')\nopen('sub/b', 'w')\n"
    source += "open(r'c:\\temp\\out.txt', 'w').write('ab')"
    contest.entry("one", "task.py", source)
    assert contest.verdicts() == {"one": "accepted"}


@pytest.mark.parametrize("drawn", ["'1'", "{'args': [1], 'expect': 2}"])
def test_a_references_scratch_file_is_no_answer_where_none_was_asked_for(contest, drawn):
    plugin = f"from grader import hookimpl\n@hookimpl\ndef grader_generate(): return {drawn}"
    reference = "open('scratch', 'w').write('x'); print(2)"
    contest.event("task", generate=[{"count": 1}], reference=reference, plugin=plugin)
    contest.entry("one", "task.py", "print(2)")
    assert contest.verdicts() == {"one": "accepted"}


@pytest.mark.parametrize(
    ("drawn", "cause"),
    [
        ("{'files': {'../a': b''}}", "leaves the working directory"),
        ("{'arg': []}", "did you mean args?"),
        ("{'args': 'a b'}", "args must be a list"),
        ("{'now': '2008-02-20 10:00'}", "has no known time zone"),
    ],
)
def test_a_bad_mapping_names_the_generator(contest, drawn, cause):
    plugin = f"from grader import hookimpl\n@hookimpl\ndef grader_generate(): return {drawn}"
    contest.event("task", generate=[{"count": 1}], reference="print(1)", plugin=plugin)
    said = contest.error()
    assert "grader_generate" in said
    assert cause in said
