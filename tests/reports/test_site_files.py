"""What the site's folder holds, and what it must not."""

import html
import re

import pytest

from tests.reports.games import HIDDEN, add_contestant, add_events, break_the_judge


def everything(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return "\n".join(f"{path.name}\n{html.unescape(path.read_text('utf-8'))}" for path in files)


def pages_of_contestants(folder):
    return {path.name for path in (folder / "contestants").iterdir()}


@pytest.mark.parametrize(
    "secret",
    [
        *HIDDEN,
        "source-marker",
        "quoted_source_marker",
        "seed-marker",
        "skipped-marker",
        "stray",
        "future-reference",
        "undated-reference",
        "submissions/",
    ],
)
def test_it_is_safe_to_publish(site, secret):
    assert secret not in everything(site)


def test_it_has_no_address(contest, tmp_path):
    add_events(contest)
    contest.write("events/echo/statement.md", "Send it to games@example.org.")
    printing = {"echo.py": "print('A long banner, by private@example.org')"}
    add_contestant(contest, "private@example.org", printing)
    given = {key: f"{key} private@example.org" for key in ("name", "country", "group")}
    add_contestant(contest, "named", printing, **given)
    ruling = {"contestant": "named", "event": "echo", "points": 1, "reason": "private@example.org"}
    contest.write("contest.yaml", {"rulings": [ruling]})
    contest.grade("events/", "--format", "site", "--output", tmp_path / "site")
    published = everything(tmp_path / "site")
    assert "private" not in published
    assert "got 'A long banner, by [address]'" in published
    assert "games@example.org" in published


def test_it_has_no_path_of_the_machine(site, games):
    assert str(games.root.parent) not in everything(site)


def test_a_reference_is_published_after_its_deadline(site):
    assert "past-reference" in everything(site)


def test_references_can_be_kept_off_the_site(contest, tmp_path):
    add_events(contest)
    contest.write("contest.yaml", "publish-references: false")
    contest.grade("events/", "--format", "site", "--output", tmp_path / "site")
    assert "Public cases" in everything(tmp_path / "site")
    assert "past-reference" not in everything(tmp_path / "site")
    assert "past-reference" in contest.grade("show", "double", "--solution").stdout
    contest.write("contest.yaml", "publish-references: never")
    assert "line 1: publish-references must be true or false" in contest.error()


def test_no_control_character_is_left(site):
    assert not re.search("[\x00-\x08\x0b-\x1f\u202a-\u202e]", everything(site))


def test_every_link_leads_to_a_file_and_every_file_is_linked(site):
    linked = {
        (page.parent / link).resolve()
        for page in site.rglob("*.html")
        for link in re.findall(r'(?:href|src)="(?!https:|data:)([^"#]+)', page.read_text("utf-8"))
    }
    assert linked == {path.resolve() for path in site.rglob("[!.]*") if path.is_file()}


def test_page_names_suit_any_file_system_and_depend_on_no_other_contestant(site, games, tmp_path):
    names = pages_of_contestants(site)
    assert len(names) == 10
    assert all(re.fullmatch(r"[a-z0-9][a-z0-9-]{11,60}\.html", name) for name in names)
    games.grade("events/", "--format", "site", "--output", tmp_path, "--contestant", "index")
    assert pages_of_contestants(tmp_path) < names


def test_a_judge_error_makes_every_page_provisional_and_is_not_quoted(contest, site, tmp_path):
    break_the_judge(contest)
    folder = tmp_path / "site"
    contest.grade("events/", "--format", "site", "--output", folder, status=1)
    assert all("Provisional." in page.read_text("utf-8") for page in folder.rglob("*.html"))
    assert "Not judged: 1." in everything(folder)
    assert "judge-marker" not in everything(folder)
    assert "Provisional" not in everything(site)


def test_a_contest_with_no_entries_has_its_statements(contest, tmp_path):
    add_events(contest)
    contest.grade("events/", "--format", "site", "--output", tmp_path / "site")
    assert "Nobody is here yet." in (tmp_path / "site/index.html").read_text("utf-8")
    assert len(list((tmp_path / "site/events").iterdir())) == 2


def test_the_styles_define_every_variable_that_they_use(site):
    styles = (site / "site.css").read_text("utf-8")
    used = set(re.findall(r"var\((--[\w-]+)", styles))
    assert used
    used.remove("--bar")  # which only a server's pages have
    assert used <= set(re.findall(r"(--[\w-]+):", styles))
