"""Mail whose From a mailing list has rewritten."""

import pytest

from tests.mail.post import CODE, WRONG, mail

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
