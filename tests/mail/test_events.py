"""Which event a mail is filed under, and the remedy for one that is refused."""

import re

import pytest

from grader.plugins.mail.sources import RawMail
from tests.mail.post import CODE, intake, mail, only_folder, reader_without_checks

CASES = [{"name": "five", "input": "5", "expect": "10"}]


def attaching(subject, *names):
    return mail(subject=subject, attach=[(name, name.encode()) for name in names])


@pytest.mark.parametrize("plural", ["a-plural", "z-plural"])
def test_a_division_is_the_same_in_the_singular_and_the_plural(games, plural):
    games.event(plural, CASES, division="Beginners", number=1)
    games.event(f"{plural}-nine", CASES, division="Beginners", number=9)
    games.event("single", CASES, division="beginner", number=2)
    games.event("hard", CASES, division="Old Hands", number=1)
    reader = reader_without_checks(games)

    def event(subject):
        return reader(RawMail("", "", mail(subject=f"{subject} Python"))).event

    for division in ("Beginners", "beginner", "Beginner's"):
        assert (event(f"{division} Event 1"), event(f"{division} Event 2")) == (plural, "single")
    assert event("old-hand Event 1") == "hard"
    for subject in (
        "Old Hand Event 2",
        "Beginner Event 9",
        "Event 1",
        "Beginner or Old Hands Event 1",
    ):
        with pytest.raises(ValueError, match=r"no event|several events"):
            event(subject)


@pytest.mark.parametrize(
    ("data", "file"),
    [
        (attaching("my entry", "double.pl"), "double.pl"),
        (attaching(None, "Double.PS1.txt", "open.png"), "double.ps1"),
        (attaching("Advanced Perl", "double.pl", "helper.pl"), "double.pl"),
        (attaching("Event 10", "double.pl"), "open.pl"),
    ],
    ids=lambda _: "",
)
def test_a_script_names_the_event_only_if_the_subject_does_not(read_unchecked, data, file):
    assert read_unchecked(data).file == file


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (attaching("my entry", "mine.pl"), "names no event"),
        (attaching("my Python entry", "double.txt"), "names no event"),
        (attaching("my entry", "double.pl", "open.pl"), "several events: double, open"),
        (attaching("Beginners", "double.pl"), "names no event"),
        (attaching("my Python entry", "double.pl"), "nor does a python script"),
        (attaching("my Python entry", "double.pl", "mine.py"), "nor does a python script"),
        (attaching("Event 99", "double.pl"), "names no event"),
    ],
    ids=lambda _: "",
)
def test_a_script_that_leaves_a_doubt_names_no_event(read_unchecked, data, reason):
    with pytest.raises(ValueError, match=reason):
        read_unchecked(data)


@pytest.mark.slow
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_a_refused_mail_is_taken_once_its_kept_subject_is_corrected(games, encoding, newline):
    refused, question = mail(subject="my entry"), mail("Did it come?\n", subject="Perl: open")
    said = intake(games, refused, question)
    assert 'it holds no code it has the subject "Perl: open" kept as intake/mail/' in said
    assert "correct its Subject" in said
    kept = (
        games.root / re.search(r'"my entry" names no event of this contest kept as (\S+)', said)[1]
    )
    kept.write_text(kept.read_text().replace("my entry", "Python: double"), encoding, None, newline)

    again = games.grade("intake", "intake/mail").stdout
    assert again.endswith("2 mails: 1 taken, 1 not taken.\n")
    assert (only_folder(games) / "double.py").read_text() == CODE
    assert len(list(kept.parent.iterdir())) == 2
    assert intake(games, refused) == "1 mail: 1 already in."
