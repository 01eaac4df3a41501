"""A site of one contestant, or of some events, never replaces one that shows more."""

import pytest

from tests.pinned.support import files
from tests.reports.games import ECHO, RIGHT, add_contestant, add_events

ONE_CONTESTANT = ("events/", "--contestant", "first@example.org")
ONE_EVENT = ("events/double",)


@pytest.fixture
def build(contest):
    add_events(contest)
    for folder in ("first@example.org", "second"):
        add_contestant(contest, folder, {"double.py": RIGHT, "echo.py": ECHO})
    return lambda *args, status=0: contest.grade(*args, "--format=site", "-osite", status=status)


@pytest.mark.parametrize(
    ("part", "lost"), [(ONE_CONTESTANT, "other contestants"), (ONE_EVENT, "echo")]
)
def test_it_is_refused_before_anything_changes(contest, build, part, lost):
    build("events/", "--no-cache")
    before = files(contest.root)
    assert f"also shows {lost}" in build(*part, status=2).stderr
    assert files(contest.root) == before  # with no cache, so nothing was graded


@pytest.mark.slow
@pytest.mark.parametrize("part", [ONE_CONTESTANT, ONE_EVENT])
def test_a_partial_site_can_be_rebuilt_until_a_full_one_replaces_it(contest, build, part):
    build(*part)
    build(*part)
    assert not any(b"first@" in data for data in files(contest.root / "site").values())
    build("events/")
    assert "would remove" in build(*part, status=2).stderr


def test_another_part_is_refused_too(build):
    build(*ONE_CONTESTANT)
    assert "other contestants" in build("events/", "--contestant", "second", status=2).stderr


def test_naming_every_event_is_a_full_build(build):
    build("events/")
    build("events/double", "events/echo")
    assert "also shows echo" in build(*ONE_EVENT, status=2).stderr


def test_a_site_that_lists_only_its_files_counts_as_full(contest, build):
    """That is how release 1.0.0 leaves one."""
    contest.write("site/.grade-files", "contestants/old.html\nindex.html")
    contest.write("site/index.html", "old")
    old_page = contest.write("site/contestants/old.html", "old")
    assert "would remove" in build(*ONE_CONTESTANT, status=2).stderr
    build("events/")
    assert not old_page.exists()
