"""Mail files as people and programs save them."""

import codecs
import mailbox

import pytest

from grader.plugins.mail.sources import find_mail
from tests.mail.post import CODE, intake, mail, only_folder, raw_mail, write_mbox

SOURCE = 'print("""é\n\nFrom here\n""")\n'
SAVED = {
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank-lines": lambda text: f"\n \n{text}\n\n".encode(),
}


def found_in(path):
    return list(find_mail([path], path / "intake"))


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_any_way_of_saving_gives_the_same_entry(read, tmp_path, save):
    data = mail(SOURCE, cte="8bit")
    box = write_mbox(tmp_path / "box", [data, data])
    assert b">From here" in box.read_bytes()
    box.write_bytes(save(box.read_text("utf-8")))
    (tmp_path / "ONE.EML").write_bytes(save(data.decode()))
    assert [read(each.data).source for each in found_in(tmp_path)] == [SOURCE] * 3


def test_only_an_mbox_is_unescaped(read, tmp_path):
    data = raw_mail(b"'''\n>>From a\n\nFrom b\n'''\n")
    (tmp_path / "a.eml").write_bytes(data)
    (tmp_path / "b.mbox").write_bytes(b"From - Sat Mar  1 10:00:00 2008\n" + data)
    assert [read(each.data).source for each in found_in(tmp_path)] == [
        "'''\n>>From a\n\nFrom b\n'''\n",
        "'''\n>From a\n\nFrom b\n'''\n",
    ]


def test_a_mail_is_the_same_in_any_container(games, tmp_path):
    inbox = tmp_path / "inbox"
    inbox.mkdir()
    mailbox.Maildir(inbox / "maildir").add(mail())
    (inbox / "maildir/tmp/unfinished").write_bytes(mail("print(0"))
    (inbox / "maildir/dovecot-uidlist").write_text("3 V1\n")
    write_mbox(inbox / "read.mbox", [mail(headers="Status: RO\n")])
    (inbox / "one@example.org.eml").write_bytes(mail())
    (inbox / ".DS_Store").write_bytes(b"\0")
    (inbox / "round").symlink_to(inbox)
    output = " ".join(games.grade("intake", inbox).stdout.split())
    assert output.count("it is the same mail as") == 2
    assert output.endswith("4 mails: 1 taken, 3 not taken.")
    assert "@" not in output
    assert (only_folder(games) / "double.py").read_text() == CODE


def test_mail_that_was_thrown_away_is_listed_until_it_is_restored(games):
    thrown_away = {
        "a.eml": ("X-Gmail-Labels: Opened,Spam", "it has the label Spam"),
        "b.eml": (
            "X-Gmail-Labels: =?UTF-8?Q?Ge=C3=B6ffnet,?= Papierkorb",
            "it has the label Papierkorb",
        ),
        "c.eml": ("X-Mozilla-Status: 0009", "it is marked as deleted"),
        "d.eml": ("X-Mozilla-Status2: 00200000", "it is marked as deleted"),
        "e.eml": ("X-Status: AD", "it is marked as deleted"),
        "cur/1.sample:2,ST": ("Status: RO", "it is marked as deleted"),
        "Trash/a.eml": ("Status: RO", "it is in Trash"),
    }
    in_inbox = "X-Gmail-Labels: Inbox,No spam\nX-Mozilla-Status: 0001\n"
    restored = []
    for number, (name, (header, _)) in enumerate(thrown_away.items()):
        sender = f"sample{number}@example.org"
        games.write(f"inbox/{name}", mail(sender=sender, headers=f"{header}\n"))
        restored.append(mail(sender=sender, headers=in_inbox))

    said = " ".join(games.grade("intake", "inbox").stdout.split())
    for name, (_, reason) in thrown_away.items():
        assert f"inbox/{name} {reason}" in said
    assert not any(games.root.glob("submissions/*"))
    assert intake(games, *restored).endswith("7 mails: 7 taken.")
    assert games.grade("intake", "inbox").stdout == "7 mails: 7 already in.\n"


def test_bad_usage(games):
    assert "does not exist" in games.error("intake", "nowhere.mbox")
    assert "Missing argument" in games.error("intake")
