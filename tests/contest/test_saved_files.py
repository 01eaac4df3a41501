"""Files give the same result however people saved and named them."""

import os

import pytest

from grader import decode
from grader.files.data import read_data
from tests.kit import Contest, require_language

SAVES = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16-le": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
}
FILES = {
    "contest.yaml": "title: Café Games\n",
    "events/echo/event.yaml": "title: Écho\npoints: 3\n",
    "events/echo/statement.md": "Répète.\n",
    "events/echo/reference.py": "# é\nprint(input())\n",
    "expected/echo.yaml": (
        "cases:\n  - {name: née, input: é, expect: é}\n"
        "  - {name: files, input-file: in.txt, expect-file: out.txt}\n"
    ),
    "expected/in.txt": "déjà\n",
    "expected/out.txt": "déjà\n",
    "submissions/one/contestant.yaml": "name: Sample é\n",
    "submissions/one/echo.py": "# coding: cp1252\nprint(input() if len('é') == 1 else '')\n",
    "submissions/one/echo.pl": "# é\nprint scalar <STDIN>;\n",
    "submissions/one/echo.sh": "# é\nread -r line\necho $line\n",
}


def summary(contest):
    report = contest.report()
    judged = [
        (each["language"], each["points"], [case["name"] for case in each["cases"]])
        for each in report["references"] + report["results"]
    ]
    return report["title"], report["contestants"][0]["name"], report["skipped"], judged


EXPECTED = (
    "Café Games",
    "Sample é",
    [],
    [(language, 3, ["née", "files"]) for language in ("python", "perl", "python", "bash")],
)


@pytest.mark.parametrize("save", SAVES.values(), ids=SAVES)
def test_encodings_and_line_ends(contest, save):
    for name, text in FILES.items():
        contest.write(name, save(text))
    assert summary(contest) == EXPECTED
    assert "Répète." in contest.grade("show", "echo").stdout


@pytest.mark.parametrize("rename", [str.upper, lambda name: name.replace(".yaml", ".yml")])
def test_names_in_another_case_or_as_yml(contest, rename):
    for name, text in FILES.items():
        folder, slash, file = name.rpartition("/")
        contest.write(folder + slash + rename(file), text)
    assert summary(contest) == EXPECTED


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "file", "source"),
    [
        ("powershell", "say.ps1", "# é\n'é'\n"),
        ("vbscript", "say.vbs", '\' é\nWScript.Echo "é"\n'),
        ("javascript", "say.js", "// é\nconsole.log('é')\n"),
    ],
)
def test_sources_from_windows(contest, language, file, source):
    require_language(language)
    contest.event("say", [{"name": "only", "expect": "é"}])
    for name in ("bom", "utf-16-le", "windows-1252"):
        contest.entry(name, file, SAVES[name](source))
    assert set(contest.verdicts().values()) == {"accepted"}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_text_that_looks_like_no_prose_is_read_rightly(tmp_path, encoding):
    for text in ("5", "é\n", "½ ¼ ¾\n", "ÀÉÎÕÜ\n", "#.#.\n" * 40, "1 2\n" * 300_000 + "±\n"):
        (tmp_path / "data").write_bytes(data := text.encode(encoding))
        assert decode(data) == read_data(tmp_path / "data", trim=False).text() == text


def test_a_damaged_file_is_not_read_in_another_encoding_than_its_mark_names():
    with pytest.raises(ValueError, match="not text in UTF-8"):
        decode("é".encode("utf-8-sig") + "é".encode("cp1252"))


def test_scalars_are_compared_as_typed(contest):
    scalars = ["1:30", "010", "no", "1.10", "~", "null", "1e3", "2008-03-03"]
    cases = [f"  - name: n{n}\n    input: {n}\n    expect: {s}\n" for n, s in enumerate(scalars)]
    contest.event("say")
    contest.write("expected/say.yaml", "cases:\n" + "".join(cases))
    contest.entry("typed", "say.py", f"print({scalars!r}[int(input())])")
    assert contest.verdicts() == {"typed": "accepted"}


def test_litter_causes_no_noise(doubling):
    doubling.entry("right", "double.py", "print(2 * int(input()))")
    litter = (".DS_Store", "._double.py", "double.py~", "#double.py#", "double.py.bak", "Thumbs.db")
    for folder in ("events", "events/double", "expected", "submissions", "submissions/right"):
        for name in litter:
            doubling.write(f"{folder}/{name}", b"\0\1")
    done = doubling.grade("events/")
    assert (done.stderr, "Not graded" in done.stdout) == ("", False)


def test_every_other_file_is_listed_with_what_it_needs(contest, tmp_path):
    contest.event("bowling", [{"name": "only", "expect": "1"}], number=10)
    (outside := tmp_path / "outside").mkdir()
    (outside / "bowling.py").write_text("print(1)")
    folder = contest.entry("mixed", "bowling.py", "print(1)").parent
    for name in ("event10.pl", "bowling.pl.txt", "bowling.docx", "notes.txt", "src/bowling.py"):
        contest.entry("mixed", name, "")
    contest.entry("mixed", "bowling.c", b" " * (2 << 20))
    contest.write("submissions/bowling.pl", "")
    contest.entry(".NET", "bowling.pl", "")
    (folder / "bowling.js").symlink_to(outside / "bowling.py")
    (folder / "contestant.yaml").symlink_to(outside / "bowling.py")
    (folder.parent / "linked").symlink_to(outside)
    os.mkfifo(folder / "bowling.sh")
    report = contest.report()
    assert [each["file"] for each in report["results"]] == ["submissions/mixed/bowling.py"]
    reasons = {s["file"].removeprefix("submissions/"): s["reason"] for s in report["skipped"]}
    wanted = {
        "bowling.pl": "move it to submissions/<contestant>/bowling.pl",
        ".NET": "starts with a dot",
        "linked": "links are never followed",
        "mixed/bowling.js": "links are never followed",
        "mixed/contestant.yaml": "links are never followed",
        "mixed/bowling.sh": "not a regular file",
        "mixed/bowling.c": "limit of 1 MiB",
        "mixed/bowling.docx": "a language's extension",
        "mixed/bowling.pl.txt": "name it bowling.pl",
        "mixed/event10.pl": "name it bowling.pl",
        "mixed/notes.txt": "no event is named notes",
        "mixed/src": "it is a folder",
    }
    assert reasons.keys() == wanted.keys()
    for file, phrase in wanted.items():
        assert phrase in reasons[file]


def test_a_time_for_a_misspelt_file_is_pointed_out(doubling):
    doubling.write("contest.yaml", "end: 2008-03-03 08:00 PST")
    doubling.entry("late", "double.py", "")
    doubling.entry("late", "contestant.yaml", "received: {double.pl: 2009-01-01 00:00 UTC}")
    result = doubling.results()["late"]
    assert result["verdict"] == "unavailable"
    assert "may be that of double.pl" in result["note"]


@pytest.mark.slow
@pytest.mark.parametrize("report", ["table", "json", "csv", "junit", "gradescope"])
def test_names_survive_the_c_locale(tmp_path, report):
    contest = Contest(tmp_path / "Spiele ü")
    contest.event("bowling", [{"name": "only", "expect": "1"}])
    contest.entry("Sample é & ë", "Bowling.PL", "print 2")
    env = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    shown = contest.grade("events/", "--format", report, env=env).stdout.replace("&amp;", "&")
    assert "Bowling.PL" in shown
    assert report == "gradescope" or "Sample é & ë" in shown
