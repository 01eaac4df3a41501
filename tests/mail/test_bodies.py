"""Getting the code, and only the code, out of a mail."""

import pytest

from tests.mail.post import CODE, WRONG, mail, raw_mail

INDENTED = 'if 1 < 2:\n    print("é & ü")\n\nprint(3)\n'
LONG = "print(" + " + ".join(["1000"] * 14) + ")\n"
ALL_THREE = {"name": "Sample One", "country": "USA", "group": "Sample User Group"}
DANISH = "Fra: Games <games@example.org>\nSendt: 1. marts 2026 09:00\nTil: Sample\nEmne: Sample\n\n"
EARLIER = "From: Sample <one@example.org>\nSent: Saturday\nTo: games@example.com\n\n"


@pytest.mark.parametrize(
    "data",
    [
        mail(INDENTED, cte="quoted-printable"),
        mail(INDENTED, cte="base64", charset="cp850"),
        mail(INDENTED, cte="8bit", charset="iso-8859-1"),
        mail(INDENTED.replace("    ", "\u00a0 \u00a0 ")),
        raw_mail(INDENTED.encode(), "text/plain; charset=us-ascii"),
        raw_mail(INDENTED.encode("cp1252"), "text/plain; charset=nonsense"),
        raw_mail(
            'if 1 \n< 2:\n     print("é & ü")\n\nprint(3)'.encode(), "text/plain; format=flowed"
        ),
        raw_mail(
            'if 1 < 2:\n     pri \nnt("é & ü")\n\nprint(3)\n-- \nSample'.encode(),
            "text/plain; format=Flowed; DelSp=Yes",
        ),
        mail(
            "<html><head><style>p {margin: 0}</style></head><body><div>if 1\n&lt; 2:</div>\n"
            "<div>&nbsp; &nbsp; print(&quot;&eacute; &amp; ü&quot;)</div><div><br></div>"
            "<div>print(<b>3</b>)<br></div><div>On Saturday, Sample wrote:</div>"
            '<blockquote type="cite">print(0)</blockquote>',
            subtype="html",
        ),
        mail(f"<pre>{INDENTED.replace('<', '&lt;')}</pre>", subtype="html"),
        mail(INDENTED, html="<p>Something else</p>"),
        mail("", html=f"<div style='white-space: pre'>{INDENTED.replace('<', '&lt;')}</div>"),
        mail("See the attachment.", attach=[("My Entry.PY", INDENTED.encode("utf-16"))]),
        mail(WRONG, attach=[("entry.py.txt", INDENTED.encode()), ("logo.png", b"\0")]),
        mail("", attach=[("entry.txt", INDENTED.encode("cp1252"))]),
        mail("", attach=[("helper.py", b"pass"), ("double.py", INDENTED.encode())]),
        mail("", subject="Advanced: Event 9", attach=[("a.py", INDENTED.encode())]),
        raw_mail(mail(INDENTED, sender="two@example.org"), "message/rfc822"),
    ],
    ids=lambda _: "",
)
def test_what_mail_programs_do_is_undone(read, data):
    letter = read(data)
    assert (letter.sender, letter.file, letter.source) == ("one@example.org", "double.py", INDENTED)


def test_the_senders_name_below_the_code_is_a_signature(read):
    sender = "Sample One <one@example.org>"
    assert read(mail(f"{CODE}\nSample\n", sender=sender)).source == CODE
    call = "Sub Sample\nEnd Sub\nSample\n"
    assert read(mail(call, sender=sender, subject="VBScript: double")).source == call


@pytest.mark.parametrize("line_end", ["&#13;<br>", "&#13;\n<br>"])
def test_a_carriage_return_in_html_is_no_part_of_the_code(read_unchecked, line_end):
    for html in (CODE.replace("\n", line_end), "<pre>" + CODE.replace("\n", "&#13;\n")):
        assert read_unchecked(mail(html, subtype="html")).source == CODE


def test_a_soft_line_break_may_be_padded(read):
    data = mail(LONG + "x = \n", cte="quoted-printable")
    assert b"=\n" in data
    assert read(data.replace(b"=\n", b"= \t\n")).source == LONG + "x = \n"


def test_the_html_shows_where_plain_text_was_wrapped(read):
    wrapped = LONG[:68] + LONG[68:].replace(" ", "\n", 1)
    assert (
        read(mail(wrapped + CODE, html=(LONG + CODE).replace("\n", "<br>"))).source == LONG + CODE
    )


def test_bold_type_and_links_elsewhere_do_not_stop_the_unwrapping(read_unchecked):
    wrapped = LONG[:68] + LONG[68:].replace(" ", "\n", 1)
    plain = f"{wrapped}\n*Sample* One\nHome <https://example.org/>\n"
    html = f'{LONG}<br><br><b>Sample</b> One<br><a href="https://example.org/">Home</a>'
    assert read_unchecked(mail(plain, html=html)).source == LONG


@pytest.mark.parametrize("with_html", [True, False])
@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("Python", "n = 2 * \\\n    int(input())\n\nprint(n)\n"),
        ("Bash", "read n\necho \\\n  $((2 * n))\n"),
        ("PowerShell", "Write-Output `\n  10\n"),
        ("VBScript", "WScript.Echo _\n  10\n"),
    ],
)
def test_double_spacing_is_undone(read_unchecked, language, code, with_html):
    paragraphs = "".join(f"<p>{line or '&nbsp;'}</p>" for line in code.splitlines())
    html = paragraphs.replace("  ", "&nbsp; ") if with_html else None
    data = mail(code.replace("\n", "\n\n"), subject=f"{language}: double", html=html)
    assert read_unchecked(data).source == code


@pytest.mark.parametrize("html", ["<pre>{}</pre>", "<p>{}</p>"])
def test_careless_html_does_not_spoil_the_plain_text(read_unchecked, html):
    code = 'my $n = <STDIN>;\nprint "a  b";\n'
    data = mail(code, subject="Perl: double", html=html.format(code))
    assert read_unchecked(data).source == code


@pytest.mark.parametrize(
    ("top", "profile"),
    [
        ("Sample One\nUSA\nSample User Group\n", ALL_THREE),
        ("\nSample One\n\nUSA\n\nSample User Group\n\n", ALL_THREE),
        ("Hi,\nCountry: USA\nNickname: Sample One\nUser group: Sample User Group\n", ALL_THREE),
        ("sample_42\n", {"name": "sample_42"}),
        ("Brasil\n", {"country": "Brasil"}),
        ("the samplers\n", {"group": "the samplers"}),
        ("S@mple\n.NET C# Users (SUG)\n", {"name": "S@mple", "group": ".NET C# Users (SUG)"}),
        ("[$ample]\nus\n", {"name": "[$ample]", "country": "us"}),
        ("=1+1\nUK\n", {"name": "=1+1", "country": "UK"}),
        ("见本\n", {"name": "见本"}),
        ("Sample\nAtlantis\nDivers\n", {}),
        ("Country: Atlantis\nDivers\n", {"country": "Atlantis", "group": "Divers"}),
        ("Sample <one@example.org>\n", {"name": "Sample"}),
        ("one@example.org\nPeru\n", {"country": "Peru"}),
        ("Good luck judging\nThanks!\nJust checking you got it (I sent it Saturday).\n", {}),
        ("Ben\nUSA\n", {"name": "Ben", "country": "USA"}),
        ("USA\nDivers\n", {"country": "USA", "group": "Divers"}),
        ("Chad\nNorway\n", {"name": "Chad", "country": "Norway"}),
        ("The Mail Guy Jr.\nPeru\n", {"name": "The Mail Guy Jr.", "country": "Peru"}),
        ("Sample(S)\nPeru\n", {"name": "Sample(S)", "country": "Peru"}),
        ("Dom\n", {"name": "Dom"}),
        ("External Email\n\n", {}),
        ("[Mail from one@example.org is new here. See https://example.org/a?b=c ]\n\n", {}),
        ("*** EXTERNE E-MAIL ***\n\nSample\nPeru\n", {"name": "Sample", "country": "Peru"}),
        ("Nieznany nadawca\n\nSample\nPoland\n", {"name": "Sample", "country": "Poland"}),
        ("see attached\nIt works.\n", {}),
        ("Hello!\nHere is my entry for the event.\n", {}),
    ],
)
def test_the_lines_above_the_code(read, top, profile):
    letter = read(mail(top + CODE))
    assert (letter.profile, letter.source) == (profile, CODE)
    assert profile or letter.notes[0].startswith("took off")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("Python", "import sys\nprint(1)\n"),
        ("Python", "# Sample One\n# USA\nprint(1)\n"),
        ("Python", "name: str\nprint(1)\n"),
        ("Python", '"""\nUSA\n-- \nOn Monday I wrote:\n> this\nThanks\n"""\nprint(1)\n'),
        ("Python", "x = (3\n--\n2\n> 1)\n"),
        ("Perl", "use strict;\nprint <<END;\n-- \nEND\n"),
        ("Perl", "print <DATA>;\n__DATA__\n--\nwords\n"),
        ("Perl", "=pod\nUSA\n\n=cut\nprint 1;\n"),
        ("Perl", 'print "\n\nThis message is confidential.\n";\n'),
        ("Python", '"""\n```\n"""\nprint(1)\n"""\n```\n"""\n'),
        ("Perl", "LINE:\nwhile (<>) { next LINE }\n"),
        ("VBScript", "Option Explicit\nDim x\n"),
        ("VBScript", "On Error Resume Next\nWScript.Echo 1\n"),
        ("VBScript", "Main\nSub Main\nEnd Sub\n"),
        ("VBScript", "DO\nLOOP\n"),
        ("VBScript", "Call WScript.Echo(10) ' That is all.\n"),
        ("VBScript", "' Sample User Group\nWScript.Echo 1\n"),
        ("VBScript", "WScript.Echo 10\n"),
        ("PowerShell", "Clear-Host\n10\n"),
        ("PowerShell", "cls\n10\n"),
        ("PowerShell", "10\n"),
        ("PowerShell", "-split (Read-Host) | Measure-Object -Sum |\n  ForEach-Object Sum\n"),
        ("Bash", "mapfile lines\n\n> out.txt\necho 1\n"),
        ("C", "int\nmain() { int i = 1; i\n--\n; }\n"),
    ],
)
def test_what_may_be_code_stays(read, language, code):
    letter = read(mail(code, subject=f"Re: {language}: double"))
    assert (letter.source, letter.profile, letter.notes) == (code, {}, ())


@pytest.mark.parametrize(
    ("prefix", "body", "note"),
    [
        ("", CODE + "\n-- \nSample; print(0)\n", "a signature (2 lines)"),
        ("", CODE + "--\nSample | example.org\none@example.org\n+1 555 0100\n", "Sample | e"),
        ("", CODE + "\nThanks,\nSample\n\nSent from my phone\n", "Sent from my phone"),
        ("", f"{CODE}{'_' * 65}\nTry Sample Mail.\nhttp://example.org/?a=b\n", "Try Sample"),
        ("", CODE + "\nThis e-mail is confidential, and\nfor its addressee(s).\n", "This e-mail"),
        ("", f"Sample\n\n```python\n{CODE}```\n\nThanks\n", "```python"),
        ("Re:", CODE + "\nOn Saturday, Sample <one@example.org>\nwrote:\n\n> x\n", "a quotation"),
        ("Re:", "Sample wrote:\n> print(0)\n\n" + CODE, "a quotation (2 lines)"),
        ("Re:", CODE + "\n> print(0)\n", "a quotation"),
        ("Re:", f"{CODE}\n-----Original Message-----\n{EARLIER}{WRONG}", "an earlier mail"),
        ("Re:", f"{CODE}\n{'_' * 32}\n{EARLIER}{WRONG}", "an earlier mail"),
        ("SV:", f"{CODE}\n{DANISH}{WRONG}", "an earlier mail"),
        ("", f"{CODE}\n{DANISH}{WRONG}", "an earlier mail"),
        ("VB:", f"{DANISH}{CODE}", "a forwarded mail"),
        (
            "Re:",
            f"{CODE}\nAm 1. März 2026 schrieb Sample <\nx@example.org>:\n\n> x\n",
            "a quotation",
        ),
        ("Re:", f"{CODE}\nLe 1 mars 2026, <x@example.org> a écrit :\n{WRONG}", "an earlier mail"),
        ("Fwd:", f"------ Forwarded message ------\n{EARLIER}{CODE}", "a forwarded mail"),
    ],
)
def test_what_surrounds_the_code_is_taken_off(read, prefix, body, note):
    letter = read(mail(body, subject=f"{prefix} Python: double"))
    assert letter.source == CODE
    assert note in letter.notes[0]


@pytest.mark.parametrize(
    "below",
    [
        *("Regards;\nSample", "sample | admin | club", '"Keep it plain" - a sample', "/Sample"),
        *("@sample_1", "let me know if it works", "sorry for the delay <3", "PS: $n is the input"),
        *(
            "Thanks\nSample(they/them)",
            "Thanks\nSample\nPGP key=0x12",
            "Sample\n\nSample Ltd; No 1;",
        ),
        "To leave, visit\nhttps://example.org/u?\nid=3&u=a",
    ],
)
@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("Python", CODE),
        ("Bash", "read n\necho $((2 * n))\n"),
        ("Perl", "$n = <>;\nprint 2 * $n;\n"),
    ],
)
def test_a_sign_off_goes_even_where_it_would_parse(read_unchecked, language, code, below):
    assert read_unchecked(mail(f"{code}\n{below}\n", subject=f"{language}: double")).source == code


@pytest.mark.parametrize(
    ("prefix", "above", "doubted"),
    [
        ("Re:", "Name: Sample\nCountry: Peru\nGroup: Sample Club 2026\n\n", False),
        ("Re:", "Sent again at 14:30, now from one@example.org:\n\n", False),
        ("Doorst:", DANISH, False),
        ("Fwd: Re:", DANISH, False),
        ("RE: FW:", f"Did it arrive?\n\n{DANISH}", True),
    ],
)
def test_code_below_headers_is_in_doubt_only_where_it_may_be_quoted(read, prefix, above, doubted):
    letter = read(mail(above + CODE, subject=f"{prefix} Python: double"))
    assert (letter.source, bool(letter.doubt)) == (CODE, doubted)


def test_an_inline_pgp_signature_is_taken_off(read):
    signed = "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n"
    signature = "-----BEGIN PGP SIGNATURE-----\n\nabc=\n=abcd\n-----END PGP SIGNATURE-----\n"
    letter = read(mail(f"{signed}n = (1\n- - 2)\n{signature}"))
    assert (letter.source, letter.profile) == ("n = (1\n- 2)\n", {})


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (mail(""), "no code"),
        (mail("Sample One\nUSA\n"), "no code"),
        (mail("Did you get it?\nIs print(x) OK for the output?\n"), "no code"),
        (mail("Thanks!\nMy score = 0, why?\nI used $_ and split(), hope it is fine.\n"), "no code"),
        (mail("Did it arrive?\n\nOn Saturday, I wrote:\n> print(0)\n"), "no code"),
        (mail("", attach=[("entry.zip", b"PK\0")]), "entry.zip cannot be read: it is damaged"),
        (mail("", attach=[("entry.pl", b"print 1")]), "entry.pl is no python script"),
        (mail("", attach=[("a.py", b"1"), ("b.py", b"2")]), "2 attachments could be"),
        (mail("", attach=[("a.py", b"\0\0\1\2\0")]), "a.py cannot be read"),
        (mail("", attach=[("a.py", CODE.encode())])[:-24], "cut short"),
        (raw_mail(b"print(1)", "multipart/mixed"), "boundary is missing"),
        (b"Saved on Monday\n" + mail(), "does not start with mail headers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mail_with_no_clear_entry_is_refused(read, data, reason):
    with pytest.raises(ValueError, match=reason):
        read(data)
