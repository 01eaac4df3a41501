"""The site in Chromium, opened from disk."""

import re

import pytest

from tests.reports.browsing import follow, names, text
from tests.reports.games import CONTROLS_SPELT, MARKUP

PHONE = {"width": 320, "height": 640}


@pytest.fixture
def page(visit, site):
    return visit(site / "index.html")


def test_the_standings_have_ranks_and_the_reasons_for_rulings(page):
    assert names(page)[:4] == ["Ada", "José & Zoë", "ruled", "=1+1"]
    assert page.locator("tbody td:first-child").all_text_contents()[:4] == ["1", "2", "2", "4"]
    assert "Ruling on double, 10 points: =Unclear <i>" in text(page, "tbody tr:nth-child(3)")


def test_a_column_sorts_by_number_both_ways_with_blanks_last(page):
    header = page.get_by_role("columnheader", name="double")
    header.get_by_role("button").click()
    assert header.get_attribute("aria-sort") == "descending"
    assert text(page, "tbody td:nth-child(4)") == "10 10 10 6 0 0 0 – –"
    page.keyboard.press("Enter")
    assert text(page, "tbody td:nth-child(4)") == "0 0 0 6 10 10 10 – –"
    page.get_by_role("button", name="Contestant").click()
    assert names(page)[-3:] == ["José & Zoë", "ruled", "w" * 250]


def test_search_ignores_case_and_accents_and_knows_countries(page):
    search = page.get_by_role("searchbox")
    search.fill("ZOE jose")
    assert names(page) == ["José & Zoë"]
    search.fill("united states")
    assert names(page) == ["Ada", "ruled"]
    assert text(page, "[role=status]") == "Found 2 of 9."
    search.fill(".*")
    assert text(page, "[role=status]") == "Nothing matches."
    search.fill("")
    assert len(names(page)) == 9


def test_every_kind_of_standings_is_a_link_away(page):
    follow(page, "Divisions")
    follow(page, "Beginner, python")
    assert names(page) == ["Ada", "José & Zoë", "ruled", "=1+1", "Index"]
    assert "=Unclear <i>" in text(page)
    follow(page, "Languages")
    assert text(page, "#board-title") == "In bash"
    follow(page, "Countries")
    assert names(page) == ["United States", "Brazil", "@home"]
    assert "Ruling on double for ruled, 10 points: =Unclear <i>" in text(page)
    follow(page, "Groups")
    assert text(page, "tbody tr:first-child") == "1 Night Owls 1 4 25.0%"


def test_the_chart_is_drawn_to_scale(page):
    double = page.locator(".rates li").first
    assert "43%" in double.inner_text()
    assert "3 of 7 solved it" in double.inner_text()
    full, some, none = (each.bounding_box()["width"] for each in double.locator(".bar *").all())
    assert full == pytest.approx(none, abs=1) == pytest.approx(3 * some, abs=1)


def test_a_statement_is_markdown_without_html_or_images(page):
    follow(page, "Double")
    assert text(page, "h1") == "Twice as much"
    assert text(page, ".prose strong") == "twice"
    assert "<script>alert(1)</script>" in text(page, ".prose")
    assert "a remote picture" in text(page, ".prose")
    assert text(page, ".prose a[href]") == "rules"
    assert "Beginner · Event 1" in text(page, ".hero")
    assert "small 6 points big 4 points" in text(page, "aside")
    assert "=Unclear <i>" in text(page, "aside")
    assert text(page, "#examples pre") == "2 4 5 10"
    page.get_by_text("reference.py").click()
    assert "past-reference" in text(page, "#references")
    follow(page, "Português")
    assert text(page, "[lang=pt]:not(a)") == "O dobro Imprima o dobro do número."


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("Ada", ["Rank 1 of 9", "10 points · counts", "0 points · does not count"]),
        ("ruled", ["=Unclear <i>", "It <b>triples</b>.", "expected '4', got '6'"]),
        ("=1+1", ["small 2 accepted 6 of 6", "big 1 wrong answer 0 of 4"]),
        (MARKUP, [r"got '\xa9\xc3<b>\x00'"]),
        (CONTROLS_SPELT, ["two runtime error unknown command at line 2 five"]),
        ("Index", ["late", "Received 2008-03-03 08:01 PST"]),
        ("index", ["compile error", "It failed: syntax error at line 1. The error"]),
    ],
)
def test_a_contestant_has_a_page_of_verdicts_and_feedback(page, name, phrases):
    follow(page, name)
    assert text(page, "h1") == name
    assert page.title() == f"{name} · Winter <Games>"
    assert page.locator("img").count() == 0
    for phrase in phrases:
        assert phrase in text(page, "body")


@pytest.mark.slow
def test_no_page_scrolls_sideways_on_a_phone(visit, site):
    page = visit(site / "index.html", viewport=PHONE)
    for path in site.rglob("*.html"):
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], path


def test_the_tabs_fit_one_row_on_a_phone(visit, site):
    page = visit(site / "index.html", viewport={"width": 360, "height": 640})
    assert len({tab.bounding_box()["y"] for tab in page.locator(".tabs a").all()}) == 1


def luminance(colour):
    red, green, blue = ((int(part) / 255) ** 2.2 for part in re.findall(r"\d+", colour)[:3])
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_stands_out_in_light_and_dark(visit, site, scheme):
    page = visit(site / "index.html", color_scheme=scheme)
    pairs = page.locator("body, th, td, .score.full, .score.some, .score.ruled").evaluate_all(
        "all => all.map(e => getComputedStyle(e)).map(s => [s.color, s.backgroundColor])"
    )
    assert (luminance(pairs[0][1]) < 0.1) == (scheme == "dark")
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def test_the_keyboard_reaches_a_contestant(page):
    page.keyboard.press("Tab")
    assert text(page, ":focus") == "Skip to the content"
    page.keyboard.press("Enter")
    stops = []
    for _ in range(17):
        page.keyboard.press("Tab")
        stops.append(page.evaluate("document.activeElement.textContent"))
    assert stops[0] == "Overall"
    assert stops[-8:] == ["Points", "double", "", "echo", "", "open", "", "Ada"]
