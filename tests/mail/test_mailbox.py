"""From an inbox to standings, in two commands."""

import json
import re
from collections import Counter

from tests.mail.post import CODE, EARLY, LATE, LATER, WRONG, mail, profile, tree, write_mbox

ACCENTED = f"# é\n{CODE}"
ODD_NAMES = ["no", "010", "a: b # c", "'quoted'", "<b>&</b>", "见本 🎲"]
RIGHT = [
    {"body": f"Sample Twin\nUSA\nThe Samplers\n\n{CODE}"},
    {"body": ACCENTED, "cte": "quoted-printable", "charset": "iso-8859-1"},
    {"body": f"# пример\n{CODE}", "cte": "base64", "charset": "koi8-r"},
    {"body": "<p>if 1:</p><p>&nbsp; print(2 * int(input()))</p>", "subtype": "html"},
    {"body": "print(2 * \nint(input()))\n", "params": {"format": "flowed"}},
    {"body": "It is in the attachment.", "attach": [("a.py", ACCENTED.encode("utf-16"))]},
    {"body": f"{CODE}\n-- \nSample, somebody@example.net\n"},
    {"body": f"somebody@example.net\nBrazil\n{CODE}"},
    {"subject": "re: ADVANCED python : event9", "body": f"{CODE}\nSample wrote:\n> print(0)\n"},
    {"subject": "Advanced Python: double"},
    {"received": "Mon, 3 Mar 2008 15:59:00 +0000"},
    {"received": EARLY, "date": LATE},
    *({"body": f"Name: {name}\n{CODE}"} for name in ODD_NAMES),
]
INBOX = [
    *(
        mail(**{"sender": f"right{number}@example.org", **each})
        for number, each in enumerate(RIGHT)
    ),
    mail(sender="right0@example.org", subject="Beginner Python: Event 9"),
    mail(f"Sample Twin\n{WRONG}", sender="twin@example.org", received=LATER),
    mail(sender="Sample Mended <mended@example.org>", received=LATER),
    mail(WRONG, sender="mended@example.org"),
    mail(WRONG, sender="mended@example.org", received=LATE),
    mail(sender='"late@example.org" <late@example.org>', received=LATE, date=EARLY),
    mail(sender="right1@example.org", subject="Please write to right1@example.org"),
    mail("Thanks!\n", sender="right2@example.org", received=LATER),
    mail(sender="undated@example.org", received=None),
    mail(sender="cobol@example.org", subject="Advanced Cobol: Event 9 \x1b[2J"),
    mail(sender=None),
    mail("", sender="zip@example.org", attach=[("zip@example.org.zip", b"PK\0")]),
]


def test_thirty_mails_become_a_scoreboard(games, tmp_path):
    done = games.grade("intake", write_mbox(tmp_path / "inbox.mbox", INBOX))
    games.grade("events/", "--format", "site", "--output", tmp_path / "site")
    report = games.report()

    assert done.stdout.endswith("30 mails: 22 taken, 2 kept but not counted, 6 not taken.\n")
    assert max(map(len, done.stdout.splitlines())) <= 80
    numbers = [int(each) for each in re.findall(r"#(\d+)  ", done.stdout)]
    assert numbers == [*range(1, 22), 24, 22, 23, *range(25, 31)]
    assert "\x1b" not in done.stdout
    verdicts = Counter(each["verdict"] for each in report["results"])
    assert verdicts == {"accepted": 20, "wrong-answer": 1, "late": 1}
    assert [each["points"] for each in report["standings"]] == [7, *[5] * 18, 0, 0]
    assert report["skipped"] == []

    submissions = games.root / "submissions"
    names = Counter(profile(folder).get("name") for folder in submissions.iterdir())
    assert names["Sample Twin"] == 2
    assert names.keys() >= {*ODD_NAMES, "Sample Mended"}
    assert len(tree(tmp_path / "site/contestants")) == 21
    for shown in (done, json.dumps(report), tree(submissions), tree(tmp_path / "site")):
        assert not re.search(r"example\.(org|net|com)", str(shown))
    assert len(tree(games.root / "intake/mail")) == 30
