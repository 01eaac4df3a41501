import pytest

from tests.scheduling.kit import open_cluster


@pytest.fixture
def cluster(tmp_path):
    with open_cluster(tmp_path / "cluster") as cluster:
        yield cluster
