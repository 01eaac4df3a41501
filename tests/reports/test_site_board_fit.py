"""What a board keeps in view, whatever its ranking, its events and the screen."""

import os
from datetime import timedelta

import pytest

from tests.kit import ROOT, Contest, matrix
from tests.ranking.rounds import START
from tests.reports.browsing import IN_VIEW, build_site, follow, settle, text
from tests.reports.sample_boards import LONG_NAME, MANY_TOTALS, build_round

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 375, "height": 667}
WIDTHS = (320, 375, 768, 1024, 1280, 1300)
HEADINGS = {
    "points": ["Points"],
    "icpc": ["Solved", "Penalty"],
    "many": ["Points", "Thoroughness", "Bytes"],
}
# The words of the names that lie on two lines, or are cut short.
SPOILT_WORDS = """() => [...document.querySelectorAll("tbody .name")].flatMap((name) => {
    const text = name.querySelector("bdi").firstChild;
    return [...text.data.matchAll(/\\S+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        const [first, ...others] = range.getClientRects();
        return others.length || first.right > name.getBoundingClientRect().right + 1;
    });
})"""


@pytest.fixture(scope="module")
def twelve(tmp_path_factory):
    contest = Contest(tmp_path_factory.mktemp("twelve"))
    build_round(contest, "icpc", 12, teams=40)
    return build_site(contest)


def scroll_events(page, share):
    page.locator(".scroller").evaluate("(e, share) => e.scrollLeft = share * e.scrollWidth", share)
    settle(page)


def hidden(cells):
    return cells.evaluate_all(f"all => all.filter(e => !({IN_VIEW})(e)).map(e => e.textContent)")


@pytest.mark.parametrize("labelled", matrix([True, False], quick=[False]))
@pytest.mark.parametrize("events", matrix([1, 3, 5, 26], quick=[26]))
@pytest.mark.parametrize("ranking", matrix(HEADINGS, quick=["icpc", "many"]))
def test_rank_name_and_totals_stay_in_view(contest, install, visit, ranking, events, labelled):
    build_round(contest, ranking, events, labelled=labelled, teams=5)
    path = os.pathsep.join([str(ROOT), install(MANY_TOTALS)["PYTHONPATH"]])
    contest.grade("events/", "--format", "site", "--output", "site", env={"PYTHONPATH": path})
    page = visit(contest.root / "site/index.html")
    headings = ["Rank", "Contestant", *HEADINGS[ranking]]
    assert page.locator("thead th").all_text_contents()[: len(headings)] == headings
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 1400})
        settle(page)
        for share in (0, 0.3, 1):
            scroll_events(page, share)
            assert hidden(page.locator(f"tr > :nth-child(-n + {len(headings)})")) == [], width
        assert hidden(page.locator("tr > :last-child")) == [], width
        assert page.evaluate(SPOILT_WORDS) == [], width
        assert page.evaluate("document.documentElement.scrollWidth") == width


@pytest.mark.parametrize("labelled", matrix([True, False], quick=[False]))
def test_twelve_events_fit_a_laptop_even_in_the_freeze(contest, visit, labelled):
    build_round(contest, "icpc", 12, labelled=labelled, teams=5, freeze=START + timedelta(hours=1))
    # A scroll bar takes some of the width.
    page = visit(build_site(contest), viewport={"width": 1280 - 17, "height": 1400})
    assert hidden(page.locator("th, td")) == []
    assert page.locator(".pager").is_hidden()
    page.set_viewport_size({"width": 1220, "height": 1400})  # where the names have to give way
    settle(page)
    assert hidden(page.locator("th, td")) == []


def test_a_phone_shows_twelve_teams_with_their_cells_under_the_headings(visit, twelve):
    page = visit(twelve, viewport=PHONE)
    page.locator("tbody tr").nth(20).evaluate("e => e.scrollIntoView()")
    settle(page)
    assert 40 - len(hidden(page.locator("tbody th"))) >= 12
    middles = "all => all.map(e => e.getBoundingClientRect()).map(box => box.x + box.width / 2)"
    headings = page.locator("thead .event").evaluate_all(middles)
    cells = page.locator("tbody tr").nth(25).locator("td").evaluate_all(middles)
    assert cells[3:] == pytest.approx(headings, abs=1)


def test_a_word_that_is_too_long_is_cut_and_spelt_out_in_a_tooltip(contest, visit):
    build_round(contest, "points", 1, teams=3)
    contest.entry("team-1", "contestant.yaml", {"name": (word := "Sample" * 20)})
    page = visit(build_site(contest), viewport=PHONE)
    name = page.get_by_role("link", name=word)
    name.hover(position={"x": 5, "y": 5})
    assert name.get_attribute("title") == word
    assert name.bounding_box()["height"] < 25


def test_an_events_heading_leads_to_its_page_and_sorts_by_a_button_beside_it(visit, twelve):
    page = visit(twelve, viewport=LAPTOP)
    assert page.locator("button a, a button").count() == 0
    link = page.get_by_role("link", name="B", exact=True)
    assert link.get_attribute("title") == "Event-B-With-A-Long-Name"
    link.focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert text(page, "[aria-sort=ascending]") == "B"
    assert text(page, "tbody tr:first-child td:nth-child(6)").startswith("★")
    page.get_by_role("button", name="Sort by B").click()
    assert text(page, "[aria-sort=descending]") == "B"
    follow(page, "B")
    assert "Event-B-With-A-Long-Name" in text(page, "h1")


def test_the_keyboard_brings_an_event_out_from_beneath_the_names(visit, twelve):
    page = visit(twelve, viewport={"width": 768, "height": 720})
    page.get_by_role("button", name="Sort by L").focus()
    for _ in range(23):
        page.keyboard.press("Shift+Tab")
        assert hidden(page.locator(":focus")) == []
    assert text(page, ":focus") == "A"


@pytest.mark.parametrize("width", [320, 768, 1280])
def test_the_header_sticks_below_a_bar(visit, twelve, width):
    page = visit(twelve, viewport={"width": width, "height": 720})
    page.evaluate("document.documentElement.style.setProperty('--bar', '50px'); scrollTo(0, 900)")
    settle(page)
    stuck = page.locator(".pager:visible, thead").first
    assert stuck.bounding_box()["y"] == pytest.approx(50, abs=1)
    assert hidden(page.locator("thead .total")) == []


def test_without_the_script_a_phone_has_the_names_and_the_totals(visit, twelve):
    page = visit(twelve, viewport=PHONE, java_script_enabled=False)
    assert LONG_NAME in text(page, "tbody")
    assert hidden(page.locator("thead th:not(.event)")) == []
    assert page.evaluate(SPOILT_WORDS) == []


def test_the_site_has_no_keys_for_its_rows(twelve):
    assert "data-row" not in twelve.read_text()
