"""Scripts in attached zips."""

import zipfile

import pytest

from tests.contest.several import zipped
from tests.mail.post import CODE, WRONG, mail

NOTE = "Hello,\n\nmy entry is attached.\n"


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = 0o120777 << 16
    return member


def encrypted(data):
    flags = data.index(b"PK\1\2") + 8
    return data[:flags] + b"\1" + data[flags + 1 :]


@pytest.mark.parametrize(
    "files",
    [
        {"mine.py": CODE, "README.md": "Sample"},
        {"work/double.py": CODE.encode("utf-16"), "work/helper.py": WRONG},
        {"a.py": CODE, "__MACOSX/._a.py": b"\0\5", ".venv/b.py": WRONG},
        {"work\\a.py.txt": CODE},
    ],
)
@pytest.mark.parametrize("subject", ["Python: double", "double"])
def test_the_script_is_taken(read, files, subject):
    letter = read(mail(NOTE, subject=subject, attach=[("Entry.ZIP", zipped(files))]))
    assert (letter.file, letter.source) == ("double.py", CODE)
    assert letter.notes[-1].startswith("used the attached Entry.ZIP/")


@pytest.mark.parametrize(
    ("name", "doubted"),
    [("double.py", False), ("Event_9.py", False), ("tests.py", True), ("test_double.py", True)],
)
@pytest.mark.parametrize("words", ["", "Here is my entry, and the tests that I ran.\n\n"])
def test_beside_a_pasted_program_a_script_needs_the_events_name(read, name, doubted, words):
    letter = read(mail(words + CODE, attach=[("a.zip", zipped({name: WRONG}))]))
    assert (letter.source, bool(letter.doubt)) == (WRONG, doubted)


def test_zips_are_opened_only_for_want_of_a_loose_script(read):
    zips = [(f"{number}.zip", b"PK") for number in range(6)]
    assert read(mail(NOTE, attach=[*zips, ("a.py", CODE.encode())])).source == CODE
    with pytest.raises(ValueError, match="limit of 5 zips"):
        read(mail(NOTE, attach=zips))


def test_a_zip_that_stays_shut_is_pointed_out(read):
    files = [("double.zip", zipped({"double.py": CODE})), ("tests.py", WRONG.encode())]
    assert read(mail(NOTE, attach=files)).cautions == ("an attached zip may hold the entry",)


def test_a_zip_in_a_zip_does_not_make_the_cover_note_the_entry(read):
    inner = {"b.zip": zipped({"double.py": CODE})}
    with pytest.raises(ValueError, match="holds another zip"):
        read(mail("Run it like this:\n\nscore([10, 10])\n", attach=[("a.zip", zipped(inner))]))
    assert read(mail(NOTE, attach=[("a.zip", zipped(inner | {"a.py": CODE}))])).source == CODE


def test_a_command_in_the_cover_note_is_no_program(read):
    data = zipped({"mine.sh": "echo 10\n"})
    note = "It is in the zip. Run it with:\n\nbash mine.sh\n"
    assert read(mail(note, subject="Bash: double", attach=[("a.zip", data)])).source == "echo 10\n"


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: zipped({f"{n}.txt": "" for n in range(201)}), "limit of 200 files"),
        (lambda: zipped({"a.py": b"#" * (20 << 20)}), "larger than the limit of 4 MiB"),
        (lambda: zipped({f"{n}.py": b"#" * (1 << 20) for n in range(11)}), "limit of 8 MiB"),
        (lambda: zipped({"b.zip": zipped({"a.py": CODE})}), "a.zip holds another zip"),
        (lambda: zipped({"a.py": CODE, link("c.py"): "a.py"}), "holds a link"),
        (lambda: zipped({"..\\a.py": CODE}), "climbs out"),
        (lambda: zipped({"a.py": CODE}, zipfile.ZIP_BZIP2), "other than Deflate"),
        (lambda: encrypted(zipped({"a.py": CODE})), "needs a password"),
        (lambda: zipped({"a.py": CODE}, zipfile.ZIP_STORED).replace(b"2 *", b"3 *"), "damaged"),
        (lambda: zipped({"a.py": CODE, "b.py": WRONG}), "2 attachments could be the entry"),
        (lambda: zipped({"main.py": CODE, "test_double.py": WRONG}), "2 attachments could be"),
        (lambda: zipped({"a.pl": "print 1;"}), "a.zip is no python script"),
    ],
)
def test_a_zip_past_the_limits_or_with_no_clear_entry_is_refused(read, make, reason):
    with pytest.raises(ValueError, match=reason):
        read(mail(NOTE, attach=[("a.zip", make())]))
