"""`--format` and `--output` for tables, files and the site."""

import pytest

from tests.pinned.support import RULING, files


def test_the_default_is_a_table(known):
    shown = known.grade("events/").stdout
    assert "1 Sample: right 5 4 9" in " ".join(shown.split())
    for part in ("Known mistake: the sign is dropped", RULING["reason"], "sample-crash/triple.pl"):
        assert part in shown


@pytest.mark.parametrize(
    ("style", "mark"), [("table", "------"), ("grid", "+==="), ("html", "<table")]
)
def test_a_style(known, style, mark):
    shown = known.grade("events/", "--format", style).stdout
    assert mark in shown
    assert "Sample: right" in shown


@pytest.mark.parametrize(
    ("flag", "name", "mark"),
    [
        ("--output", "out.json", '"standings"'),
        ("--output", "out.csv", "board,rank,contestant,"),
        ("--output", "out.xml", "<testsuites"),
        ("-o", "out.md", "| Sample: right"),
    ],
)
def test_a_files_name_picks_the_format(known, tmp_path, flag, name, mark):
    assert known.grade("events/", flag, tmp_path / name).stdout == ""
    assert mark in (tmp_path / name).read_text(encoding="utf-8")


def test_the_site(known, tmp_path):
    (tmp_path / "mine.txt").write_text("kept")
    known.grade("events/", "--format", "site", "--output", tmp_path)
    site = files(tmp_path)
    wanted = {"contestants", "events", "index.html", "site.css", "site.js", "standings"}
    assert wanted <= {name.split("/")[0] for name in site}
    assert site["mine.txt"] == b"kept"
    assert b"Sample: right" in site["index.html"]
    for secret in (b"424242", b"848484", b"sample seed", b"@example.org"):
        assert not any(secret in content for content in site.values())
