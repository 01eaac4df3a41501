"""What the site draws once and repeats is never shown for an entry that fared otherwise."""

import re

CASES = [{"name": "one", "input": "1", "expect": "1"}, {"name": "two", "input": "2", "expect": "2"}]
RIGHT = "print(input())"
PROGRAMS = {"ann": RIGHT, "ben": RIGHT, "cy": "print(7)", "di": "print(8)", "ed": "print(1)"}


def entries(page):
    return re.findall(r'<section class="card padded">.*?</section>', page.read_text(), re.DOTALL)


def test_a_contestants_entries_look_as_in_a_site_of_their_own(contest):
    for event, points in {"echo": 4, "again": 4, "more": 6}.items():
        contest.event(event, cases=CASES, points=points)
        for who, source in PROGRAMS.items():
            contest.entry(who, f"{event}.py", source)
    contest.grade("events/", "--format", "site", "--output", "all")
    for who in PROGRAMS:
        contest.grade("events/", "--format", "site", "--output", who, "--contestant", who)
        (alone,) = contest.root.glob(f"{who}/contestants/*.html")
        among_all = entries(contest.root / "all/contestants" / alone.name)
        assert among_all == entries(alone)
        assert [len(set(re.findall(r"events/(\w+)-", each))) for each in among_all] == [1, 1, 1]
    (page,) = contest.root.glob("all/contestants/ann-*.html")
    assert sorted(re.findall(r'class="score full">(.*?)<', page.read_text())) == [
        "4 of 4",
        "4 of 4",
        "6 of 6",
    ]
