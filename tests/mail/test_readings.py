"""A remembered reading never gives another result than reading the mail again would."""

import json
import os
import shutil
import time
from datetime import UTC, datetime, timedelta

import pytest

from tests.kit import Contest, require_language
from tests.mail.post import CODE, EARLY, LATE, LATER, WRONG, intake, mail, only_folder, tree

READINGS = "intake/readings"
LIST = "List-Id: <other.example.org>\nList-Post: <mailto:other@example.org>\n"
MAILS = (
    mail(f"Country: Peru\nName: Sample One\n{CODE}"),
    mail(WRONG, received=LATE),
    mail(f"Sample Two\nNight Owls\n{CODE}", sender="two@example.org", subject="Python: any day"),
    mail(sender="three@example.org", subject="Python: Any Day Will Do"),
    mail(sender="four@example.org", subject="Python: event 10"),
    mail(f"Night Owls\nName: Sample Five\n{CODE}", sender="five@example.org"),
    mail(sender="other@example.org", headers=f"{LIST}X-Original-From: six@example.org\n"),
    mail(sender="seven@example.org", subject="Snake: double"),
)


def rerun(contest):
    return contest.grade("intake", "intake/mail").stdout


def edit(contest, name, old, new):
    text = (path := contest.root / name).read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def test_a_rerun_says_the_same_and_leaves_the_readings_alone(games):
    intake(games, *MAILS)
    before = (games.root / READINGS).stat()
    remembered = rerun(games)
    after = (games.root / READINGS).stat()
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    (games.root / READINGS).unlink()
    assert rerun(games) == remembered


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("events/double/event.yaml", "2008-03-03", "2008-03-04"),
        ("events/double/event.yaml", "advanced", "expert"),
        ("events/open/event.yaml", "Any Day Will Do", "Any Day"),
        ("events/open/event.yaml", "number: 10", "number: 11"),
        ("contest.yaml", "The Samplers", "Night Owls"),
        ("contest.yaml", "games@", "other@"),
        ("contest.yaml", "seed:", "start: 2008-03-02 00:00 UTC\nseed:"),
        ("contest.yaml", "seed:", "languages: {snake: {extensions: [.sn], program: cat}}\nseed:"),
    ],
)
def test_a_change_to_the_contest_applies_to_old_mail(games, tmp_path, name, old, new):
    intake(games, *MAILS)
    unchanged = rerun(games), tree(games.root / "submissions")
    edit(games, name, old, new)
    forgetful = Contest(tmp_path / "forgetful")
    shutil.copytree(games.root, forgetful.root, dirs_exist_ok=True)
    (forgetful.root / READINGS).unlink()
    assert (said := rerun(games)) == rerun(forgetful)
    assert tree(games.root) == tree(forgetful.root)
    assert (said, tree(games.root / "submissions")) != unchanged


def test_an_edit_that_keeps_a_mails_size_and_time_is_seen(games):
    intake(games, mail())
    (kept,) = games.root.glob("intake/mail/*.eml")
    before = kept.stat()
    edit(games, kept, "2 * n", "n * 2")
    os.utime(kept, ns=(before.st_atime_ns, before.st_mtime_ns))
    rerun(games)
    assert "n * 2" in (only_folder(games) / "double.py").read_text()


def test_a_new_mail_under_an_old_name_is_read(games):
    intake(games, mail(WRONG))
    intake(games, mail(received=LATER))
    assert (only_folder(games) / "double.py").read_text() == CODE


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:-9], lambda data: data.replace(b"2 * n", b"3 * n"), lambda data: b""],
)
def test_damaged_readings_are_made_again(games, damage):
    intake(games, mail())
    before = tree(games.root)
    (games.root / READINGS).write_bytes(damage(before[READINGS]))
    assert "1 already in" in rerun(games)
    assert tree(games.root) == before


def test_a_reading_goes_with_the_syntax_check_behind_it(games):
    intake(games, mail())
    checks = games.root / "intake/syntax.json"
    checks.write_text(json.dumps(dict.fromkeys(json.loads(checks.read_text()), "a sample error")))
    (entry := only_folder(games) / "double.py").unlink()
    assert "a sample error" in rerun(games)
    checks.unlink()
    entry.unlink()
    assert "a sample error" not in rerun(games)


def test_a_mail_that_could_not_be_checked_is_checked_later(games, tmp_path):
    require_language("javascript")
    code = "console.log(2);\n"
    path = games.write("one.eml", mail(f"{code}\n% sample %\n", subject="JavaScript: double"))
    assert "could not be checked" in games.grade("intake", path, env={"PATH": str(tmp_path)}).stdout
    rerun(games)
    assert (only_folder(games) / "double.js").read_text() == code


def test_a_mail_with_no_stamp_is_weighed_against_the_clock_each_time(games):
    deadline = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=3)
    edit(games, "events/double/event.yaml", "2008-03-03 08:00 PST", deadline.isoformat())
    intake(games, mail(received=None, date=EARLY), mail(received=LATER))
    time.sleep(max(0, (deadline - datetime.now(UTC)).total_seconds()) + 0.1)
    assert "1 held" in rerun(games)


def test_a_deleted_mail_leaves_nothing_in_the_readings(games):
    intake(games, mail())
    (kept,) = games.root.glob("intake/mail/*.eml")
    kept.unlink()
    rerun(games)
    assert b"one@example.org" not in (games.root / READINGS).read_bytes()
