"""Mail in the manner of many programs, gateways, lists and human languages."""

from pathlib import Path

import pytest
import yaml

from grader.plugins.mail.sources import find_mail
from tests.kit import Contest, require_language
from tests.mail.post import reader_without_checks

FOLDER = Path(__file__).with_name("clients")
EXPECTED = yaml.load((FOLDER / "expected.yaml").read_text("utf-8"), yaml.BaseLoader)


def adding(contest):
    lists = ["games@example.org", "juegos@example.org"]
    lists += ["games@lists.example.org", "jeux@lists.example.org"]
    contest.write("contest.yaml", {"mailing-lists": lists})
    contest.event("add", [{"name": "small", "input": "2 3", "expect": "5"}])
    return contest


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    return reader_without_checks(adding(Contest(tmp_path_factory.mktemp("adding"))))


@pytest.mark.parametrize("name", EXPECTED)
def test_the_code_and_the_profile_are_as_typed_with_no_language_installed(reader, name):
    (mail,) = find_mail([FOLDER / name], FOLDER)
    letter = reader(mail)
    code = "".join(f"{line.rstrip()}\n" for line in letter.source.splitlines())
    found = {"file": letter.file, "name": letter.display_name, **letter.profile, "code": code}
    assert (found, letter.doubt) == (EXPECTED[name], "")


@pytest.mark.matrix
def test_every_one_is_accepted(contest):
    for language in ("perl", "bash", "javascript", "c", "powershell", "vbscript"):
        require_language(language)
    said = adding(contest).grade("intake", *(FOLDER / name for name in EXPECTED)).stdout
    assert "could not be checked" not in said
    assert "look at" not in said
    verdicts = [each["verdict"] for each in contest.report()["results"]]
    assert verdicts == ["accepted"] * len(EXPECTED)
