"""Groups and scores, in the older way and in the newer."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.judging.tree.stops import stops_of
from grader.core.judging.tree.tally import summed_up
from grader.core.judging.tree.walking import TreeWalk
from grader.model import Case, Outcome, Verdict
from grader.model.groups import Aggregate, Group, Rejection
from tests.packages.kit import (
    CRASHES,
    CURRENT,
    RIGHT,
    WRONG,
    Package,
    case_verdicts,
    enter,
    scores,
    scores_by_event,
    wrong_on,
)

PARTLY = "partially-accepted"


def with_subtasks(package):
    """`small` has the inputs 2 and 3, and `large` has 4 and 5."""
    package.cases("sample", 1)
    package.cases("secret/a-small", 2, 3)
    package.cases("secret/b-large", 4, 5)
    return package


@pytest.fixture
def subtasks(empty):
    return with_subtasks(empty)


def older(package, **settings):
    package.settings(type="scoring", **settings)
    root = {"on_reject": "continue", "range": "0 100", "grader_flags": "ignore_sample"}
    package.write("data/testdata.yaml", root)
    package.write("data/sample/testdata.yaml", {"accept_score": 0, "grader_flags": ""})
    package.write(
        "data/secret/testdata.yaml", {"grader_flags": "first_error accept_if_any_accepted"}
    )
    for group, points in (("a-small", 30), ("b-large", 70)):
        fields = {"on_reject": "break", "accept_score": points, "grader_flags": "min"}
        package.write(f"data/secret/{group}/testdata.yaml", fields)


def newer(package, small=None, large=None, **secret):
    package.settings(**CURRENT, type="scoring")
    package.write("data/secret/test_group.yaml", secret)
    package.write("data/secret/a-small/test_group.yaml", {"max_score": 30, **(small or {})})
    package.write("data/secret/b-large/test_group.yaml", {"max_score": 70, **(large or {})})


def drafted(package):
    package.settings(problem_format_version="2023-07-draft", type="scoring")
    package.write(
        "data/secret/a-small/testdata.yaml", {"scoring": {"score": 30, "aggregation": "min"}}
    )


def older_draft(package):
    older(package, problem_format_version="2023-07-draft")


def test_subtasks_earn_their_points(contest):
    ways = {each.__name__: each for each in (older, older_draft, drafted, newer)}
    partial = {"small": wrong_on(5), "large": wrong_on(2), "sample": wrong_on(1)}
    for name, configure in ways.items():
        configure(with_subtasks(Package(contest.root / "events" / name)))
        enter(contest, name, right=RIGHT, none=WRONG, **partial)
    wanted = {
        "right": ("accepted", 100),
        "small": (PARTLY, 30),
        "large": (PARTLY, 70),
        "none": ("wrong-answer", 0),
        "sample": ("accepted", 100),
    }
    assert scores_by_event(contest) == dict.fromkeys(ways, wanted)
    for name in ways:
        shown = contest.grade("show", name).stdout
        assert "100 (sample 0, secret/a-small 30, secret/b-large 70)" in shown
        entry = f"submissions/small/{name}.py"
        said = contest.grade("check", entry, "--format", "gradescope", status=1).stdout
        assert [test["score"] for test in json.loads(said)["tests"]] == [0, 30, 0]


def test_on_reject_says_whether_a_group_goes_on(contest, subtasks):
    older(subtasks)
    enter(contest, first=wrong_on(2, 4))
    subtasks.write("data/secret/b-large/testdata.yaml", {"grader_flags": "always_accept sum"})
    result = contest.results()["first"]
    assert [*case_verdicts(result).values()][1:] == [
        "wrong-answer",
        "not-run",
        "wrong-answer",
        "accepted",
    ]
    assert result["points"] == 1


MODES = [
    ("", "runtime-error", 0),
    ("first_error", "wrong-answer", 0),
    ("always_accept", PARTLY, 18),
    ("accept_if_any_accepted avg", PARTLY, 4.5),
    ("min always_accept max", "accepted", 10),
]


def test_the_default_graders_modes(contest):
    fields = {"on_reject": "continue", "accept_score": 10, "reject_score": -1}
    wanted = {}
    for number, (flags, verdict, points) in enumerate(MODES):
        package = Package(contest.root / f"events/p{number}", type="scoring")
        package.cases("secret", 1, 2, 3, 4)
        package.write("data/secret/testdata.yaml", {**fields, "grader_flags": flags})
        enter(contest, f"p{number}", mixed=wrong_on(2, 3, instead="print(1 // (n - 3))"))
        wanted[f"p{number}"] = {"mixed": (verdict, points)}
    assert scores_by_event(contest) == wanted


SAYS_SCORE = """
    said = input().split()
    if said[1:]:
        leave(said[1], said[0])
    sys.exit(43 if said[2:] else 42)
"""


def test_a_validators_score_replaces_the_usual_one(contest, subtasks):
    older(subtasks, validation="custom score")
    subtasks.validator(SAYS_SCORE)
    enter(contest, usual="print(1)", less="print(12.5, 'score.txt')", over="print(99, 'score.txt')")
    wanted = {"usual": ("accepted", 100), "less": (PARTLY, 25), "over": ("judge-error", 0)}
    assert scores(contest, status=1) == wanted
    assert (
        "25 of 100 points" in contest.grade("check", "submissions/less/double.py", status=1).stdout
    )
    said = contest.grade("check", "submissions/less/double.py", "--format", "gradescope", status=1)
    assert [test["status"] for test in json.loads(said.stdout)["tests"]] == ["failed"]
    assert "less than the full points" in contest.grade("events/", status=1).stdout


def test_scores_and_multipliers_in_the_newer_way(contest, subtasks):
    newer(subtasks, {"score_aggregation": "sum"}, {"score_aggregation": "min"})
    subtasks.validator(SAYS_SCORE, "output_validator/check.py")
    enter(
        contest,
        half="print(0.5, 'score_multiplier.txt')",
        ten="print(10, 'score.txt')",
        none="print(0, 'score_multiplier.txt')",
        over="print(16, 'score.txt')",
        negative="print(-1, 'score.txt')",
        rejected="print(1, 'score.txt', 'no')",
    )
    errors = dict.fromkeys(("over", "negative", "rejected"), ("judge-error", 0))
    earned = {"half": (PARTLY, 50), "ten": (PARTLY, 30), "none": (PARTLY, 0)}
    assert scores(contest, status=1) == earned | errors


def test_a_score_may_have_no_maximum(contest, empty):
    empty.settings(**CURRENT, type="scoring")
    empty.cases("secret", 1, 2)
    empty.write("data/secret/test_group.yaml", {"max_score": "unbounded"})
    empty.validator(SAYS_SCORE, "output_validator/check.py")
    enter(contest, much="print(700, 'score.txt')", silent="print(1)")
    assert scores(contest, status=1) == {"much": ("accepted", 1400), "silent": ("judge-error", 0)}
    checked = contest.grade("check", "submissions/much/double.py").stdout
    assert checked == "double.py  accepted  1,400 points\n"


def test_a_rejected_case_earns_nothing_where_there_is_no_maximum(contest, empty):
    empty.settings(**CURRENT, type="scoring")
    empty.cases("secret", 1, 2)
    empty.write("data/secret/test_group.yaml", {"max_score": "unbounded"})
    empty.validator(SAYS_SCORE, "output_validator/check.py")
    enter(contest, half="assert input() == '1'; print(7, 'score.txt')")
    assert scores(contest) == {"half": (PARTLY, 7)}


def test_a_group_may_require_another(contest, subtasks):
    newer(subtasks, {"require_pass": "sample"}, {"require_pass": ["secret/a-small"]})
    enter(contest, small=wrong_on(4), large=wrong_on(3), sample=wrong_on(1))
    assert scores(contest) == {
        "small": (PARTLY, 30),
        "large": ("wrong-answer", 0),
        "sample": ("wrong-answer", 0),
    }
    assert [*case_verdicts(contest.results()["sample"]).values()][1:] == ["not-run"] * 4


def test_folders_that_are_no_groups_share_the_points_by_case(contest, subtasks):
    subtasks.settings(**CURRENT, type="scoring")
    enter(contest, most=wrong_on(2))
    assert scores(contest) == {"most": (PARTLY, 75)}


@pytest.mark.parametrize(
    ("large", "named"),
    [
        ({"max_score": 71}, "its groups are worth 101"),
        ({"require_pass": "secret/c"}, "which is no earlier group"),
        ({"accept_score": 5}, "cannot be mixed with accept_score"),
    ],
)
def test_groups_that_cannot_be_scored_are_refused(contest, subtasks, large, named):
    newer(subtasks, large=large)
    assert named in contest.error()


def test_a_grader_of_the_packages_own(contest, subtasks):
    older(subtasks)
    subtasks.write("data/secret/testdata.yaml", {"grading": "custom", "grader_flags": "5"})
    for group, points in (("a-small", 3), ("b-large", 7)):
        fields = {"grading": "default", "accept_score": points, "grader_flags": "sum"}
        subtasks.write(f"data/secret/{group}/testdata.yaml", fields)
    grader = """\
        import sys
        lines = [line.split() for line in sys.stdin]
        points = sum(float(score) for code, score in lines if code == "AC")
        print("AC" if points else lines[0][0], points * int(sys.argv[1]))
    """
    subtasks.write("graders/times.py", grader)
    enter(contest, right=RIGHT, small=wrong_on(5), crashes=CRASHES)
    assert scores(contest) == {
        "right": ("accepted", 100),
        "small": (PARTLY, 30),
        "crashes": ("runtime-error", 0),
    }
    subtasks.write("graders/times.py", "print('fine')")
    result = contest.results(status=1)["right"]
    assert result["verdict"] == "judge-error"
    assert "its grader printed 'fine" in result["cases"][1]["message"]


@st.composite
def trees(draw, name=""):
    def child(number):
        path = f"{name}/{number}".lstrip("/")
        is_group = not name or (path.count("/") < 2 and draw(st.booleans()))
        return draw(trees(path)) if is_group else path

    earlier = [str(n) for n in range(int(name))] if name.isdigit() else []
    return Group(
        name=name,
        children=tuple(map(child, range(draw(st.integers(1, 3))))),
        stops=draw(st.booleans()),
        requires=tuple(each for each in earlier if draw(st.booleans())),
        aggregate=draw(st.sampled_from([Aggregate.SUM, Aggregate.MIN, Aggregate.MAX])),
        rejection=draw(st.sampled_from(Rejection)),
        any_accepted=draw(st.booleans()),
        ignored=None if name else draw(st.sampled_from([None, "0"])),
    )


def cases_of(group):
    for child in group.children:
        yield from (
            cases_of(child) if isinstance(child, Group) else [Case(child, "", group=group.name)]
        )


@pytest.mark.slow
@given(trees(), st.data())
def test_leaving_out_the_cases_that_cannot_count_never_changes_a_score(root, data):
    cases = tuple(cases_of(root))
    verdicts = st.sampled_from([Verdict.ACCEPTED] * 3 + [Verdict.WRONG_ANSWER, Verdict.TIME_LIMIT])
    every = [Outcome(data.draw(verdicts)) for _ in cases]

    def tally(outcomes):
        named = dict(zip((case.name for case in cases), outcomes, strict=True))
        return TreeWalk(named, summed_up).tally(root)

    assert tally(stops_of(root).applied(cases, every)) == tally(every)


def test_worths_that_are_not_round_still_come_to_full_points(contest, empty):
    empty.settings(problem_format_version="2023-07-draft", type="scoring")
    for number in range(6):
        empty.cases(f"secret/{number}", number)
    enter(contest, right=RIGHT, most=wrong_on(3))
    assert scores(contest) == {"right": ("accepted", 100), "most": (PARTLY, 83.333333)}
