"""Folders and zips that are not graded, and why."""

import os
import struct
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.entries.several.gathering import files_in_folder, files_in_zip
from grader.model.stamps import stamp_time, stamped, without_stamp
from grader.text import MIB
from tests.contest.several import (
    C_MAIN,
    HELPER,
    MAIN,
    PYTHON,
    enter_both,
    reasons,
    write_folder,
    zipped,
)

FLAGS, PACKED_SIZE, SIZE = 8, 20, 24  # where they stand in a zip's list of members


def special(name, mode):
    member = zipfile.ZipInfo(name)
    member.external_attr = mode << 16
    return member


def patched(data, offset, value):
    """The zip with one field of its first member changed."""
    start = data.index(b"PK\1\2") + offset
    return data[:start] + value + data[start + len(value) :]


def assert_refused(contest, wanted):
    report = contest.report()
    assert report["results"] == []
    found = reasons(report)
    assert found.keys() == wanted.keys()
    for who, phrase in wanted.items():
        assert phrase in found[who], who


def test_what_is_refused_in_both_forms(doubling):
    programs = {
        "unclear": (
            {"a.py": MAIN, "b.py": HELPER},
            "main file is unclear: a.py, b.py; rename the one that runs to double.py",
        ),
        "two-named": ({"main.py": "", "main.pl": ""}, "main.pl, main.py; keep that name for one"),
        "two-starts": ({"a.c": C_MAIN, "b.c": C_MAIN, "c.c": ""}, "unclear: a.c, b.c; rename"),
        "no-source": ({"main.txt": MAIN}, "no source file: only main.txt; a source ends in"),
        "only-litter": ({".DS_Store": ""}, "it holds no source file"),
        "zip-in-zip": ({"a.zip": zipped(PYTHON)}, "a zip inside it is not opened: a.zip"),
        "case": ({**PYTHON, "Helper.py": ""}, "two files of one name: Helper.py, helper.py"),
        "file-folder": ({**PYTHON, "A": "", "a/b": ""}, "a file and a folder of one name: A, a/b"),
        "control": ({**PYTHON, "a\x1b[2J": ""}, r"not plain text: a\x1b[2J"),
        "option": ({"main.c": C_MAIN, "-o.c": ""}, "named like an option: -o.c"),
        "deep": ({**PYTHON, "a/" * 16 + "b": ""}, "more than 16 parts"),
        "long": ({**PYTHON, "a" * 200 + "/" + "b" * 55: ""}, "more than 255 bytes"),
        "many": ({f"{n}.txt": "" for n in range(201)}, "limit of 200 files"),
        "source": ({"main.py": b"#" * (MIB + 1)}, "larger than the limit of 1 MiB: main.py"),
        "data": ({**PYTHON, "a.bin": bytes(4 * MIB + 1)}, "larger than the limit of 4 MiB: a.bin"),
        "total": ({"a": bytes(4 * MIB), "b": bytes(4 * MIB), "c": "1"}, "limit of 8 MiB in all"),
    }
    entered = enter_both(doubling, {who: files for who, (files, _) in programs.items()})
    assert_refused(doubling, {who: programs[who.rpartition("-")[0]][1] for who in entered})


def test_what_is_refused_in_a_zip(doubling):
    plain, bomb = zipped(PYTHON), zipped({"main.py": bytes(40 * MIB)})
    climbing = ("../a.py", "a/../../b.py", "..\\a.py", "/a.py", "\\a.py", "C:\\a.py", ".git/../a")
    zips = {
        **{f"out-{n}": (zipped({name: ""}), "climbs out") for n, name in enumerate(climbing)},
        "link": (zipped({special("main.py", 0o120777): "a"}), "links are never followed: main.py"),
        "device": (zipped({special("main.py", 0o020666): ""}), "a device or pipe: main.py"),
        "twice": (zipped([("main.py", MAIN), ("main.py", "")]), "two files of one name: main.py;"),
        "slashes": (zipped({"a/b.py": "", "a\\b.py": ""}), "two files of one name"),
        "zero": (zipped({"main.py#a": ""}).replace(b"py#a", b"py\0a"), "not plain text"),
        "bad-name": (zipped({"é.py": ""}).replace("é".encode(), b"\xff\xff"), "is damaged"),
        "password": (patched(plain, FLAGS, b"\1"), "it needs a password"),
        "bzip2": (zipped(PYTHON, zipfile.ZIP_BZIP2), "a method other than Deflate"),
        "lzma": (zipped(PYTHON, zipfile.ZIP_LZMA), "a method other than Deflate"),
        "bomb": (bomb, "larger than the limit of 4 MiB"),
        "lying": (patched(bomb, SIZE, struct.pack("<I", 10)), "is damaged"),
        "overlap": (patched(plain, PACKED_SIZE, struct.pack("<I", MIB)), "claim more room"),
        "cut": (plain[:-30], "is damaged"),
        "empty": (zipped({}), "no source file"),
        "no-bytes": (b"", "not a zip"),
        "rar": (b"Rar!\x1a\x07\0", "not a zip"),
        "names": (zipped({f".git/{n}": "" for n in range(20_001)}), "limit of 20,000 names"),
        "huge": (plain.ljust(32 * MIB + 1), "larger than the limit of 32 MiB"),
    }
    for who, (data, _) in zips.items():
        doubling.entry(who, "double.zip", data)
    assert_refused(doubling, {who: reason for who, (_, reason) in zips.items()})


def test_what_is_refused_on_disk(doubling):
    def folder(who):
        return write_folder(doubling, f"submissions/{who}/double", PYTHON)

    event = doubling.root / "events/double"
    (folder("link") / "answer.py").symlink_to(event / "reference.py")
    (folder("linked-inside") / "lib").symlink_to(event)
    os.mkfifo(folder("pipe") / "data.txt")
    (folder("bytes") / os.fsdecode(b"caf\xe9.txt")).touch()
    doubling.entry("linked", ".keep", "").with_name("double").symlink_to(event)
    elsewhere = doubling.write("elsewhere.zip", zipped(PYTHON))
    doubling.entry("linked-zip", ".keep", "").with_name("double.zip").symlink_to(elsewhere)
    write_folder(doubling, "submissions/misnamed/double (2)", PYTHON)
    doubling.entry("misnamed-zip", "my-double.zip", zipped(PYTHON))
    doubling.entry("rar", "double.rar", "")
    doubling.entry("tar", "double.tar.gz", "")
    doubling.entry("copy", "double@20261225T120500Z (1).zip", zipped(PYTHON))
    doubling.entry("text", "double@20261225t120500z-2.py.txt", MAIN)
    write_folder(doubling, "submissions/copied/double@20261225T120500Z - Copy", PYTHON)
    wanted = {
        "rar": "it is not a zip, and no other archive is opened",
        "tar": "it is not a zip, and no other archive is opened",
        "copy": "name it double@20261225T120500Z.zip",
        "text": "name it double@20261225T120500Z-2.py",
        "copied": "name it double@20261225T120500Z",
        "link": "links are never followed: answer.py",
        "linked-inside": "links are never followed: lib",
        "pipe": "a device or pipe: data.txt",
        "bytes": r"not plain text: caf\xe9.txt",
        "linked": "it is a link",
        "linked-zip": "it is a link",
        "misnamed": "to enter double, name it double",
        "misnamed-zip": "to enter double, name it double.zip",
    }
    assert_refused(doubling, wanted)
    for path in ("linked/double", "linked/double/reference.py", "link/double/answer.py"):
        said = doubling.error("check", f"submissions/{path}", "--event", "double")
        assert "links are never followed" in said


def test_the_names_at_every_level_of_a_folder_count_together(contest):
    folder = write_folder(contest, "double", {"main.py": MAIN, "lib/helper.py": HELPER})
    for number in range(20_000 - 3):
        os.link(folder / "main.py", folder / f"{number}.o")
    assert len(files_in_folder(folder)) == 2
    (folder / "lib/one-more.o").touch()
    with pytest.raises(ValueError, match="limit of 20,000 names"):
        files_in_folder(folder)


def test_the_site_gives_the_reason_without_the_names(doubling):
    enter_both(doubling, {"a": {"secret.py": "", "b.py": ""}, "b": {"secret.txt": ""}})
    doubling.grade("events/", "--format", "site", "--output", "site")
    site = "".join(page.read_text("utf-8") for page in (doubling.root / "site").rglob("*.html"))
    assert "was not graded: its main file is unclear." in site
    assert "was not graded: it holds no source file." in site
    assert "secret.py" not in site
    assert "secret.txt" not in site


@given(st.lists(st.tuples(st.integers(0, 400), st.integers(0, 255)), max_size=4))
def test_any_damage_gives_files_or_a_reason(changes):
    data = bytearray(zipped({"a/main.py": MAIN, "é": HELPER}))
    for place, byte in changes:
        data[place % len(data)] = byte
    try:
        said = "it " + " ".join(files_in_zip(bytes(data)))
    except ValueError as error:
        said = str(error)
    assert said.startswith("it ")


@given(st.from_regex(r"@[0-9]{8}[Tt][0-9]{6}[Zz](-[0-9]{1,8})?", fullmatch=True) | st.text())
def test_any_name_gives_a_time_or_a_reason(stamp):
    name = f"double{stamp}.py"
    try:
        time = stamp_time(name)
    except ValueError as error:
        assert str(error).startswith("its name holds no real time: ")
    else:
        assert (time is None) == (without_stamp(name) == name)
        assert time is None or name.upper().startswith(stamped("DOUBLE", time))
