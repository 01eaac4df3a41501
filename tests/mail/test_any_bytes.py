"""Whatever a file holds, it gives an entry or a clear refusal."""

import re
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.files.reading import MAX_SOURCE
from grader.plugins.mail.sources import MAX_MAIL, RawMail, find_mail
from grader.text import decode
from tests.mail.post import CODE, intake, mail, only_folder, raw_mail

SAMPLES = [
    mail(f"Sample\nUSA\n{CODE}-- \nSample\n", sender="=?utf-8?q?Sampl=C3=A9?= <one@example.org>"),
    mail(CODE, html="<div>print(1)<br></div>", attach=[("é.py", CODE.encode())]),
    raw_mail(b"<pre>print(1)</pre>", "text/html; charset=utf-8"),
    b"From - Sat Mar  1 10:00:00 2008\n" + raw_mail(b"x = \n1", "text/plain; format=flowed"),
]
SPLINTERS = [
    *(b"\n", b"\n\n", b"\r", b"\0", b"\xff", b'"', b";", b"<![x", b"&#xd800;", b"9" * 30, b"> "),
    *(b"=?x?b?A?=", b"; name*0*=a; name*=b", b"; charset*=x'y'%ff", b"\nFrom x\nA: b\n"),
    *(b"\nContent-Transfer-Encoding: base64\n", b"\nContent-Type: message/rfc822\n"),
    *(b"&#13;", b"&#" + b"9" * 5000),
]
REASON = r"(it|its|the subject|a header|\d+ attachments) |.* cannot be read: "


@st.composite
def damaged_mail(draw):
    data = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(0, 4))):
        start = draw(st.integers(0, len(data)))
        splinter = draw(st.sampled_from(SPLINTERS) | st.binary(max_size=8))
        data = data[:start] + splinter + data[start + draw(st.integers(0, 8)) :]
    return data


@given(data=damaged_mail() | st.binary())
def test_any_bytes_give_an_entry_or_a_reason(reader, tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "any-bytes"
    path.write_bytes(data)
    found = list(find_mail([path], path.with_name("intake")))
    assert found
    for each in found:
        if not isinstance(each, RawMail):
            assert re.match(REASON, each.reason)
            continue
        try:
            letter = reader(each)
        except ValueError as error:
            assert type(error).__module__.startswith("grader") or type(error) is ValueError
            assert re.match(REASON, str(error))
        else:
            assert letter.source.strip().encode()
            # Otherwise the next intake would take its own file for a grader's edit.
            assert decode(letter.source.encode()) == letter.source
            assert letter.received.tzinfo


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: raw_mail(b"--b\n\n" * 100_000, "multipart/mixed; boundary=b"), "100 MIME parts"),
        (lambda: raw_mail(b"Content-Type: message/rfc822\n\n" * 5000, "message/rfc822"), "nest"),
        (lambda: mail(subject="Perl " * 1000), "header is longer"),
        (lambda: raw_mail(b"#" * (MAX_SOURCE + 1)), "code is larger than the limit of 1 MiB"),
        (lambda: raw_mail(b"#" * (4 * MAX_SOURCE + 1)), "text is larger"),
        (lambda: raw_mail(b"#\n" * 50_001), "50,000 lines"),
        (lambda: raw_mail(b"<!--" * 100_000, "text/html"), "never ends"),
    ],
)
def test_the_limits(read, make, reason):
    with pytest.raises(ValueError, match=reason):
        read(make())


def test_an_endless_character_reference(read_unchecked):
    number = "&#" + "9" * 5000
    with pytest.raises(ValueError, match="its HTML is damaged"):
        read_unchecked(raw_mail(number.encode(), "text/html"))
    code = f"print('{number}')\n"
    assert read_unchecked(mail(code, html="<p>Something else</p>")).source == code


def test_a_long_line_above_the_code_takes_no_long_time(read_unchecked):
    start = time.process_time()
    assert read_unchecked(raw_mail(b"(" * 200_000 + b"\nHello\n" + CODE.encode())).source
    assert read_unchecked(raw_mail(b"Hello " + b"'" * 200_000 + b" all\n\n" + CODE.encode())).source
    assert time.process_time() - start < 10


def test_bad_mail_stops_nothing_else(games):
    output = intake(games, b"\x89PNG\0\0\0\n", raw_mail(b"#" * MAX_MAIL), b"", mail())
    assert "larger than the limit of 10 MiB" in output
    assert "it is empty" in output
    assert output.endswith("4 mails: 1 taken, 3 not taken.")
    assert (only_folder(games) / "double.py").read_text() == CODE
