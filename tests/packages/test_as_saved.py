"""Packages as people zip, copy and save them, and the limits on their files."""

import pytest

from grader.errors import GradeError
from grader.model import MIB
from tests.packages.kit import CURRENT, RIGHT, Package, add_package, read, texts, verified


def refusal(package):
    with pytest.raises(GradeError) as raised:
        read(package)
    return str(raised.value)


def findings(package):
    return [finding.text for finding in read(package).findings]


def test_a_zip_in_events_is_told_of_until_it_is_unzipped(contest):
    advice = "a package is read in place, so unzip it first"
    contest.write("events/Double.kpp", b"PK")
    assert f"events/Double.kpp is no event: {advice}" in contest.error()
    assert advice in contest.error("events/Double.kpp")
    add_package(contest, "double")
    contest.write("events/other.ZIP", b"PK")
    said = contest.grade("events/").stderr
    assert f"events/other.ZIP is no event: {advice}" in said and "Double.kpp" not in said


def test_a_wrapping_folder_is_pointed_out(contest):
    add_package(contest, "double/double-main")
    contest.write("events/double/__MACOSX/double-main/._problem.yaml", b"\0")
    assert "events/double/double-main has one, so move that folder up" in contest.error()


def test_litter_changes_nothing(package):
    before = read(package)
    for folder in ("", "data/", "data/secret/", "submissions/", "submissions/accepted/"):
        for name in (".DS_Store", "._2.in", "__MACOSX/._2.in", "Thumbs.db", "2.in:Zone.Identifier"):
            package.write(folder + name, b"\0")
    after = read(package)
    assert (after.cases, after.solutions, after.findings) == (before.cases, before.solutions, ())


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("problem.yaml", "problem.yml"),
        ("data", "Data"),
        ("data/secret", "data/SECRET"),
        ("data/secret/2.in", "data/secret/2.IN"),
        ("data/secret/2.in", "data/secret/2.in.txt"),
        ("data/secret/2.yaml", "data/secret/2.yml"),
        ("data/secret/testdata.yaml", "data/secret/TestData.yaml"),
        ("data/secret/testdata.yaml", "data/secret/testdata.yaml.txt"),
        ("output_validator", "Output_Validator"),
    ],
)
def test_a_misspelt_part_is_refused_and_not_left_out(package, right, wrong):
    for name in ("data/secret/testdata.yaml", "data/secret/2.yaml", "output_validator/notes"):
        package.write(name, "")
    (package.folder / right).rename(package.folder / wrong)
    name = right.rpartition("/")[2]
    assert f"{wrong}: the format takes only the name {name};" in refusal(package)


def test_a_package_is_known_by_misspelt_settings_too(contest, package):
    (package.folder / "problem.yaml").rename(package.folder / "Problem.YAML")
    assert "Problem.YAML: the format takes only the name problem.yaml" in contest.error()


def test_other_names_in_capitals(package):
    package.write("include/Python3/a.py", "")
    package.solution("Wrong_Answer/a.py", "")
    for note in ("graders.txt", "data/secret/README.txt", "data/secret/notes.YML"):
        package.write(note, "A note")
    assert list(read(package).includes) == ["python"]
    assert findings(package) == [
        "submissions/Wrong_Answer was not run, since the format spells it wrong_answer"
    ]


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("data/secret/2.in", "../sample/1.in"),
        ("data/secret/2.ans", "2.in"),
        ("data/secret/more", "../sample"),
        ("data/secret/testdata.yaml", "../../problem.yaml"),
        ("output_validator", "submissions/accepted"),
    ],
)
def test_a_link_that_became_text_is_refused(package, link, target):
    package.write(link, target)
    assert f"{link} holds only the path {target}, as a link does" in refusal(package)


@pytest.mark.parametrize("data", ["..", "../", "../sample", "3.in\n", "9.in", "2.in", "42"])
def test_data_that_only_looks_like_a_path_is_data(package, data):
    package.write("data/secret/2.in", data)
    package.write("data/secret/2.files/a.txt", "b.txt")
    package.write("data/secret/2.files/b.txt", "")
    assert read(package).cases[1].input == data


def test_data_from_windows_is_warned_of_and_stays_as_it_is(contest, package):
    package.case("secret/2", b"2\r\n", b"4\r\n")
    assert "2.in has carriage returns, as from Windows (2 data" in contest.grade("events/").stderr
    assert texts(verified(contest), "note")[0].startswith("data/secret/2.in has carriage returns")
    for encoding in ("utf-8-sig", "utf-16"):
        package.case("secret/2", 2, "4\n".encode(encoding))
        assert findings(package)[0].startswith("data/secret/2.ans has a byte-order mark")


@pytest.mark.parametrize(
    ("name", "text", "seconds"),
    [
        (".timelimit", "\ufeff# seconds\r\n 2.5 # or so\r\n", 2.5),
        (".timelimit", "2500 ms", None),
        (".timelimit", "2,5", None),
        ("domjudge-problem.ini", 'TimeLimit = "2.5" ; seconds\r\n', 2.5),
        ("domjudge-problem.ini", "timelimit = 2 min", None),
    ],
)
def test_domjudges_limit_is_a_number_of_seconds(package, name, text, seconds):
    package.settings(limits=None)
    package.write(name, text.encode())
    if seconds:
        assert read(package).rules.limits.time == seconds
    else:
        assert f"{name}, line 1: the time limit, in seconds, must be a number" in refusal(package)


def test_kept_limits_may_be_spelt_as_a_contests_other_files_are(contest, package):
    package.settings(limits=None)
    contest.write("Time-Limits.yml", "Double: 7\n")
    assert "7 seconds of CPU" in contest.grade("show", "double").stdout


@pytest.mark.parametrize(
    ("name", "size", "limit"),
    [
        ("data/secret/2.in", 2048 * MIB, "2,048 MiB"),
        ("attachments/a.bin", 2048 * MIB, "2,048 MiB"),
        ("data/testdata.yaml", 32 * MIB, "32 MiB"),
        ("output_validator/a.py", 16 * MIB, "16 MiB"),
        ("include/c/a.c", 16 * MIB, "16 MiB"),
    ],
)
def test_a_file_that_is_too_large_is_refused(package, name, size, limit):
    package.settings(**CURRENT)
    with package.write(name, "").open("wb") as file:
        file.truncate(size + 1)
    told = refusal(package)
    assert name.rpartition("/")[0] in told and f"the limit of {limit}" in told


@pytest.mark.parametrize("name", ["submissions/accepted/big.py", "input_validators/big.ctd"])
def test_a_large_program_that_judging_can_do_without_is_only_left_out(package, name):
    with package.write(name, "").open("wb") as file:
        file.truncate(16 * MIB + 1)
    (finding,) = findings(package)
    assert finding.startswith(f"{name} was not run") and "the limit of 16 MiB" in finding


@pytest.mark.parametrize(
    ("name", "content", "limit"),
    [
        ("data/secret/2.yaml", {"args": ["a" * 100_000]}, "100,000 bytes"),
        ("data/testdata.yaml", {"input_validator_flags": "a" * 100_000}, "100,000 bytes"),
        ("submissions/submissions.yaml", {"a" * 1001: {}}, "1,000 characters"),
        ("submissions/submissions.yaml", {"{a,b}" * 14: {}}, "over 10,000 others"),
        ("include/c/a.c", "{{long}}" * 20_000, "its constants add more than the limit of 16 MiB"),
        ("data/secret/" + "a/" * 19 + "1.in", "", "over 20 folders deep"),
    ],
    ids=["args", "flags", "long pattern", "wide pattern", "constants", "depth"],
)
def test_the_other_limits(package, name, content, limit):
    package.settings(constants={"long": "a" * 1000})
    package.write("input_validators/a.py", "")
    package.write(name, content)
    assert limit in refusal(package)


def test_files_are_counted_through_links(tmp_path, monkeypatch):
    package = Package(tmp_path / "double", **CURRENT)
    package.cases("secret", 1)
    for number in range(100):
        package.write(f"common/{number}.py", RIGHT)
        link = package.folder / f"output_validator/{number}"
        link.parent.mkdir(exist_ok=True)
        link.symlink_to("../common")
    package.write("output_validator/run", "")
    assert "output_validator: it passes the limit of 10,000 files" in refusal(package)
    monkeypatch.setattr("grader.plugins.kattis.package.MAX_PATHS", 500)
    assert "has over 500 files and folders" in refusal(package)
