"""What each release promised. One of these changes only with a step in docs/changelog.md."""

import pytest

from tests.pinned.support import stored_contest

collect_ignore = ["stored", "stored_round"]


@pytest.fixture
def stored(tmp_path):
    """A copy of the stored contest, with no cache."""
    return stored_contest(tmp_path / "stored")


@pytest.fixture(scope="session")
def known(tmp_path_factory):
    """One copy of the stored contest, for tests that change nothing but its cache."""
    return stored_contest(tmp_path_factory.mktemp("known") / "contest")
