"""The name, country and group that are published, and what intake says of them."""

from itertools import permutations

import pytest

from grader.plugins.mail.naming import given_profile
from tests.mail.post import CODE, LATE, LATER, intake, mail, only_folder, profile

ANA = {"name": "Ana", "country": "Brasil"}
CONTACTS = [
    *("+44 20 7946 0000", "(555) 555-0100", "020.7946.0000", "5550100", "+1 (555) 555‑0100"),
    *("https://example.org/eve", "WWW.EXAMPLE.ORG", "example.org/eve"),
]


@pytest.mark.parametrize("line", [*CONTACTS, "Tel: +44 20 7946 0000", "M 555 0100", "example.org"])
def test_a_line_with_a_phone_number_or_a_link_is_in_no_place_of_the_profile(read_unchecked, line):
    for place in range(3):
        lines = ["Ana", "Brasil"]
        lines.insert(place, line)
        found = read_unchecked(mail("\n".join(lines), attach=[("a.py", b"1")])).profile
        # A number at the very top may be where code starts, and then nothing stands above it.
        assert found == ANA or (place, found) == (0, {})


@pytest.mark.parametrize("contact", CONTACTS)
def test_nor_does_a_label_or_the_from_header_publish_one(read_unchecked, contact):
    body = f"Name: Ana, {contact}\nCountry: {contact}\nGroup: {contact}\n{CODE}"
    letter = read_unchecked(mail(body, sender=f'"Ana ({contact})" <one@example.org>'))
    assert (letter.profile, letter.display_name) == ({"name": "Ana"}, "Ana")


@pytest.mark.parametrize("group", ["London.pm", "VB.NET Users", "Club 2007-2008", "team12345678"])
def test_a_group_may_have_dots_and_digits(read_unchecked, group):
    letter = read_unchecked(mail(f"Ana\nBrasil\n{group}", attach=[("a.py", b"1")]))
    assert letter.profile == {**ANA, "group": group}


@pytest.mark.parametrize(
    "line",
    [
        *("Hi, here you go", "Hey, Sam here", "Here you go", "Hello, here it is"),
        *("Second attempt", "My final version", "Renamed for Gmail.", "Sent from Outlook."),
    ],
)
def test_a_remark_is_no_nickname(read_unchecked, line):
    assert read_unchecked(mail(f"{line}\n\n{CODE}")).profile == {}
    assert read_unchecked(mail(line, attach=[("a.py", b"1")])).profile == {}


@pytest.mark.parametrize("name", ["Night owl", "Hi Score", "New Gotham", "Sample van Berg Jr."])
def test_a_nickname_may_look_somewhat_like_a_remark(read_unchecked, name):
    assert read_unchecked(mail(name, attach=[("a.py", b"1")])).profile == {"name": name}


@pytest.mark.parametrize(
    ("body", "group"),
    [
        ("Name: Ana\nCountry: Brasil\n\nHappy New Year", {}),
        ("Ana\nBrasil\n\nDivers Club", {"group": "Divers Club"}),
        ("Ana\n\nBrasil\n\nDivers", {}),
    ],
)
def test_place_makes_a_group_only_right_below_the_country(read_unchecked, body, group):
    assert read_unchecked(mail(body, attach=[("a.py", b"1")])).profile == ANA | group


def test_a_signature_is_not_published(games):
    body = "Eve Moss\nAcme Ltd\n+44 20 7946 0000\n"
    said = intake(games, mail(body, attach=[("double.py", CODE.encode())]))
    assert profile(only_folder(games)).keys() == {"received"}
    assert 'took off "Eve Moss", "Acme Ltd", "+44 20 7946 0000"' in said


@pytest.mark.parametrize(
    ("first", "second", "changes"),
    [
        *(
            ("Ana\nBrasil", f"{line}\n", {})
            for line in ("Oops", "Fixed version", "Second try", "v2", "Happy New Year")
        ),
        ("Name: Ana\nBrasil", "Oops\nBrasil", {}),
        ("Ana\nBrasil\nDivers", "Brasil\nSecond try", {"group": "Divers"}),
        ("Ana\nBrasil", "Name: Anna", {"name": "Anna"}),
        ("Ana\nBrasil", "Peru", {"country": "Peru"}),
        ("Brasil", "Ana\nBrasil", {}),
    ],
)
def test_a_later_line_replaces_only_what_it_plainly_is(read_unchecked, first, second, changes):
    mails = mail(f"{first}\n{CODE}"), mail(f"{second}\n{CODE}", received=LATER)
    for letters in permutations(map(read_unchecked, mails)):
        assert given_profile(letters) == ANA | changes


def test_a_lone_line_replaces_neither_a_from_name_nor_a_late_mails(read_unchecked):
    def name(*mails):
        return given_profile(list(map(read_unchecked, mails))).get("name")

    signed = mail(sender="Ana <one@example.org>")
    assert name(signed, mail(f"Oops\n{CODE}", received=LATER)) is None
    assert name(signed, mail(f"Anna\nBrasil\n{CODE}", received=LATER)) == "Anna"
    on_time = mail(f"Oops\n{CODE}", subject="Python: open", received="9 Mar 2008 10:00 +0000")
    assert name(mail(f"Ana\n{CODE}", received=LATE), on_time) == "Ana"


def test_a_nickname_outlasts_a_first_mail_that_does_not_parse(games):
    signed = {"sender": "Sample One <one@example.org>"}
    broken = mail(f"Nicky\n{CODE[:-2]}\n", **signed)
    intake(games, broken, mail(f"Nicky\n{CODE}", received=LATER, **signed))
    assert profile(only_folder(games))["name"] == "Nicky"


def test_a_recorded_nickname_stays_when_its_mail_comes_into_doubt(games):
    data = mail(f"Nicky\n{CODE}", sender="Sample One <one@example.org>")
    intake(games, data)
    (kept,) = games.root.glob("intake/mail/*.eml")
    kept.write_bytes(data.replace(b"2 * n)", b"2 * n"))
    assert "SyntaxError" in games.grade("intake", "intake/mail").stdout
    assert profile(only_folder(games))["name"] == "Nicky"


def test_intake_says_whether_a_name_changed(games):
    said = intake(games, mail(f"Ana\nBrasil\n{CODE}"), mail(f"Oops\n\n{CODE}", received=LATER))
    assert 'did not record "Oops" as the name, which is "Ana"' in said
    assert "Changed" not in said
    said = intake(games, mail(f"Name: Anna\n{CODE}", received="3 Mar 2008 10:00 +0000"))
    assert 'the name "Ana" is now "Anna"' in said
    assert profile(only_folder(games))["name"] == "Anna"
