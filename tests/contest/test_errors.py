"""A bad contest file gets exit status 2, and is told the file, the line and the cause."""

import pytest

CASE = "cases:\n  - name: a\n    input: 1\n"

FIXTURES = {
    "tag": (CASE + "    expect: !olleH\n", 4, "put it in quotes"),
    "comma": (CASE + "    expect: ,olleH\n", 4, "in quotes"),
    "anchor": (CASE + "    expect: &olleH\n", 4, "put it in quotes"),
    "alias": (CASE + "    expect: *olleH\n", 4, "put it in quotes"),
    "comment": (CASE + "    expect: #1\n", 4, "quote text that starts with #"),
    "list": (CASE + "    expect: [1]\n", 4, "put it in quotes"),
    "unclosed": (CASE + "    expect: 'a\n\n", 4, "in quotes"),
    "backslash": (CASE + '    expect: "C:\\Scripts"\n', 4, "single quotes"),
    "tab": (CASE + "\texpect: 2\n", 4, "spaces, not tabs"),
    "no-break space": (CASE + "    expect:\xa02\n    hidden: no\n", 4, "no-break space"),
    "no-break key": (CASE + "    expect:\xa0a: b\n", 4, "no-break space"),
    "fence": ("```yaml\n" + CASE, 1, "Markdown fence"),
    "control": (CASE + "    expect: \x1b\n", 4, "control character"),
    "key twice": (CASE + "    expect: 2\n    expect: 3\n", 5, "first given on line 4"),
    "name twice": (CASE + "    expect: 2\n  - {name: a, expect: 3}\n", 5, "duplicate case name"),
    "misspelt": (CASE + "    expcet: 2\n", 4, "did you mean expect?"),
    "flow commas": ("cases:\n  - {name: a, input: 1,2, expect: 3}\n", 2, "has commas"),
    "no name": ("cases:\n  - input: 1\n", 2, "needs the key 'name'"),
    "flag": (CASE + "    expect: 2\n    hidden: maybe\n", 5, "true or false"),
    "both": (CASE + "    expect: 2\n    input-file: x\n", 5, "not both"),
    "no file": (CASE + "    expect-file: x.txt\n", 4, "there is no file x.txt"),
    "far file": (CASE + "    expect-file: ../x.txt\n", 4, "beside the fixtures"),
    "no cases": ("cases: []\n", 1, "there are no cases"),
    "empty": ("", 1, "there are no cases"),
    "two documents": (CASE + "    expect: 2\n---\ncases: []\n", 6, "second document"),
    "deep": ("cases: " + "[" * 50_000, 1, "limit of 20 levels"),
    "too many": ("generate:\n  - count: 60000\n  - count: 60000\n", 1, "limit of 100,000"),
    "laughs": (
        "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9} x]\n" for n in range(12)),
        7,
        "aliases expand past the limit",
    ),
}
SETTINGS = {
    "no zone": ("deadline: 2008-03-03 08:00", "no known time zone"),
    "no such day": ("deadline: 2008-02-30 08:00 PST", "not a real time"),
    "comparison": ("compare: token", "did you mean tokens?"),
    "points": ("points: ten", "must be a number"),
    "limit": ("limits: {time: -1}", "time must be from"),
    "limit's name": ("limits: {memry: 1}", "did you mean memory?"),
    "sigil": ("input: {variable: $rolls}", "leave out any $"),
    "no way in": ("input: {stdin: false}", "must arrive somehow"),
}


@pytest.mark.parametrize(("text", "line", "cause"), FIXTURES.values(), ids=FIXTURES)
def test_bad_fixtures(doubling, text, line, cause):
    doubling.write("expected/double.yaml", text.encode())
    (told,) = doubling.error().splitlines()
    assert f"expected/double.yaml, line {line}: " in told
    assert cause in told


@pytest.mark.parametrize(("text", "cause"), SETTINGS.values(), ids=SETTINGS)
def test_bad_settings(doubling, text, cause):
    doubling.write("events/double/event.yaml", f"title: Double\n{text}\n")
    (told,) = doubling.error().splitlines()
    assert "events/double/event.yaml, line 2: " in told
    assert cause in told


def test_a_scored_group_needs_a_case(contest):
    contest.event("e", [{"name": "a", "group": "easy", "expect": "1"}], points={"easy": 1, "x": 2})
    assert "the group 'x' is worth points but has no case" in contest.error()


@pytest.mark.parametrize(
    ("ruling", "cause"),
    [
        ("contestant: rihgt, event: double", "did you mean right?"),
        ("contestant: Sample, event: double", "that is the name of right"),
        ("contestant: right, event: doubel", "did you mean double?"),
    ],
)
def test_a_ruling_must_name_what_exists(doubling, ruling, cause):
    doubling.entry("right", "contestant.yaml", "name: Sample")
    doubling.write("contest.yaml", f"rulings:\n  - {{{ruling}, points: 1, reason: x}}\n")
    assert "contest.yaml, line 2" in (told := doubling.error())
    assert cause in told


def test_missing_and_ambiguous_files(doubling):
    twin = doubling.write("expected/double.yml", "")
    assert "double.yaml and double.yml both exist" in doubling.error()
    twin.unlink()
    (doubling.root / "expected/double.yaml").unlink()
    assert "expected/double.yaml is missing" in doubling.error()
    (doubling.root / "events/double/event.yaml").unlink()
    assert "events/double has no event.yaml" in doubling.error()


def test_an_oversized_fixture_is_refused_unread(doubling):
    doubling.event("big", [{"name": "a", "input-file": "big.txt", "expect": "1"}])
    with doubling.write("expected/big.txt", "").open("wb") as file:
        file.truncate(2049 << 20)
    assert "expected/big.txt: it is larger than the limit of 2,048 MiB" in doubling.error()


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["events/nowhere"], "does not exist"),
        (["verify", "doubel"], "did you mean double?"),
        (["expected/"], "holds no events"),
        (["events/double/reference.py"], "grade check"),
        (["chek"], "did you mean check?"),
        (["events/", "--format", "jsno"], "did you mean json?"),
        (["events/", "--format", "site"], "--output DIR"),
        (["events/", "--jobs", "0"], "--jobs"),
        (["events/", "--contestant", "nobody"], "has no folder nobody"),
        (["show", "doubel"], "did you mean double?"),
    ],
)
def test_bad_usage(doubling, args, cause):
    assert cause in doubling.error(*args)
