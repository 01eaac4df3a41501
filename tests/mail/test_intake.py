"""What counts, what is kept, and what is left alone."""

import shutil

import pytest

from tests.kit import Contest
from tests.mail.post import (
    CODE,
    LATE,
    LATER,
    WRONG,
    intake,
    mail,
    only_folder,
    profile,
    set_up,
    tree,
)

FIRST = mail("Sample Old\nPeru\nThe Samplers\n" + WRONG)
SECOND = mail("Name: Sample New\n" + CODE, received=LATER, date=LATER)
SAME_SECOND = mail("print(1)\n", received=LATER, sender="From Name <One@example.org>")
TOO_LATE = mail("Sample Late\nChile\nprint(2)\n", received=LATE)


def test_neither_order_nor_batches_matter(games, tmp_path):
    other = set_up(Contest(tmp_path / "other"))
    output = intake(games, FIRST, SECOND, SAME_SECOND, TOO_LATE)
    for batch in ([TOO_LATE], [SECOND], [SAME_SECOND, FIRST]):
        intake(other, *batch)
    assert tree(games.root) == tree(other.root)
    folder = only_folder(games)
    assert (folder / "double.py").read_text() == CODE
    assert profile(folder) == {
        "name": "Sample New",
        "country": "Peru",
        "group": "The Samplers",
        "received": {"double.py": "2008-03-02T10:00:00-08:00"},
    }
    kept = set(tree(games.root / "intake").values())
    assert kept >= {FIRST, SECOND, SAME_SECOND, TOO_LATE, WRONG.encode(), b"print(2)\n"}
    for reason in ("a later entry replaces it", "with the same time", "it is late, and"):
        assert reason in output


def test_a_dry_run_shows_the_plan_and_a_second_run_changes_nothing(games):
    before = sorted(games.root.rglob("*"))
    planned = intake(games, FIRST, SECOND, options=["--dry-run"])
    assert sorted(games.root.rglob("*")) == before
    assert planned == intake(games, FIRST, SECOND) + " This was a dry run: nothing was written."
    stamps = {path: path.stat().st_mtime_ns for path in games.root.rglob("*")}
    assert "1 already in" in intake(games, SECOND, FIRST)
    assert {path: path.stat().st_mtime_ns for path in games.root.rglob("*")} == stamps


@pytest.mark.slow
def test_a_new_deadline_applies_to_earlier_mail_and_a_new_seed_renames_nobody(games):
    intake(games, FIRST, TOO_LATE)
    games.write(
        "events/double/event.yaml", {"title": "Double", "division": "advanced", "number": 9}
    )
    games.write("contest.yaml", {"seed": "another"})
    assert "a later entry replaces it" in games.grade("intake", "intake/mail").stdout
    assert (only_folder(games) / "double.py").read_text() == "print(2)\n"


@pytest.mark.slow
def test_folder_names_rest_on_the_contests_secrets(tmp_path):
    names = []
    for number, seed in enumerate(["a", "b", "", ""]):
        games = set_up(Contest(tmp_path / str(number)))
        games.write("contest.yaml", {"seed": seed})
        games.grade("intake", games.write("one.eml", FIRST))
        assert (games.root / "seed.txt").exists() == (not seed)
        names.append(only_folder(games).name)
    assert len(set(names)) == 4


def test_an_edited_entry_stays_until_it_is_removed(games):
    intake(games, FIRST)
    entry = only_folder(games) / "double.py"
    entry.write_text("print('mended')\n")
    assert "double.py was edited by hand" in intake(games, SECOND)
    assert entry.read_text() == "print('mended')\n"
    assert profile(entry.parent)["received"] == {"double.py": "2008-03-01T10:00:00-08:00"}
    entry.unlink()
    intake(games, FIRST)
    assert entry.read_text() == CODE


def test_edits_to_the_profile_and_files_placed_by_hand_stay(games):
    intake(games, TOO_LATE)
    folder = only_folder(games)
    edited = "# Excused.\nname: Chosen\nreceived: {double.py: 2008-03-03 07:00 PST}\n"
    (folder / "contestant.yaml").write_text(edited)
    (folder / "Open.PY").write_text("pass\n")
    later = mail("Sample\nPeru\nThe Samplers\n" + CODE, received="4 Mar 2008 10:00 +0000")
    output = intake(games, later, mail(subject="Python: open"))
    assert "the time of double.py was edited by hand" in output
    assert "Open.PY was placed by hand" in output
    assert profile(folder) == {
        "name": "Chosen",
        "group": "The Samplers",
        "received": {"double.py": "2008-03-03T07:00:00-08:00"},
    }
    assert tree(folder).keys() == {"contestant.yaml", "double.py", "Open.PY"}
    assert (folder / "double.py").read_text() == "print(2)\n"
    assert edited.encode() in tree(games.root / "intake").values()


def test_a_late_mail_displaces_nothing_even_once_the_raw_mail_is_deleted(games):
    intake(games, SECOND)
    shutil.rmtree(games.root / "intake/mail")
    assert "gone from intake/mail" in intake(games, TOO_LATE)
    assert (only_folder(games) / "double.py").read_text() == CODE


def test_a_mail_from_before_the_start_is_flagged_and_gives_way_to_any_on_time(games):
    games.write("contest.yaml", {"seed": "sample secret", "start": "2008-03-02 00:00 UTC"})
    assert "double.py before the start, so it is not graded" in intake(games, mail(CODE))
    said = intake(games, mail("print(2 * int(input())\n", received=LATER), FIRST)
    assert "it came before the start, and an entry came on time" in said
    assert "not graded" not in said
    assert (only_folder(games) / "double.py").read_text() == "print(2 * int(input())\n"


def test_nothing_is_written_through_a_link(games, tmp_path):
    def from_three(data):
        return [data.replace(b"one@", sender) for sender in (b"a@", b"b@", b"c@")]

    intake(games, *from_three(FIRST))
    first, second, third = (games.root / "submissions").iterdir()
    links = [first, second / "double.py", third / "contestant.yaml"]
    (tmp_path / "outside").mkdir()
    for link in links:
        link.symlink_to(link.rename(tmp_path / "outside" / link.name))
    before = tree(tmp_path / "outside")
    assert intake(games, *from_three(SECOND)).endswith("3 mails: 3 kept but not counted.")
    assert all(link.is_symlink() for link in links)
    assert tree(tmp_path / "outside") == before
