"""What release 1.0.0 promised. These tests must pass, unedited, on every later release."""

import pytest

from tests.pinned.support import stored_contest

collect_ignore = ["stored"]


@pytest.fixture
def stored(tmp_path):
    """A copy of the stored contest, with no cache."""
    return stored_contest(tmp_path / "stored")


@pytest.fixture(scope="session")
def known(tmp_path_factory):
    """One copy of the stored contest, for tests that change nothing but its cache."""
    return stored_contest(tmp_path_factory.mktemp("known") / "contest")
