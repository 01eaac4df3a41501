"""`grade intake`, on the mail and the `intake/` folder that release 1.0.0 left in `stored/`."""

import json
import shutil

import pytest
import yaml

from tests.kit import grade
from tests.pinned.matching import assert_holds
from tests.pinned.support import ONE, STORED, TWO, files

NEWER = """\
    Received: by games.example.org; Mon, 3 Mar 2008 07:00:05 -0800
    From: one@example.org
    Subject: Beginner Perl: Event 1
    Date: Mon, 3 Mar 2008 07:00:00 -0800

    print <STDIN> * 2;
"""


@pytest.fixture
def mail(tmp_path):
    return shutil.copytree(STORED / "mail", tmp_path / "mail")


@pytest.fixture
def unread(stored):
    """The stored contest as it was before its first intake."""
    for folder in ("intake", f"submissions/{ONE}", f"submissions/{TWO}"):
        shutil.rmtree(stored.root / folder)
    return stored


def folders(contest):
    return {path.name for path in contest.root.glob("submissions/c-*")}


def assert_unchanged(contest):
    """A later release may keep more in `intake/`."""
    assert files(contest.root / "submissions") == files(STORED / "contest/submissions")
    assert_holds(files(contest.root / "intake"), files(STORED / "contest/intake"))


def test_reading_the_mail_again_changes_nothing(stored, mail):
    stored.grade("intake", mail / "inbox.mbox", mail / "two.eml")
    assert_unchanged(stored)


def test_a_new_seed_renames_nobody(stored):
    stored.write("contest.yaml", "seed: another sample seed")
    stored.grade("intake", "intake/mail")
    assert_unchanged(stored)


def test_the_ledger_tells_an_edit_from_what_intake_wrote(stored):
    edited = stored.entry(TWO, "factors.py", "print('edited')")
    stored.write("new/one.eml", NEWER)
    other = NEWER.replace("one@", "two@").replace("Beginner Perl: Event 1", "Python: factors")
    stored.write("new/two.eml", other.replace("print <STDIN> * 2;", "print(2, 3)"))
    stored.grade("intake", "new")
    assert folders(stored) == {ONE, TWO}
    assert (stored.root / f"submissions/{ONE}/double.pl").read_text() == "print <STDIN> * 2;\n"
    assert edited.read_text() == "print('edited')"


def test_a_first_intake_writes_the_same_files(unread, mail, tmp_path):
    grade("intake", mail, "--contest", unread.root, cwd=tmp_path)
    assert folders(unread) == {ONE, TWO}
    found = files(unread.root)
    for name, data in files(STORED / "contest").items():
        if name == "intake/ledger.json":
            assert_holds(json.loads(found[name]), json.loads(data))
        elif name.endswith("contestant.yaml"):
            assert_holds(yaml.safe_load(found[name]), yaml.safe_load(data))
        else:
            assert found[name] == data, name


def test_a_contest_with_no_seed_keeps_its_names(stored, mail):
    stored.write("contest.yaml", "title: Sample stored contest")
    stored.grade("intake", mail)
    assert folders(stored) == {ONE, TWO}


def test_a_dry_run_lists_the_entries_and_writes_nothing(unread, mail):
    before = files(unread.root)
    assert f"{ONE}/double.pl" in unread.grade("intake", "--dry-run", mail).stdout
    assert files(unread.root) == before
