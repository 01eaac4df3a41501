"""A reply replaces an entry only if it is a whole program for the same event."""

import re

import pytest

from tests.mail.post import CODE, LATER, SUBJECT, intake, mail, only_folder

OTHER = "n = int(input())\nprint(n + n)\n"
CASE = {"name": "five", "input": "5", "expect": "10"}


def reply(body, language="Python", **more):
    return mail(body, subject=f"Re: {SUBJECT}".replace("Python", language), received=LATER, **more)


def test_a_part_of_a_program_is_held(games):
    whole = "ns = []\nfor x in input().split():\n    ns.append(int(x))\nn = sum(ns)\nprint(2 * n)\n"
    replies = {
        "Sorry, the first line should be:": 'text = open("Alice.txt").read()\n',
        "Please replace line 2 with:": OTHER,
        "Die erste Zeile ist falsch:": "n = int(input())\n",
        "Typo, sorry!": "n = sum(ns)\n",
        "Sorry, I meant:": "ns = []\nfor x in input().split():\n    ns.append(x)\n",
    }
    parts = [reply(f"{words}\n\n{code}") for words, code in replies.items()]
    assert intake(games, mail(whole), *parts).count("may be a correction") == len(parts)
    entry = only_folder(games) / "double.py"
    assert entry.read_text() == whole

    mended = whole.replace("n = sum(ns)\nprint(2 * n)", "print(2 * sum(ns))")
    body = f"I had to change a line, so here it is again:\n\n{mended}"
    intake(games, mail(body, subject=f"Re: {SUBJECT}", received="3 Mar 2008 10:00 +0000"))
    assert entry.read_text() == mended


def test_so_is_the_mend_of_a_program_that_does_not_parse(games):
    mend = reply("Sorry, the last line should be:\n\nprint(2 * n)\n")
    assert "may be a correction" in intake(games, mail(f"import sys\n{CODE[:-2]}\n"), mend)


def test_an_attached_output_does_not_replace_the_entry(games):
    question = reply("Is this the format that you want?\n", attach=[("output.txt", b"300\n")])
    assert "may be no program" in intake(games, mail(), question)
    assert (only_folder(games) / "double.py").read_text() == CODE


@pytest.mark.parametrize(
    "subject",
    [f"Event 11 (was: {SUBJECT})", "Python: open, event 11", "Python: event 10, event 99"],
)
def test_a_subject_with_a_second_number_is_refused(read_unchecked, subject):
    with pytest.raises(ValueError, match=r"and also event \d+$"):
        read_unchecked(mail(subject=subject))


def test_a_division_in_passing_hides_no_other_event(games):
    games.event("triple", division="advanced", number=11, reference=CODE, cases=[CASE])
    later = reply(f"Here is my event 11, though I am only a beginner.\n\n{OTHER}")
    assert "its words name triple" in intake(games, mail(), later)
    assert (only_folder(games) / "double.py").read_text() == CODE


@pytest.mark.parametrize(
    ("language", "words", "code"),
    [
        ("Python", "Oops, use this one instead.", CODE),
        ("Python", "I fixed the first line:", CODE),
        ("Python", "I had to change a line, so here it is again:", OTHER),
        ("Python", "Here is event 9 again, with the bug that I had in event 10 mended.", CODE),
        ("Python", "This took me longer than event 99.", CODE),
        ("PowerShell", "Here it is again:", "$n = Read-Host; 2 * $n\n"),
        ("Bash", "Here it is again:", "LC_ALL=C sed 's/5/10/'\n"),
    ],
)
def test_a_whole_resend_is_not_doubted(read_unchecked, language, words, code):
    letter = read_unchecked(reply(f"{words}\n\n{code}", language))
    assert (letter.source, letter.doubt) == (code, "")


@pytest.mark.parametrize(
    ("data", "event"),
    [
        (reply(f"And here is my event 10.\n\n{CODE}"), "open"),
        (reply(f"{CODE}\nThat was for Any Day Will Do.\n"), "open"),
        (reply(f"Now the beginner event 9:\n\n{CODE}"), "two-times"),
        (reply("Here is my two-times entry.\n", attach=[("a.py", CODE.encode())]), "two-times"),
    ],
    ids=lambda _: "",
)
def test_a_reply_that_names_another_event_is_doubted(read_unchecked, data, event):
    assert read_unchecked(data).doubt == f"its words name {event}, but its subject names double"


def test_a_scripts_name_outweighs_the_words(read_unchecked):
    data = reply("Event 10 is to follow.\n", attach=[("double.py", CODE.encode())])
    assert not read_unchecked(data).doubt


@pytest.mark.parametrize("held", [True, False])
def test_a_held_or_taken_reply_is_filed_anew_by_its_kept_subject(games, held):
    words = "And here is my event 10." if held else "And here is my next one."
    said = intake(games, mail(), reply(f"{words}\n\n{OTHER}"))
    folder = only_folder(games)
    assert (folder / "double.py").read_text() == (CODE if held else OTHER)
    (kept,) = (path for path in games.root.glob("intake/mail/*") if words in path.read_text())
    told = rf"look at it, since its words name open, .* kept as intake/mail/{kept.name}"
    assert bool(re.search(told, said)) == held

    kept.write_text(kept.read_text().replace(SUBJECT, "Python: Event 10"))
    games.grade("intake", "intake/mail")
    assert (folder / "double.py").read_text() == CODE
    assert (folder / "open.py").read_text() == OTHER
