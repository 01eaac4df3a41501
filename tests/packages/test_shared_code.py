"""Links from a package's validators to code that lies outside it."""

import json
import os
import zipfile

import pytest

from tests.kit import grade, require
from tests.packages.kit import RIGHT, WRONG, Package, add_package, enter, refusals, texts

CODES = "YES, NO = 42, 43  # shared words\n"
USES_CODES = "import codes\nsys.exit(codes.YES if input() == answer.strip() else codes.NO)\n"


def link(package, name, target):
    path = package.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(os.path.relpath(target, path.parent))


@pytest.fixture
def sharing(contest, package):
    package.settings(validation="custom")
    package.validator(USES_CODES, "output_validators/check/main.py")
    link(package, "output_validators/check/codes.py", contest.write("shared/codes.py", CODES))
    return package


def test_a_header_is_read_within_the_folder_that_is_named(tmp_path):
    require("cc")
    package = Package(tmp_path / "repository/double", validation="custom")
    package.cases("sample", 1)
    package.cases("secret", 2)
    package.solution("accepted/right.sh", "read n; echo $((2 * n))\n")
    header = tmp_path / "repository/headers/codes.h"
    header.parent.mkdir()
    header.write_text("#define YES 42\n")
    for folder in ("input_validators/check", "output_validators/check"):
        package.write(f"{folder}/check.c", '#include "codes.h"\nint main(void) { return YES; }\n')
        link(package, f"{folder}/codes.h", header)
    said = grade("verify", "repository", "--format", "json", cwd=tmp_path, status=None).stdout
    (event,) = json.loads(said)["events"]
    assert "check accepts every input" in texts(event, "ok")
    assert [row["verdict"] for row in event["solutions"]] == ["accepted"]
    error = grade("verify", "repository/double", cwd=tmp_path, status=2).stderr
    assert "lies outside repository/double" in error and "a folder that holds both" in error


def test_a_contest_judges_with_it_and_packs_none_of_it(contest, sharing):
    enter(contest, right=RIGHT, wrong=WRONG)
    assert contest.verdicts() == {"right": "accepted", "wrong": "wrong-answer"}
    contest.grade("pack", "pack.zip")
    with zipfile.ZipFile(contest.root / "pack.zip") as pack:
        assert not any(b"shared words" in pack.read(name) for name in pack.namelist())


def test_a_judge_with_shared_code_cannot_be_published(contest, sharing):
    contest.write("contest.yaml", {"publish-judges": ["double"]})
    assert "take double off that list, or put a copy" in contest.error("pack", "pack.zip")
    assert not (contest.root / "pack.zip").exists()


def test_a_linked_folder_is_read_file_by_file(contest, package):
    package.settings(validation="custom")
    package.validator(USES_CODES.replace("import", "from lib import"))
    link(package, "output_validators/lib", contest.write("common/codes.py", CODES).parent)
    enter(contest, right=RIGHT)
    assert contest.verdicts() == {"right": "accepted"}
    (contest.root / "common/more.py").symlink_to(contest.root / "submissions/right/double.py")
    assert "lib/more.py is a link that leaves the package, and it is part of" in contest.error()


CLOSED = {
    "seed.txt": "neither a header nor source code",
    "shared/record.db": "neither a header nor source code",
    "generators/make.py": "neither a header nor source code",
    "submissions/one/double/lib/entry.h": "part of submissions",
    "moved/shared/entry.h": "part of submissions/two",
    "expected/shared/answers.py": "part of expected",
    ".grade/blobs/a.h": "part of .grade",
    "events/p0/lib/secret.h": "part of events/p0",
    "../beyond/shared/codes.h": "outside this folder",
}


def test_nothing_else_can_be_read(contest):
    (contest.root / "submissions/two").symlink_to("../moved")
    for number, target in enumerate(CLOSED):
        package = add_package(contest, f"p{number}", validation="custom")
        package.validator("sys.exit(42)")
        link(package, "output_validators/codes.h", contest.write(target, "private words\n"))
    for cause, error in zip(CLOSED.values(), refusals(contest).values(), strict=True):
        assert cause in error and "put a copy in the link's place" in error
        assert "private words" not in error


def test_no_published_part_can_reach_it_through_the_validator(contest):
    shared = contest.write("shared/codes.py", CODES)
    routes = {
        "attachments/codes.py": "output_validators/check/codes.py",
        "attachments": "output_validators/check",
        "include/default": "output_validators/check",
        "problem_statement/problem.md": "output_validators/check/lib/codes.py",
        "data/sample/1.files": "output_validators/check/lib",
    }
    for number, (name, target) in enumerate(routes.items()):
        package = add_package(contest, f"p{number}", validation="custom")
        package.validator(USES_CODES, "output_validators/check/main.py")
        link(package, "output_validators/check/codes.py", shared)
        link(package, "output_validators/check/lib", shared.parent)
        link(package, name, package.folder / target)
    for name, error in zip(routes, refusals(contest).values(), strict=True):
        assert name in error and "only validators and graders may share files" in error
