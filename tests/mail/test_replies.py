"""A reply replaces an entry only if it is a whole program for the same event."""

import re

import pytest

from tests.mail.post import CODE, LATER, SUBJECT, intake, mail, only_folder

OTHER = "print(int(input()) * 2)\n"


def reply(body, language="Python", **more):
    return mail(body, subject=f"Re: {SUBJECT}".replace("Python", language), received=LATER, **more)


@pytest.mark.parametrize(
    ("language", "words", "code"),
    [
        ("Python", "Sorry, the first line should be:", 'text = open("Alice.txt").read()\n'),
        ("Python", "Sorry, the last line should read:", OTHER),
        ("Python", "Please replace line 2 with:", OTHER),
        ("Python", "Die erste Zeile ist falsch:", "n = int(input())\n"),
        ("Python", "Sorry, I meant:", "ns = []\nfor x in input().split():\n    ns.append(x)\n"),
        ("Perl", "Sorry, I meant:", "my $n = <STDIN>;\n"),
        ("PowerShell", "Sorry, I meant:", "$n = [int](Read-Host)\n"),
        ("Bash", "Sorry, I meant:", "n=$(cat)\n"),
    ],
)
def test_a_part_of_a_program_is_doubted(read_unchecked, language, words, code):
    assert "no whole program" in read_unchecked(reply(f"{words}\n\n{code}", language)).doubt


@pytest.mark.parametrize(
    ("language", "words", "code"),
    [
        ("Python", "Oops, use this one instead.", CODE),
        ("Python", "I fixed the first line:", CODE),
        ("Python", "I had to change a line, so here it is again:", OTHER),
        ("Python", "Sorry, I forgot to open the file.", CODE),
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
