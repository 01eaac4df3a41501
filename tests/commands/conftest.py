import pytest


@pytest.fixture
def bowling(contest):
    contest.borrow("bowling")
    return contest
