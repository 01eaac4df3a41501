import pytest

from tests.packages.kit import RIGHT, Package, add_package


@pytest.fixture
def contest(contest):
    """A contest for packages. Python is the grader's own, to be quick."""
    (contest.root / "expected").rmdir()
    contest.write("contest.yaml", {"languages": {"python": {"program": "python3"}}})
    return contest


@pytest.fixture
def empty(contest):
    """A package that has only its settings."""
    return Package(contest.root / "events/double")


@pytest.fixture
def package(contest):
    """A package with a sample, three secret cases and a right solution."""
    package = add_package(contest, "double")
    package.solution("accepted/right.py", RIGHT)
    return package
