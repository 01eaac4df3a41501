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


def stored(games, changes):
    for name, data in (FORMAT_1 | changes).items():
        games.write(name, data)
    return games.root / "submissions" / FOLDER


def test_a_folder_that_an_author_inherited_stays_and_is_listed(games):
    record = LEDGER["contestants"][FOLDER] | {"heir": FOLDER}
    ledger = {"format": 1, "contestants": {"c-list": record}}
    own = stored(games, {"intake/ledger.json": json.dumps(ledger).encode()})
    no_deadline = {"title": "Double", "division": "advanced", "number": 9}
    games.write("events/double/event.yaml", no_deadline)
    inherited = own.rename(own.with_name("c-list"))
    before = tree(inherited)
    assert f"c-list/double.py intake/mail/{MAIL_ID}.eml now gives {FOLDER}/double.py" in intake(
        games, OLD_MAIL
    )
    assert tree(inherited) == tree(own) == before


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [(b"print(0)", b"print(0", "does not parse"), (b"Python", b"Cobol", "is now refused")],
)
def test_an_entry_stays_and_is_listed_if_its_mail_now_reads_worse(games, old, new, reason):
    folder = stored(games, {})
    intake(games, mail(CODE, received="1 Mar 2008 09:00 -0800"))
    games.write(f"intake/mail/{MAIL_ID}.eml", OLD_MAIL.replace(old, new))
    before = tree(folder)["double.py"]
    for _ in range(2):
        assert reason in intake(games, OLD_MAIL).partition("Left in submissions/")[2]
        assert tree(folder)["double.py"] == before == b"print(0)\n"


def test_a_mail_that_now_reads_otherwise_loses_no_entry_and_no_nickname(games):
    changed = OLD_MAIL.replace(b"Sample Old\nprint(0)", b"print(1)")
    changed = changed.replace(b"one@example.org", b"Real Name <one@example.org>")
    folder = stored(games, {f"intake/mail/{MAIL_ID}.eml": changed})
    assert "1 taken" in intake(games, OLD_MAIL)
    assert (folder / "double.py").read_text() == "print(1)\n"
    assert profile(folder)["name"] == "Sample Old"
    assert b"print(0)\n" in tree(games.root / "intake/entries").values()
