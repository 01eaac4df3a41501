"""Mail whose From a mailing list has rewritten."""

import pytest

from tests.mail.post import CODE, LATER, WRONG, intake, mail, only_folder, profile, tree

LIST = "To: games@example.org\nList-Id: Sample games <games.example.org>\n"
ONE = "X-Original-From: one@example.org\n"
STYLES = {
    "google": "X-Original-Sender: {0}@example.net\nReply-To: games@example.org\n",
    "sympa": "X-Original-From: Sample {0} <{0}@example.net>\n",
    "mailman-reply-to": "Reply-To: Sample {0} <{0}@example.net>\n",
    "mailman-cc": "Reply-To: games@example.org\nCc: Sample {0} <{0}@example.net>\n",
    "name-alone": "",
}


def by_list(who, body, style="google", **more):
    sender = f"\"'Sample {who}' via Games\" <games@example.org>"
    return mail(body, sender=sender, headers=LIST + STYLES[style].format(who), **more)


def entries(games):
    """Each contestant's name, with their files."""
    return {
        profile(folder).get("name"): {p.name: p.read_text() for p in folder.glob("*.py")}
        for folder in (games.root / "submissions").iterdir()
    }


@pytest.mark.parametrize("style", STYLES)
def test_each_author_is_a_contestant(read, style):
    one, again, two = (
        read(by_list(who, body, style)) for who, body in [("a", CODE), ("a", WRONG), ("b", CODE)]
    )
    assert one.sender == again.sender != two.sender
    assert (one.display_name, two.display_name) == ("Sample a", "Sample b")


def test_an_author_is_the_same_contestant_directly_and_by_the_list(read):
    assert read(by_list("one", CODE)).sender == read(mail(sender="one@example.net")).sender


@pytest.mark.parametrize(
    ("sender", "headers"),
    [
        ("two@example.org", "Reply-To: one@example.org\n"),
        ("two@example.org", f"{LIST}X-Original-From: one@example.org\n"),
        ("games@example.org", f"{LIST}Reply-To: one@example.org\n"),
        ("games@example.org", "Reply-To: one@example.org\nX-Original-From: one@example.org\n"),
        ("two@example.org", f"Cc: two@example.org\nList-Post: <mailto:two@example.org>\n{ONE}"),
        ("two@example.org", "List-Id: <two.example.org>\nX-Original-From: one@example.org\n"),
    ],
)
def test_naming_somebody_does_not_take_over_their_entry(read, sender, headers):
    assert read(mail(sender=sender, headers=headers)).sender != read(mail()).sender


def test_the_folder_that_release_1_made_for_a_list_goes_to_one_of_its_authors(games):
    mails = [by_list("a", CODE, subject="Python: open"), by_list("b", WRONG, received=LATER)]
    # That release saw no list, which is how these read without its header.
    settings = (games.root / "contest.yaml").read_text()
    games.write("contest.yaml", settings.replace("games@", "other@"))
    intake(games, *(each.replace(b"List-Id", b"Hidden-Id") for each in mails))
    games.write("contest.yaml", settings)
    shared = only_folder(games)
    for path in games.root.glob("intake/mail/*.eml"):
        path.write_bytes(path.read_bytes().replace(b"Hidden-Id", b"List-Id"))

    nothing_new = games.write("inbox/.empty", "").parent
    games.grade("intake", nothing_new)
    assert entries(games) == {"Sample a": {"open.py": CODE}, "Sample b": {"double.py": WRONG}}
    assert profile(shared)["received"].keys() == {"double.py"}
    before = tree(games.root)
    games.grade("intake", nothing_new)
    assert tree(games.root) == before

    intake(games, mail(CODE, sender="b@example.net", received="3 Mar 2008 10:00 +0000"))
    assert (shared / "double.py").read_text() == CODE
