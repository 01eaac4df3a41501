"""What is read from a package, and what is refused."""

import os

import pytest

from tests.kit import require, require_language
from tests.packages.kit import (
    CURRENT,
    RIGHT,
    WRONG,
    add_package,
    all_verified,
    case_verdicts,
    enter,
    refusals,
    rows,
    scores_by_event,
    texts,
    verified,
    wrong_on,
)


def test_each_version_is_graded_in_place(contest):
    versions = {"unstated": None, "old": "legacy", "draft": "2023-07-draft", "new": "2025-09"}
    packages = []
    for name, version in versions.items():
        packages.append(add_package(contest, name, problem_format_version=version))
        packages[-1].solution("accepted/right.py", RIGHT)
        enter(contest, name, right=RIGHT, wrong=WRONG)
    before = [package.snapshot() for package in packages]
    wanted = {"right": ("accepted", 1), "wrong": ("wrong-answer", 0)}
    assert scores_by_event(contest) == dict.fromkeys(versions, wanted)
    assert [event["sound"] for event in all_verified(contest).values()] == [True] * 4
    assert [package.snapshot() for package in packages] == before


def test_a_package_and_an_event_of_our_own_share_a_contest(contest, package):
    contest.event(
        "echo", cases=[{"name": "a", "input": "a", "expect": "a"}], reference="print('a')"
    )
    enter(contest, both=RIGHT)
    contest.entry("both", "echo.py", "print(input())")
    assert contest.report()["standings"] == [{"rank": 1, "contestant": "both", "points": 2}]


def test_cases_come_in_order_of_their_base_names_and_only_samples_are_public(contest, empty):
    for name in ("secret/a-1", "secret/a", "secret/B", "secret/a0/z", "secret/10", "sample/9"):
        empty.case(name, 1)
    enter(contest, right=RIGHT)
    cases = contest.results()["right"]["cases"]
    order = ["sample/9", "secret/10", "secret/B", "secret/a", "secret/a-1", "secret/a0/z"]
    assert [case["name"] for case in cases] == order
    assert [case["hidden"] for case in cases] == [False, *[True] * 5]


def test_input_arrives_byte_for_byte(contest, empty):
    data = b"\xef\xbb\xbf\n\n  a\r\n\xff\x00 no end"
    empty.case("secret/bytes", data, data.hex())
    enter(contest, hexdump="import sys; print(sys.stdin.buffer.read().hex())")
    assert contest.verdicts() == {"hexdump": "accepted"}


def test_a_case_that_groups_share_by_links_runs_once(contest, empty):
    empty.cases("secret/a", 1, 2)
    empty.cases("secret/b", 3)
    for name in ("1.in", "1.ans", "2.in", "2.ans"):
        (empty.folder / "data/secret/b" / name).symlink_to(f"../a/{name}")
    (empty.folder / "data/secret/c").symlink_to("a")
    enter(contest, right=RIGHT)
    report = contest.report()
    assert list(case_verdicts(report["results"][0]).values()) == ["accepted"] * 7
    assert report["runs"]["executed"] == 3
    assert contest.report()["runs"]["executed"] == 0


LINKS = [
    "data/secret/2.ans",
    "data/secret/more",
    "data/secret/testdata.yaml",
    "attachments/a.txt",
    "problem_statement/problem.en.tex",
    "include/python3/a.py",
    ".timelimit",
    "problem.yaml",
]


def test_a_link_that_leaves_the_package_is_refused(contest, tmp_path):
    outside = tmp_path / "outside"
    outside.write_text("name: private words\n")
    for number, link in enumerate(LINKS):
        path = add_package(contest, f"p{number}", limits=None).folder / link
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.symlink_to(os.path.relpath(outside, path.parent))
    told = list(zip(LINKS, refusals(contest).values(), strict=True))
    for command in (["events/"], ["show", "p0"], ["verify"], ["pack", "out.zip"]):
        told.append((LINKS[0], contest.error(*command)))
    for link, error in told:
        assert f"{link} is a link that leaves the package" in error
        assert "private words" not in error


def test_a_solution_that_is_such_a_link_is_not_run(contest, package, tmp_path):
    (tmp_path / "outside.py").write_text(RIGHT)
    (package.folder / "submissions/accepted/link.py").symlink_to(tmp_path / "outside.py")
    event = verified(contest, status=1)
    assert list(rows(event)) == ["accepted/right.py"]
    assert "leaves the package" in texts(event, "fail")[0]


def test_links_in_a_circle_are_an_error(contest, package):
    (package.folder / "data/secret/again").symlink_to(".")
    assert "in a circle" in contest.error()


BAD_SETTINGS = [
    ({"problem_format_version": "2031-01"}, "the format version '2031-01' is not supported"),
    ({**CURRENT, "type": "submit-answer"}, "the type 'submit-answer' is not supported"),
    (
        {"type": "scoring", "grading": {"objective": "least"}},
        "objective must be max or min",
    ),
    ({"validator_flag": "case_sensitive"}, "did you mean validator_flags?"),
    ({"validator_flags": "float_tolerance"}, "float_tolerance needs a number"),
    ({"validator_flags": "any_order"}, "the default validator has no flag 'any_order'"),
    ({"validation": "custom"}, "has no output validator"),
    ({"limits": {"memory": "lots"}}, "memory must be a number from 1 to 65536, not 'lots'"),
    ({"limits": {"compilation_time": 600}}, "compilation_time of over 60 is not supported"),
]


def test_what_is_not_supported_in_the_settings_is_refused_by_name(contest):
    for number, (settings, _) in enumerate(BAD_SETTINGS):
        add_package(contest, f"p{number}", **settings)
    told = refusals(contest)
    for number, (_, named) in enumerate(BAD_SETTINGS):
        assert named in told[f"p{number}"]


BAD_FILES = [
    ("static_validator/check.py", "", "a static validator is not supported"),
    ("data/secret/test_group.yaml", "static_validation_score: 5", "needs a static validator"),
    ("data/secret/testdata.yaml", "grader_flags: median", "has no flag 'median'"),
    ("data/secret/testdata.yaml", "grading: custom", "graders/ has no program"),
    ("data/secret/testdata.yaml", "max_score: 5", "only for a problem of the type scoring"),
    ("data/secret/5.in", "5", "5.in has no 5.ans"),
    ("data/secret/2.in", "version https://git-lfs.example/v1\noid 0\n", "git lfs pull"),
]


def test_what_is_not_supported_in_the_files_is_refused_by_name(contest):
    for number, (name, content, _) in enumerate(BAD_FILES):
        add_package(contest, f"p{number}").write(name, content)
    told = refusals(contest)
    for number, (_, _, named) in enumerate(BAD_FILES):
        assert named in told[f"p{number}"]


def test_a_case_that_has_lost_its_input_is_told_of(contest, package):
    (package.folder / "data/secret/3.in").unlink()
    assert "data/secret/3.ans has no 3.in" in contest.grade("events/").stderr
    assert not verified(contest, status=1)["sound"]


def test_arguments_and_files_reach_the_entry_which_may_change_them(contest, empty):
    empty.settings(**CURRENT)
    empty.write("data/secret/test_group.yaml", {"args": ["two words"]})
    empty.case("secret/a", 0, "two words | text\n")
    empty.case("secret/b", 0, "own | other\n")
    empty.write("data/secret/b.yaml", {"args": ["own"]})
    empty.write("data/secret/a.files/in/x.txt", "text")
    empty.write("data/secret/b.files/in/x.txt", "other")
    source = "import sys\nprint(sys.argv[1], '|', open('in/x.txt').read())\nopen('in/x.txt', 'w')"
    enter(contest, reads=source)
    assert contest.verdicts() == {"reads": "accepted"}


def test_constants_are_filled_in_everywhere_but_in_data_and_entries(contest, empty):
    empty.settings(**CURRENT, constants={"k": 2, "eps": {"value": 0.5, "tex": "half"}})
    empty.case("secret/a", 2, "4.4 {{k}}\n")
    empty.write("data/test_group.yaml", "output_validator_args: [float_tolerance, '{{eps}}']")
    empty.write("include/python3/given.py", "K = {{k}}\n")
    empty.write("statement/problem.en.md", "Multiply by {{k}}, to within {{eps.tex}}.\n")
    empty.solution("accepted/a.py", "print({{k}} * int(input()), '{' + '{k}}')")
    enter(contest, plain="from given import K\nprint(K * int(input()), '{{k}}')")
    assert contest.verdicts() == {"plain": "accepted"}
    assert verified(contest)["sound"]
    assert "Multiply by 2, to within half." in contest.grade("show", "double").stdout


def test_included_files_join_by_language_or_by_default(contest, package):
    require_language("cpp")
    package.write("include/python3/main.py", "from double import twice\nprint(twice(int(input())))")
    driver = "#include <cstdio>\nint twice(int);\n"
    driver += 'int main() { int n; scanf("%d", &n); printf("%d", twice(n)); }'
    package.write("include/cpp/driver.cpp", driver)
    package.write("include/default/factor", "2")
    package.solution("accepted/right.py", "def twice(n): return n + n")
    enter(contest, python="def twice(n): return 2 * n")
    contest.entry("cpp", "double.cpp", "int twice(int n) { return 2 * n; }")
    contest.entry("bash", "double.sh", "read n; echo $((n * $(cat factor)))")
    report = contest.report()
    assert [each["verdict"] for each in report["results"] + report["references"]] == [
        "accepted"
    ] * 4


def test_a_driver_may_ask_for_a_name_of_its_own(contest, package):
    driver = "import sys\nfrom solution import double\nprint(double(int(sys.stdin.read())))"
    package.write("include/python3/__main__.py", driver)
    package.solution("accepted/right.py", "def double(n): return n + n")
    enter(contest, entry="def double(n): return 2 * n")
    assert verified(contest)["sound"]
    assert contest.verdicts() == {"entry": "accepted"}


def test_an_included_main_file_replaces_a_solutions_own(contest, package):
    require_language("c")
    driver = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", twice(n)); }'
    package.write("include/c/main.c", "int twice(int);\n" + driver)
    package.solution("accepted/two/main.c", "int main() { return 1; }")
    package.solution("accepted/two/work.c", "int twice(int n) { return 2 * n; }")
    assert rows(verified(contest))["accepted/two"]["agrees"]


@pytest.mark.parametrize("name", ["output_validators/check.py", "data/secret/n=1.in"])
def test_a_part_that_would_be_passed_over_is_warned_of(contest, package, name):
    package.write(name, "1")
    assert name.partition("/")[0] in contest.grade("events/").stderr
    assert not verified(contest, status=1)["sound"]


def test_a_validator_with_a_name_that_is_not_allowed_is_never_left_out(contest, package):
    package.settings(**CURRENT, verified="yes")
    package.write("output_validator/my check.py", "exit(42)")
    assert "has no output validator" in contest.error()


def test_languages_and_the_size_of_code_can_be_limited(contest, package):
    package.settings(**CURRENT, languages=["python3"], limits={"time_limit": 1, "code": 1})
    enter(contest, short=RIGHT, long=RIGHT + "#" * 1024)
    contest.entry("bash", "double.sh", "read n; echo $((2 * n))")
    notes = {who: (each["verdict"], each["note"]) for who, each in contest.results().items()}
    assert notes == {
        "short": ("accepted", None),
        "long": ("compile-error", "its code passes the event's limit of 1 KiB"),
        "bash": ("compile-error", "this event takes only python"),
    }


def test_python_runs_on_pypy_unless_the_contest_chooses(contest, package):
    require("pypy3")
    enter(contest, asks="import sys\nprint(int(input()) * (2 if 'PyPy' in sys.version else 0))")
    assert contest.verdicts() == {"asks": "wrong-answer"}
    (contest.root / "contest.yaml").unlink()
    result = contest.results()["asks"]
    assert (result["verdict"], result["language"]) == ("accepted", "python")
    assert "pypy3" in contest.grade("show", "double").stdout


@pytest.mark.slow
def test_a_stop_gives_the_same_outcomes_for_any_number_of_jobs(contest, empty):
    empty.cases("secret", *range(100, 140))
    enter(contest, late=wrong_on(125, 135))
    one, many = (contest.results("--no-cache", "-j", jobs)["late"] for jobs in (1, 4))
    assert case_verdicts(one) == case_verdicts(many)
    assert [*case_verdicts(one).values()] == ["accepted"] * 25 + ["wrong-answer"] + ["not-run"] * 14
