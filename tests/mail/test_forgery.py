"""A mail takes no other's entry, and gets no earlier time than it can prove."""

import pytest

from tests.mail.post import CODE, EARLY, LATE, LATER, WRONG, intake, mail, only_folder, profile

HELD = "Held, since its sender or its time may be forged"
CHECKED = "Authentication-Results: mx.example.com; "
FORGED = "X-Original-From: one@example.org\n"
FORGERIES = {
    "dmarc": {"headers": f"{CHECKED}spf=pass; dmarc=fail header.from=example.org\n"},
    "own pass": {"headers": f"{CHECKED}dmarc=fail\n{CHECKED}dmarc=pass\n"},
    "spf alone": {"headers": f"{CHECKED}spf=fail (dkim=pass); dkim=none\n"},
    "received-spf": {"headers": "Received-SPF: Fail (not permitted)\n"},
    "own report": {"headers": f"Received-SPF: fail\n{CHECKED}dmarc=pass\n"},
    "own domain": {"headers": f"{CHECKED}spf=fail; dkim=pass header.d=example.net\n"},
    "unnamed list": {
        "sender": "two@example.org",
        "headers": f"To: two@example.org\nList-Post: <mailto:two@example.org>\n{FORGED}",
    },
    "through the list": {
        "sender": "games@example.org",
        "headers": f"To: games@example.org\n{FORGED}X-MailFrom: two@example.org\n",
    },
}
BACKDATED = (
    f"Received: by mx.example.com (Postfix, from userid 1001); {LATE}\n"
    f"Received: from pop.example.net [192.0.2.9] by pc with POP3; {LATE}\n"
    f"Received: from pc ([192.0.2.10]) by pop.example.net with ESMTP; {EARLY}\n"
)


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forged_mail_changes_no_entry_and_no_name(games, forgery):
    forged = mail(f"Name: Renamed\n{WRONG}", received=LATER, **FORGERIES[forgery])
    said = intake(games, mail(f"Name: Sample One\n{CODE}"), forged)
    assert HELD in said and "1 taken, 1 held" in said
    assert (only_folder(games) / "double.py").read_text() == CODE
    assert profile(only_folder(games))["name"] == "Sample One"
    assert WRONG in [path.read_text() for path in games.root.glob("intake/entries/*/*.py")]


@pytest.mark.parametrize(
    "results", ["spf=fail; dkim=pass header.i=@example.org", "spf=none; dkim=none"]
)
def test_a_forwarded_or_unchecked_mail_is_not_suspected(read, results):
    assert not read(mail(headers=f"{CHECKED}{results}\n")).suspicion


@pytest.mark.parametrize("time", [{"headers": BACKDATED}, {"date": EARLY}], ids=["local", "date"])
def test_a_mail_that_may_be_late_is_held(games, time):
    assert HELD in intake(games, mail(received=None, **time))
    assert not list(games.root.glob("submissions/*/*.py"))


def test_one_that_was_read_before_the_deadline_stays_after_it(games):
    due = "title: Open\ndeadline: {}-03-03 08:00 PST"
    games.write("events/open/event.yaml", due.format(2998))
    dated = mail(subject="Python: open", received=None, date=EARLY)
    assert "1 taken" in intake(games, dated)
    games.write("events/open/event.yaml", due.format(2008))
    assert "1 already in" in intake(games, dated)


def test_a_signature_is_cut_whatever_commands_the_organiser_has(games, tmp_path, monkeypatch):
    (tmp_path / "cheers").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    code = "read n\necho $((2 * n))\n"
    intake(games, mail(f"{code}\ncheers\n", subject="Bash: double"))
    assert (only_folder(games) / "double.sh").read_text() == code
