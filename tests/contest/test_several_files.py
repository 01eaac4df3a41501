"""Entries of several files, as people make them."""

import hashlib
from zipfile import ZIP_STORED

import pytest

from grader.text import MIB
from tests.contest.several import (
    C_MAIN,
    HELPER,
    MAIN,
    PYTHON,
    WRONG,
    C,
    enter_both,
    inside,
    reasons,
    write_folder,
    zipped,
)
from tests.kit import require

LARGE = b"\0" * (5 << 20)


def all_accepted(contest, entered):
    report = contest.report()
    assert report["skipped"] == []
    verdicts = {each["contestant"]: each["verdict"] for each in report["results"]}
    assert verdicts == dict.fromkeys(entered, "accepted")


def test_the_main_file_is_found(doubling):
    reads_data = "print(int(open('data/factor.txt').read()) * int(input()))"
    programs = {
        "event": {"Double.PY": MAIN, "helper.py": HELPER, "main.py": WRONG},
        "main": {"MAIN.py": MAIN, "helper.py": HELPER, "run.sh": "exit 1"},
        "nearest": {**PYTHON, "tests/double.py": WRONG, "old/main.py": WRONG},
        "only": {"solve.py": reads_data, "data/factor.txt": "2", "README.md": "Sample"},
        "wrapped": inside("My Project/src/", PYTHON),
        "utf-16": {"main.py": MAIN.encode("utf-16"), "helper.py": HELPER.encode("utf-16")},
        "unused": {**PYTHON, "broken.py": b"\0\1\2\xff"},
        "package": {
            "main.py": MAIN.replace("helper", "target.helper"),
            "target/helper.py": HELPER,
        },
        "perl": {
            "solve.pl": "use lib 'lib'; use Twice; print twice(scalar <STDIN>)",
            "lib/Twice.pm": "sub twice { 2 * shift }\r\n1;\r\n".encode("utf-16"),
        },
    }
    all_accepted(doubling, enter_both(doubling, programs))


def test_c_is_found_by_its_entry_point(doubling):
    require("cc")
    header = "#define TWICE \\\r\n  twice\r\nint TWICE(int n);\r\n"
    cmake = {"b/CMakeCache.txt": "", "b/check.c": C_MAIN, "cmake-build-debug/id.c": C_MAIN}
    programs = {
        "plain": {**C, "build.sh": "cc *.c"},
        "part": {"solve.c": C_MAIN, "twice.h": header.encode("utf-16"), "double.c": C["twice.c"]},
        "built": {**C, **cmake, "entry": b"\x7fELF" + LARGE, "twice.o": LARGE},
    }
    all_accepted(doubling, enter_both(doubling, programs))


def test_litter_does_not_count(doubling):
    names = (
        *(".git/objects/pack", ".idea/main.py", ".DS_Store", "__MACOSX/work/._main.py"),
        *("work/__pycache__/helper.pyc", "work/Main.class", "work/bin/Debug/main.py"),
        *("work/obj/Debug/main.py", "work/target/release/app", "work/node_modules/a/main.js"),
        *("work/env/pyvenv.cfg", "work/main.py~"),
    )
    files = {**inside("work/", PYTHON), **dict.fromkeys(names[:6], LARGE[: 1 << 20])}
    files |= dict.fromkeys(names[6:], WRONG)
    files |= {f"work/env/lib/{number}.py": "" for number in range(250)}
    copied = {"solve.py": "print(2 * int(input()))", "dist/main.py": WRONG}
    all_accepted(doubling, enter_both(doubling, {"litter": files, "copied": copied}))


def test_zips_from_each_system(doubling):
    def with_raw_name(name, stored):
        """Such a name is stored with no flag to say what its encoding is."""
        main = f"print(int(open('sub/{name}').read()) * int(input()))"
        stand_in = "#" * len(stored)
        data = zipped({"w\\": "", "w\\main.py": main, f"w\\sub\\{stand_in}": "2"})
        return data.replace(stand_in.encode(), stored)

    # In cp932, the second byte of the first letter is that of a backslash.
    names = {"cp437": "données", "cp850": "søren", "cp866": "данные", "cp932": "表データ"}
    zips = {page: with_raw_name(name, name.encode(page)) for page, name in names.items()}
    zips |= {
        "finder": with_raw_name("données.txt", "donne\u0301es.txt".encode()),
        "dots": zipped({"/": "", "./": "", **inside("./", PYTHON)}),
        "nested": zipped({**PYTHON, "old.zip": zipped({"double.py": WRONG})}),
    }
    for who, data in zips.items():
        doubling.entry(who, "Double.ZIP", data)
    all_accepted(doubling, zips)


@pytest.mark.slow
def test_a_program_may_reach_each_limit(doubling):
    def with_empty_files(count, folder=""):
        return {**PYTHON, **{f"{folder}{n}": "" for n in range(count - len(PYTHON))}}

    room = 4 * MIB - len(MAIN) - len(HELPER)
    programs = {
        "files": with_empty_files(200),
        "source": {"main.py": MAIN.ljust(MIB, "#"), "helper.py": HELPER},
        "bytes": {**PYTHON, "a.bin": bytes(4 * MIB), "b.bin": bytes(room)},
        "path": {**PYTHON, "a/" * 15 + "b": "", "c" * 200 + "/" + "é" * 27: ""},
    }
    entered = enter_both(doubling, programs)
    overhead = len(zipped({**PYTHON, ".pad": ""}, ZIP_STORED))
    largest = zipped({**PYTHON, ".pad": bytes(32 * MIB - overhead)}, ZIP_STORED)
    doubling.entry("largest", "double.zip", largest)
    doubling.entry("names", "double.zip", zipped(with_empty_files(20_000, ".git/")))
    all_accepted(doubling, [*entered, "largest", "names"])


def test_the_file_and_its_digest(doubling):
    def digest(data):
        return hashlib.sha256(data).hexdigest()

    folder = write_folder(doubling, "submissions/folder/double", {**PYTHON, ".DS_Store": "x"})
    archive = doubling.entry("zip", "double.zip", zipped(PYTHON))
    listed = "".join(f"{digest((folder / n).read_bytes())}  {n}\n" for n in sorted(PYTHON))
    assert [(each["file"], each["sha256"]) for each in doubling.report()["results"]] == [
        ("submissions/folder/double", digest(listed.encode())),
        ("submissions/zip/double.zip", digest(archive.read_bytes())),
    ]


def test_a_changed_helper_is_judged_again(doubling):
    folder = write_folder(doubling, "submissions/sample/double", PYTHON)
    assert doubling.verdicts() == {"sample": "accepted"}
    (folder / "helper.py").write_text("twice = abs")
    assert doubling.verdicts() == {"sample": "wrong-answer"}


def test_a_main_file_that_is_no_text(doubling):
    write_folder(doubling, "submissions/sample/double", {"main.py": b"\x7fELF\0\0\0\1"})
    result = doubling.results()["sample"]
    assert result["verdict"] == "compile-error"
    assert result["note"].startswith("main.py: it is a binary file")


def test_a_file_counts_before_a_zip_and_that_before_a_folder(doubling):
    for who in ("file", "zip"):
        write_folder(doubling, f"submissions/{who}/double", PYTHON)
    doubling.entry("file", "double.py", WRONG)
    doubling.entry("zip", "double.zip", zipped(PYTHON))
    assert reasons(doubling.report()) == {
        "file": "double.py is the entry in this language",
        "zip": "double.zip is the entry in this language",
    }


def test_a_folder_or_a_zip_can_be_late(contest):
    contest.event("double", [{"name": "a", "expect": "4"}], deadline="2008-03-03 08:00 PST")
    write_folder(contest, "submissions/bare/double", PYTHON)
    write_folder(contest, "submissions/slash/double", PYTHON)
    contest.entry("zip", "double.zip", zipped(PYTHON))
    for who, name in {"bare": "Double", "slash": "double/", "zip": "double.zip"}.items():
        contest.entry(who, "contestant.yaml", {"received": {name: "2009-01-01 00:00 UTC"}})
    assert contest.verdicts() == dict.fromkeys(("bare", "slash", "zip"), "late")


def test_an_events_main_file_loads_an_entry_of_several(doubling):
    doubling.write("events/double/include/python/main.py", MAIN.replace("helper", "double"))
    doubling.write("events/double/reference.py", HELPER)
    own = "from helper import twice"
    programs = {
        "named": {"double.py": own, "helper.py": HELPER, "main.py": WRONG},
        "renamed": {"main.py": own, "helper.py": HELPER},
        "below": {"README.md": "", "src/double.py": own, "src/helper.py": HELPER},
        "tried": {"main.py": WRONG, "Double.py": HELPER},
        "in-the-way": {"double.py": HELPER, "main.py/notes.txt": ""},
    }
    all_accepted(doubling, enter_both(doubling, programs))


def test_an_entrys_own_driver_gives_way_to_the_events(doubling):
    require("cc")
    write_folder(doubling, "events/double/include/c", {"main.c": C_MAIN, "twice.h": C["twice.h"]})
    program = {"double.c": C["twice.c"], "try.c": "int main(void) { return 1; }"}
    all_accepted(doubling, enter_both(doubling, {"driver": program}))
