"""The `intake/` folder, which later releases must go on reading."""

import json

import pytest

from tests.mail.post import CODE, LATER, intake, mail, profile, tree

OLD_MAIL = b"""\
From: one@example.org
Subject: Advanced Python: Event 9
Date: Sat, 1 Mar 2008 10:00:00 -0800

Sample Old
print(0)
"""
FOLDER, MAIL_ID, CAME = "c-015191cfa89b", "9a6b925e901c1748878b", "2008-03-01T10:00:00-08:00"
PLACED = {
    "mail": MAIL_ID,
    "received": CAME,
    "sha256": "0b4a82039ef0f6758ebe01370e28afd40c737a3bd15ba9bdc368ec08da60082d",
}
LEDGER = {
    "format": 1,
    "contestants": {FOLDER: {"files": {"double.py": PLACED}, "profile": {"name": "Sample Old"}}},
}
# Format 1, spelt out. A new format gets a copy of its own beside this one.
FORMAT_1 = {
    "intake/key": b"sample key\n",
    "intake/ledger.json": json.dumps(LEDGER).encode(),
    f"intake/mail/{MAIL_ID}.eml": OLD_MAIL,
    f"intake/entries/{FOLDER}/double.20080301T180000Z.{MAIL_ID[:8]}.py": b"print(0)\n",
    f"submissions/{FOLDER}/double.py": b"print(0)\n",
    f"submissions/{FOLDER}/contestant.yaml": (
        f"name: Sample Old\nreceived:\n  double.py: '{CAME}'\n".encode()
    ),
}


def test_format_1_is_read(games):
    for name, data in FORMAT_1.items():
        games.write(name, data)
    before = tree(games.root)
    assert intake(games, OLD_MAIL) == "1 mail: 1 already in."
    assert tree(games.root).items() >= before.items()
    intake(games, mail(f"Name: Sample New\n{CODE}", received=LATER))
    folder = games.root / "submissions" / FOLDER
    assert (folder / "double.py").read_text() == CODE
    assert profile(folder)["name"] == "Sample New"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("ledger.json", "{", "ledger.json is damaged"),
        ("ledger.json", '{"format": 2, "contestants": []}', "from a newer grade"),
        ("ledger.json", json.dumps(LEDGER), "key is missing"),
        ("key", "\n", "key is empty"),
        ("mail", "", "mail is a file"),
    ],
)
def test_a_bad_store_stops_intake_before_it_writes(games, name, content, message):
    path = games.write("one.eml", mail())
    games.write(f"intake/{name}", content)
    before = tree(games.root)
    assert message in games.error("intake", path)
    assert tree(games.root) == before


def test_the_store_is_never_a_link(games, tmp_path):
    (games.root / "intake").symlink_to(tmp_path)
    assert "intake is a link" in games.error("intake", games.write("one.eml", mail()))


def test_a_slip_in_one_profile_holds_back_that_folder_alone(games):
    for name, data in FORMAT_1.items():
        games.write(name, data)
    slip = games.write(f"submissions/{FOLDER}/contestant.yaml", "nmae: Sample Old")
    said = intake(games, mail(CODE, received=LATER), mail(CODE, sender="other@example.org"))
    assert "unknown key 'nmae'" in said
    assert (slip.read_text(), slip.with_name("double.py").read_text()) == (
        "nmae: Sample Old",
        "print(0)\n",
    )
    assert len(list(games.root.glob("submissions/*/double.py"))) == 2
