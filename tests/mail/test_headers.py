"""Subjects, senders and times."""

from base64 import b64encode

import pytest

from tests.mail.post import CODE, EARLY, LATE, mail, raw_mail


@pytest.mark.parametrize(
    ("subject", "file"),
    [
        ("Advanced Windows PowerShell: Event 9", "double.ps1"),
        ("RE: fwd:  advanced   windows power shell :event#09", "double.ps1"),
        ("AdvancedPerl:Event9", "double.pl"),
        ("[Games] Beginners VB Script - Event No. 9 (2)", "two-times.vbs"),
        ("Beginner Python: Two Times", "two-times.py"),
        ("Advanced Perl: Event double", "double.pl"),
        ("node.js event 10", "open.js"),
        ("C: any day will do", "open.c"),
        ("=?utf-8?q?Advanced=C2=A0Pe?=\n =?utf-8?b?cmw6IEV2ZW50IDk=?=", "double.pl"),
        ("Advanced Perl: Event 9 from c@example.org", "double.pl"),
    ],
)
def test_a_subject_names_the_file(read, subject, file):
    assert read(mail(subject=subject)).file == file


@pytest.mark.parametrize(
    ("subject", "reason"),
    [
        (None, "no subject"),
        ("A question", "names no event"),
        ("Perl: Event 9", "several events: double, two-times"),
        ("Advanced Perl: Event 99", "names no event of this contest"),
        ("Advanced F#: Event 9", "none of the languages: bash, c, cpp, "),
        ("Advanced Java or Kotlin: Event 9", "several languages: java, kotlin"),
        ("Advanced Perl or Python: Event 9", "several languages"),
        ("Advanced Perl: Event 9 and Event 10", "several events"),
        ("Advanced Perl: Event 10, double", "several events: double, open"),
    ],
)
def test_an_unclear_subject_is_refused(read, subject, reason):
    with pytest.raises(ValueError, match=reason):
        read(mail(subject=subject))


@pytest.mark.parametrize(
    ("sender", "name"),
    [
        ("ONE@Example.ORG", ""),
        ("Sample, One <one@example.org>", "Sample, One"),
        ('"Sample \\"1\\"" <one@example.org>', 'Sample "1"'),
        ("one@example.org (Sample One)", "Sample One"),
        ("=?iso-8859-1?q?Sampl=E9?= <one@example.org>", "Samplé"),
        ("Samplé <one@example.org>", "Samplé"),
        ("two@example.org <one@example.org>", ""),
        ('"Sample <two@example.org>" <one@example.org>', "Sample"),
        ("=?utf-8?q?=3Ctwo=40example=2Eorg=3E?= <one@example.org>", ""),
    ],
)
def test_the_sender_is_the_address(read, sender, name):
    letter = read(mail(sender=sender))
    assert (letter.sender, letter.display_name) == ("one@example.org", name)


@pytest.mark.parametrize("sender", [None, "Sample One", "<>", "a@example.org, b@example.org"])
def test_a_mail_needs_one_sender(read, sender):
    with pytest.raises(ValueError, match="sender"):
        read(mail(sender=sender))


@pytest.mark.parametrize(
    ("times", "late"),
    [
        ({"received": "Mon, 3 Mar 2008 15:59:00 +0000", "date": LATE}, False),
        ({"received": "Mon, 3 Mar 2008 08:00:00 -0800 (PST)"}, False),
        ({"received": LATE, "date": EARLY}, True),
        ({"received": LATE, "headers": f"Received: by forged.example.org; {EARLY}\n"}, True),
        ({"received": None, "date": LATE}, True),
        ({"received": "3 Mar 2008 15:59:00 -0000"}, False),
        ({"received": "3 Mar 2008 16:59:00 +01:00"}, False),
        ({"received": "3 Mar 2008 1:00 PM -0800"}, True),
        ({"received": None, "date": "2008-03-03T16:01:00Z"}, True),
    ],
)
def test_the_time_decides_lateness(read, times, late):
    assert read(mail(**times)).late is late


@pytest.mark.parametrize(
    ("times", "late", "note"),
    [
        ({"received": "1 Mar 2008 10:00:00"}, False, "no known zone"),
        ({"received": "9 Mar 2008 10:00:00"}, True, "no known zone"),
        ({"received": "soon", "date": EARLY}, False, "timed by Date"),
        ({"received": None, "subject": "Python: open"}, False, "has no time"),
    ],
)
def test_a_harmless_doubt_about_the_time_is_reported(read, times, late, note):
    letter = read(mail(**times))
    assert letter.late is late
    assert note in letter.notes[-1]


@pytest.mark.parametrize(
    "date",
    [None, "yesterday", "31 Feb 2008 10:00 +0000", "3 Mar 2008 07:00", "3 Mar 2008 9:00 XYZ"],
)
def test_a_doubt_that_decides_lateness_is_refused(read, date):
    with pytest.raises(ValueError, match="late"):
        read(mail(received=None, date=date))


SERVER = f"Received: from a.example.net (a.example.net [192.0.2.1]) by mx.example.org; {EARLY}\n"
FETCHMAIL = "from mx.example.org [192.0.2.2]\n\tby desk with IMAP (fetchmail-6.4.37) for <me>"
GETMAIL = "from mx.example.org (192.0.2.2:993) by desk with\n  IMAP4-SSL getmail6 msgid:1"
LOCAL = "from desk (localhost [IPv6:::1]) by desk (Postfix) with ESMTP id 1"


@pytest.mark.parametrize(
    ("above", "late"),
    [
        ([FETCHMAIL], False),
        ([GETMAIL], False),
        (["from mx.example.org by desk (mpop-1.4.18) with POP3"], False),
        (['by desk (fdm 2.2, account "games")'], False),
        ([LOCAL, FETCHMAIL], False),
        ([LOCAL], True),
        # The sender wrote the second stamp, and chose how the first starts.
        (["from localhost (unknown [192.0.2.9]) by mx.example.org with ESMTP", FETCHMAIL], True),
        (["from [127.0.0.1] (fetchmail [192.0.2.9]) by mx.example.org with SMTP", GETMAIL], True),
    ],
)
def test_a_download_after_the_deadline_does_not_make_mail_late(read, above, late):
    stamps = "".join(f"Received: {each}; {LATE}\n" for each in above)
    assert read(mail(received=None, headers=stamps + SERVER)).late is late


@pytest.mark.parametrize(
    ("charset", "codec", "name"),
    [
        ("windows-874", "cp874", "ตัวอย่าง"),
        ("x-gbk", "gb18030", "样本㐀"),
        ("ISO-8859-8-I", "iso8859-8", "דוגמה"),
        ("x-mac-cyrillic", "mac-cyrillic", "Образец"),
        ("iso-2022-kr", "iso2022-kr", "견본"),
        ("x-sjis", "cp932", "見本\u3000①"),
    ],
)
def test_a_name_is_read_in_any_charset(read, charset, codec, name):
    word = f"=?{charset}?b?{b64encode(name.encode(codec)).decode()}?="
    assert read(mail(sender=f"{word} <one@example.org>")).display_name == name
    data = raw_mail(f"{name}\n{CODE}".encode(codec), f"text/plain; charset={charset}")
    assert read(data).profile == {"name": name}


def test_an_automatic_reply_is_no_entry(read):
    with pytest.raises(ValueError, match="automatic reply"):
        read(mail(CODE, headers="Auto-Submitted: auto-replied\n"))
