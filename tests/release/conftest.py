import shutil

import pytest

from tests.kit import Contest, grade


@pytest.fixture(scope="session")
def graded_sample(tmp_path_factory):
    """The sample contest, graded once from an empty cache, and the report of that."""
    grade("init", folder := tmp_path_factory.mktemp("sample"))
    (contest := Contest(folder)).fix_seed()
    return folder, contest.report()


@pytest.fixture
def sample(graded_sample, tmp_path):
    """A copy of the sample contest, whose cache spares it another whole grading."""
    return shutil.copytree(graded_sample[0], tmp_path / "contest")
