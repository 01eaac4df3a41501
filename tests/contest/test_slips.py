"""A slip in one file gets a notice, and everybody is still graded."""

import pytest

from grader.files.times import format_time, parse_time

RIGHT = "print(2 * int(input()))"
LATE = "received: {double.py: 2009-01-01 00:00 UTC}"


PROFILES = [
    (f"name: Sample\nemail: x\n{LATE}", "line 2: unknown key 'email'", "Sample", "late"),
    (f"name: [Sample]\n{LATE}", "line 1: name is a list", None, "late"),
    ("name: Sample\nreceived: {double.py: soon}", "is not a date", "Sample", "unavailable"),
    ("name: 'Sample", "line 1: ", None, "accepted"),
    ("\0\0\0", "binary file", None, "unavailable"),
    (f"name: Team: Two\n{LATE}", "line 1: ", None, "unavailable"),
    (LATE.replace("received", "recieved"), "unknown key", None, "unavailable"),
]


def test_a_bad_profile(doubling):
    doubling.write("events/double/event.yaml", "title: D\ndeadline: 2008-03-03 08:00 PST")
    doubling.entry("other", "double.py", RIGHT)
    for number, (profile, *_) in enumerate(PROFILES):
        doubling.entry(f"slip{number}", "double.py", RIGHT)
        doubling.entry(f"slip{number}", "contestant.yaml", profile)
    said = doubling.grade("events/").stderr.splitlines()
    report = doubling.report()
    verdicts = {each["contestant"]: each["verdict"] for each in report["results"]}
    names = {each["contestant"]: each["name"] for each in report["contestants"]}
    reasons = {each["file"]: each["reason"] for each in report["skipped"]}
    assert verdicts["other"] == "accepted"
    for number, (_, notice, name, verdict) in enumerate(PROFILES):
        who, file = f"slip{number}", f"submissions/slip{number}/contestant.yaml"
        assert any(file in line and notice in line for line in said)
        assert (verdicts[who], names[who]) == (verdict, name or who)
        assert notice in reasons[file]


STRAYS = [
    ("mistakes/README.md", "mistakes/README.md is no program"),
    ("mistakes/old/a.txt", "mistakes/old: it holds no source file"),
    ("reference.txt", "reference.txt is no program"),
]


def test_a_stray_file_among_an_events_programs(doubling):
    for file, _ in STRAYS:
        doubling.write(f"events/double/{file}", "Notes")
    doubling.entry("right", "double.py", RIGHT)
    said = doubling.grade("events/").stderr
    for _, notice in STRAYS:
        assert f"events/double/{notice}" in said
    assert doubling.verdicts() == {"right": "accepted"}


def test_null_means_nothing_except_as_a_cases_text(contest):
    contest.write("events/say/event.yaml", "title: Say\ndivision: null\ndeadline: ~\nlimits: NULL")
    contest.write("expected/say.yaml", "cases: [{name: a, group: null, input: ~, expect: null}]")
    contest.entry("sample", "say.py", "print(input().replace('~', 'null'))")
    contest.entry("sample", "contestant.yaml", "name: 'null'\ngroup: null\ncountry: ~")
    report = contest.report("--by", "division")
    (case,) = report["results"][0]["cases"]
    assert (case["verdict"], case["group"]) == ("accepted", None)
    assert report["contestants"] == [
        {"contestant": "sample", "name": "null", "country": None, "group": None}
    ]
    assert report["boards"][0]["division"] == "No division"


@pytest.mark.parametrize(
    ("written", "utc", "shown"),
    [
        ("2026-07-01 12:00 Europe/Berlin", "07-01 10:00", None),
        ("2026-01-01 12:00 europe/berlin", "01-01 11:00", "2026-01-01 12:00 Europe/Berlin"),
        ("2026-01-01 12:00 America/Argentina/Buenos_Aires", "01-01 15:00", None),
        ("2026-01-01 12:00 CET", "01-01 11:00", None),
        ("2026-01-01 23:59 aoe", "01-02 11:59", "2026-01-01 23:59 AoE"),
        ("2026-07-01 12:00 PST", "07-01 20:00", None),
        ("2026-07-01t12:00:30+0530", "07-01 06:30", "2026-07-01 12:00:30 UTC+05:30"),
    ],
)
def test_zones(written, utc, shown):
    time = parse_time(written)
    assert "{1:02}-{2:02} {3:02}:{4:02}".format(*time.utctimetuple()) == utc
    assert format_time(time) == (shown or written)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("2026-10-25 02:30 Europe/Berlin", "when clocks change"),
        ("2026-03-29 02:30 Europe/Berlin", "when clocks change"),
        ("2026-01-01 12:00 Europe/Atlantis", "no known time zone"),
        ("2026-01-01 12:00 America/Argentina", "no known time zone"),
        ("2026-01-01 12:00 XST", "no known time zone"),
        ("2026-01-01 12:00 IST", "ambiguous time zone; write Asia/Kolkata"),
        ("2026-01-01 12:00 cst", "America/Chicago, Asia/Shanghai"),
    ],
)
def test_a_time_that_is_in_doubt_is_refused(written, cause):
    with pytest.raises(ValueError, match=cause):
        parse_time(written)


@pytest.mark.parametrize(
    ("deadline", "meant"),
    [("07-01 12:00 PST", "PDT"), ("01-01 12:00 CEST", "CET"), ("01-01 12:00 PST", None)],
)
def test_a_zone_that_is_out_of_season(doubling, deadline, meant):
    doubling.write("events/double/event.yaml", f"title: D\ndeadline: 2026-{deadline}")
    said = doubling.grade("events/").stderr
    assert f"write {meant} or " in said if meant else said == ""
