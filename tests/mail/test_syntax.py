"""The language has the last word on what is code."""

import os
import re

import pytest

from tests.kit import Contest, require_language
from tests.mail.post import (
    CODE,
    LATER,
    WRONG,
    intake,
    mail,
    only_folder,
    profile,
    set_up,
    write_mbox,
)

BROKEN = "n = int(input()\nprint(2 * n)\n"
PERL = "my $n = <STDIN>;\nprint 2 * $n;\n"
# A language, a right program in it, and what its author sends afterwards
NOTES = [
    ("python", CODE, "Question\n\ndid it arrive? I put n = 2 there, see\nprint(n"),
    ("python", CODE, BROKEN),
    ("python", CODE, "Did it arrive? My ticket is\n\n48213\n"),
    ("python", CODE, "Sorry, the last line should be:\n\nprint(2 * n)\n"),
    ("bash", "read n\necho $((2 * n))\n", "test\n"),
    ("perl", PERL, "my entry went out on saturday\n"),
    ("bash", "read n\necho $((2 * n))\n", "test mail please ignore\n"),
    ("powershell", "2 * [int](Read-Host)\n", "if you got it let me know\n"),
]


@pytest.mark.parametrize(
    ("language", "above", "code", "below"),
    [
        ("python", "My n=2 test\n\nIt works.\n\n", CODE, ""),
        ("python", "", CODE, "\nSample One\nref=AB/12-(x\n"),
        ("python", "", CODE, '\n"Make it so" - a sample\n'),
        ("python", "", CODE, "\n==== Sample ====\nSample One\n"),
        ("perl", "", PERL, "\nuse at your own risk, it's\n"),
        ("bash", "", "read n\necho $((2 * n))\n", "\nhelp us save paper (please\n"),
        ("c", "'tis short\n\n", "int main(void) { return 0; }\n", ""),
        ("javascript", "", "console.log(2);\n", "\n% sample %\n"),
        ("powershell", "", "2 * [int](Read-Host)\n", "\n'tis all\n"),
        ("vbscript", "", "WScript.Echo 2\n", "\nWith kind regards,\nSample\n"),
    ],
)
def test_a_doubtful_line_goes_if_the_code_parses_only_without_it(
    read, language, above, code, below
):
    require_language(language)
    letter = read(mail(above + code + below, subject=f"{language}: double"))
    assert (letter.source, letter.doubt, letter.unchecked) == (code, "", "")


@pytest.mark.parametrize(
    "last", ["print(n))", "print n", "pritn n", "n =", "else:", ")", "\nprint(n", "\nif n", "\n})"]
)
def test_a_slip_in_the_code_is_never_cut_away(read, last):
    letter = read(mail(f"{CODE}{last}\n\nThanks\n"))
    assert letter.source == f"{CODE}{last}\n"
    assert letter.doubt.startswith("it does not parse as python: line")


@pytest.mark.parametrize(
    "sent", ["print(“ten”)\n", "  n = 1\n  print(n)\n", f'print("{"a " * 32}a\nword")\n']
)
def test_damaged_code_is_left_for_a_person_to_mend(read, sent):
    letter = read(mail(sent))
    assert (letter.source, letter.doubt.startswith("it does not parse")) == (sent, True)


@pytest.fixture(scope="module")
def after_notes(tmp_path_factory):
    """A contest in which each of several contestants sent a program, and later a note."""
    games = set_up(Contest(tmp_path_factory.mktemp("notes") / "contest"))
    programs, notes = [], []
    for number, (language, code, note) in enumerate(NOTES):
        sender, subject = f"sample{number}@example.org", f"{language}: double"
        programs.append(mail(code, sender=sender, subject=subject))
        notes.append(mail(note, sender=sender, subject=f"Re: {subject}", received=LATER))
    intake(games, *programs)
    write_mbox(games.root / "notes.mbox", notes)
    said = " ".join(games.grade("intake", "notes.mbox").stdout.split())
    return games, said, games.verdicts()


@pytest.mark.parametrize("number", range(len(NOTES)))
def test_a_note_or_broken_code_never_replaces_a_program(after_notes, number):
    require_language(NOTES[number][0])
    games, said, verdicts = after_notes
    (folder,) = re.findall(rf"#{number + 1} (c-\w+)/\S+ look at it, since it", said)
    assert len(list(games.root.glob(f"intake/entries/{folder}/double.*"))) == 2
    assert "name" not in profile(games.root / "submissions" / folder)
    assert verdicts[folder] == "accepted"


def test_broken_code_is_the_entry_where_there_is_no_other_or_it_is_attached(games):
    assert "look at each" in intake(games, mail(BROKEN))
    assert (only_folder(games) / "double.py").read_text() == BROKEN
    intake(games, mail(WRONG, received="Sat, 1 Mar 2008 09:00:00 -0800"))
    assert (only_folder(games) / "double.py").read_text() == WRONG
    intake(games, mail("", attach=[("a.py", BROKEN.encode())], received=LATER))
    assert (only_folder(games) / "double.py").read_text() == BROKEN


def test_a_missing_module_is_no_syntax_error(read):
    require_language("perl")
    letter = read(mail(f"use Sample::Absent;\n{PERL}", subject="Perl: double"))
    assert (letter.doubt, "Sample/Absent.pm" in letter.unchecked) == ("", True)


def test_a_check_runs_in_the_sandbox(games, tmp_path):
    require_language("perl")
    begin = f"BEGIN {{ open my $f, '>', '{tmp_path}/escaped' }}\n"
    assert "checked" not in intake(games, mail(begin + PERL, subject="Perl: double"))
    assert not (tmp_path / "escaped").exists()


def test_without_the_language_intake_says_so_and_earlier_checks_still_hold(games, tmp_path):
    require_language("javascript")
    code, subject = "console.log(2);\n", "JavaScript: double"
    intake(games, mail(f"{code}\n% sample %\n", subject=subject))
    (tmp_path / "bin").mkdir()
    other = games.write("two.eml", mail(f"{code}{code}\nMvh\n", subject="JavaScript: open"))
    said = games.grade("intake", other, env={"PATH": os.fspath(tmp_path / "bin")}).stdout
    assert "could not be checked\n\n1 entry  node is not installed" in said
    assert (only_folder(games) / "double.js").read_text() == code
    assert (only_folder(games) / "open.js").read_text() == code * 2
