import pytest

from grader.plugins.mail.sources import RawMail
from tests.kit import Contest
from tests.mail.post import reader_for, reader_without_checks, set_up


@pytest.fixture
def games(contest):
    return set_up(contest)


@pytest.fixture(scope="session")
def reader(tmp_path_factory):
    with reader_for(set_up(Contest(tmp_path_factory.mktemp("games")))) as reader:
        yield reader


@pytest.fixture(scope="session")
def read_unchecked(tmp_path_factory):
    """Like `read`, where no syntax can be checked."""
    reader = reader_without_checks(set_up(Contest(tmp_path_factory.mktemp("games"))))
    return lambda data: reader(RawMail("sample.eml", "sample", data))


@pytest.fixture(scope="session")
def read(reader):
    """Read one mail in this process, for tables of cases too long to start a command for each."""
    return lambda data: reader(RawMail("sample.eml", "sample", data))
