"""The stored contest's standings under each `--by`, as both JSON and CSV give them."""

from tests.pinned.support import ONE, TWO

RIGHT, LATE, MISTAKEN, CRASH = "sample-right", "sample-late", "sample-mistaken", "sample-crash"
NAMES = {
    RIGHT: "Sample: right",
    LATE: "Sample: late",
    MISTAKEN: "Sample: mistaken",
    CRASH: "sample-crash",
    ONE: "Sample One",
    TWO: "Sample Two",
}
BOTH = ["double", "factors"]

# A board is its title, events, division and language, with rows of rank, contestant and cells.
PEOPLE = {
    "overall": [
        (
            ("Standings", BOTH, None, None),
            [
                (1, RIGHT, [5, 4, 9]),
                (2, ONE, [5, None, 5]),
                (3, TWO, [None, 4, 4]),
                (4, LATE, [2, None, 2]),
                (4, MISTAKEN, [2, 0, 2]),
                (6, CRASH, [0, None, 0]),
            ],
        ),
    ],
    "division": [
        (
            ("Advanced, all languages", ["factors"], "Advanced", None),
            [(1, TWO, [4, 4]), (1, RIGHT, [4, 4]), (3, MISTAKEN, [0, 0])],
        ),
        (("Advanced, perl", ["factors"], "Advanced", "perl"), [(1, RIGHT, [4, 4])]),
        (
            ("Advanced, python", ["factors"], "Advanced", "python"),
            [(1, TWO, [4, 4]), (2, MISTAKEN, [0, 0])],
        ),
        (
            ("Beginner, all languages", ["double"], "Beginner", None),
            [
                (1, ONE, [5, 5]),
                (1, RIGHT, [5, 5]),
                (3, LATE, [2, 2]),
                (3, MISTAKEN, [2, 2]),
                (5, CRASH, [0, 0]),
            ],
        ),
        (
            ("Beginner, perl", ["double"], "Beginner", "perl"),
            [(1, ONE, [5, 5]), (2, LATE, [2, 2]), (2, MISTAKEN, [2, 2])],
        ),
        (
            ("Beginner, python", ["double"], "Beginner", "python"),
            [(1, RIGHT, [5, 5]), (2, CRASH, [0, 0])],
        ),
    ],
    "language": [
        (
            ("In perl", BOTH, None, "perl"),
            [
                (1, ONE, [5, None, 5]),
                (2, RIGHT, [None, 4, 4]),
                (3, LATE, [2, None, 2]),
                (3, MISTAKEN, [2, None, 2]),
            ],
        ),
        (
            ("In python", BOTH, None, "python"),
            [
                (1, RIGHT, [5, None, 5]),
                (2, TWO, [None, 4, 4]),
                (3, CRASH, [0, None, 0]),
                (3, MISTAKEN, [None, 0, 0]),
            ],
        ),
    ],
}
