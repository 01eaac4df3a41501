"""Contests that the reports' tests share."""

RIGHT = "print(2 * int(input()))  # source-marker"
SMALL_ONLY = "n = int(input())\nprint(2 * n if n < 100 else 7117)"
TRIPLES = "print(3 * int(input()))"
ECHO = "print(input())"

MARKUP = "<img src=x onerror=alert(1)>\"'&amp;"
CONTROLS = "bell\x07 esc\x1b[31m \u202eevil\uffff"
CONTROLS_SPELT = r"bell\x07 esc\x1b[31m \u202eevil\uffff"
# A hidden input, its answer, and what two entries print for it.
HIDDEN = ("424243", "848486", "7117", "1272729")

STATEMENT = """\
# Twice as much

Print **twice** the number. <script>alert(1)</script> &#x202e;

![a remote picture](https://example.com/picture.png) [rules](https://example.com/rules)
[notes](notes.txt) [run](javascript:alert(1))

| In | Out |
|---|--:|
| 2 | 4 |

    a line of code that is far too long for a phone, and so has to scroll inside of its own box
"""


def add_events(contest):
    contest.event(
        "double",
        cases=[
            {"name": "two", "group": "small", "input": "2", "expect": "4"},
            {"name": "five", "group": "small", "input": "5", "expect": "10"},
            {"name": "huge", "group": "big", "input": "424243", "expect": "848486", "hidden": True},
        ],
        reference="print(2 * int(input()))  # past-reference",
        points={"small": 6, "big": 4},
        division="beginner",
        number=1,
        deadline="2008-03-03 08:00 PST",
    )
    contest.event(
        "echo",
        cases=[{"name": "word", "input": "hello", "expect": "hello"}],
        reference="print(input())  # future-reference",
        points=5,
        division="advanced",
        deadline="2999-01-01 00:00 UTC",
    )


def add_contestant(contest, folder, entries, **profile):
    for file, source in entries.items():
        contest.entry(folder, file, source)
    if profile:
        contest.entry(folder, "contestant.yaml", profile)


def build_games(contest):
    """Ranks: ada 15; José & Zoë and ruled 10; formula 6; the rest 0."""
    add_events(contest)
    contest.event(
        "open",
        cases=[{"name": "word", "input": "a", "expect": "a"}],
        reference="print(input())  # undated-reference",
        title=f"Open {MARKUP}",
    )
    contest.write("events/double/statement.md", STATEMENT)
    contest.write("events/double/statement.pt.md", "# O dobro\n\nImprima o dobro do número.")
    contest.write("events/double/mistakes/triples.py", f"# It <b>triples</b>.\n{TRIPLES}")
    contest.write(
        "contest.yaml",
        {
            "title": "Winter <Games>",
            "seed": "seed-marker",
            "user-groups": {"Night Owls": 4, "Larks": 10},
            "rulings": [
                {"contestant": "ruled", "event": "double", "points": 10, "reason": "=Unclear <i>"},
            ],
        },
    )
    ada = {"double.py": RIGHT, "double.sh": "echo 4", "echo.py": ECHO}
    add_contestant(contest, "ada", ada, name="Ada", country="USA", group="Night Owls")
    add_contestant(contest, "José & Zoë", {"double.py": RIGHT}, country="Brasil", group="larks")
    add_contestant(contest, "ruled", {"double.py": TRIPLES}, country="us")
    add_contestant(contest, "formula", {"double.py": SMALL_ONLY}, name="=1+1", country="@home")
    raw = r"import sys; sys.stdout.buffer.write(b'\xa9\xc3<b>\x00')"
    add_contestant(contest, "markup", {"echo.py": raw}, name=MARKUP, group=MARKUP)
    add_contestant(contest, "controls", {"double.sh": "\nquoted_source_marker"}, name=CONTROLS)
    add_contestant(contest, "index", {"double.sh": "if then quoted_source_marker("})
    late = {"double.py": "2008-03-03T16:01:00Z"}
    add_contestant(contest, "Index", {"double.py": RIGHT}, received=late)
    add_contestant(contest, "w" * 250, {"echo.py": "print()"})
    contest.entry("ada", "skipped-marker.docx", "notes")
    contest.entry("idle", "essay.txt", "no entry")
    contest.write("submissions/stray.py", ECHO)


def break_the_judge(contest):
    """Adds an event that nobody can be judged on, and an entry for it."""
    plugin = """
        from grader import hookimpl

        @hookimpl
        def grader_judge(case, output):
            raise OSError(__file__ + " judge-marker")
    """
    contest.event("broken", cases=[{"name": "one", "input": "1"}], plugin=plugin)
    contest.entry("ada", "broken.py", ECHO)
