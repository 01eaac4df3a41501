"""Standings that are longer and wider than the screen."""

import pytest

from tests.kit import Contest
from tests.reports.browsing import IN_VIEW, build_site, follow, names, settle, text
from tests.reports.games import ECHO

DESKTOP = {"width": 900, "height": 720}
PHONE = {"width": 360, "height": 640}
NARROW_PHONE = {"width": 260, "height": 640}
EVENTS = [f"event-with-a-long-name-{letter}" for letter in "abcdefghij"]


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    """Ten events, of which three are the beginners', and 131 contestants."""
    contest = Contest(tmp_path_factory.mktemp("large"))
    for number, event in enumerate(EVENTS):
        division = "beginner" if number < 3 else "expert"
        contest.event(event, [{"name": "a", "input": "a", "expect": "a"}], division=division)
    for number in range(130):
        contest.entry(f"sample-{number:03}", f"{EVENTS[number % 3]}.py", ECHO)
    contest.entry("other", f"{EVENTS[0]}.py", ECHO)
    return build_site(contest)


def headers_in_view(page):
    settle(page)
    return {
        each.text_content() for each in page.locator("thead th").all() if each.evaluate(IN_VIEW)
    }


def view(page):
    settle(page)
    return {
        "rows": names(page),
        "sorted": page.locator("[aria-sort]").all_text_contents(),
        "query": page.get_by_role("searchbox").input_value(),
        "scroll": page.evaluate("[scrollY, document.querySelector('.scroller').scrollLeft]"),
    }


@pytest.mark.matrix
@pytest.mark.parametrize(
    "viewport", [pytest.param(DESKTOP, marks=pytest.mark.matrix), PHONE], ids=["desktop", "phone"]
)
@pytest.mark.parametrize("by_the_menu", [pytest.param(False, marks=pytest.mark.matrix), True])
def test_back_and_reload_return_to_the_same_rows_and_place(visit, index, viewport, by_the_menu):
    page = visit(index, viewport=viewport)
    for _ in range(2):
        page.get_by_role("button", name="Contestant").click()
    page.get_by_role("searchbox").fill("sample")
    if by_the_menu:
        follow(page, "Standings")
    page.get_by_role("button", name="Show all").click()
    page.locator(".later").click()
    page.get_by_role("link", name="sample-010").evaluate("e => e.scrollIntoView({block: 'center'})")
    before = view(page)
    assert (len(before["rows"]), before["rows"][0]) == (130, "sample-129")
    assert all(before["scroll"])
    follow(page, "sample-010")
    assert text(page, "h1") == "sample-010"
    page.go_back()
    assert view(page) == before
    page.reload()
    assert view(page) == before


@pytest.mark.slow
def test_a_long_board_starts_short_and_is_searched_whole(visit, index):
    page = visit(index)
    assert len(names(page)) == 100
    page.get_by_role("searchbox").fill("129")
    assert names(page) == ["sample-129"]
    page.get_by_role("searchbox").fill("")
    page.get_by_role("button", name="Show all").click()
    assert len(names(page)) == 131
    assert text(page, ":focus") == names(page)[100] == "sample-099"
    assert len(names(visit(index, java_script_enabled=False))) == 131


def test_a_fresh_visit_starts_afresh(visit, index):
    page = visit(index)
    page.get_by_role("searchbox").fill("sample-001")
    follow(page, "sample-001")
    follow(page, "Standings")
    assert len(names(page)) == 100


@pytest.mark.matrix
@pytest.mark.parametrize(
    ("viewport", "tab", "events"),
    [
        pytest.param(DESKTOP, "Overall", 10, marks=pytest.mark.matrix),
        (PHONE, "Overall", 10),
        (NARROW_PHONE, "Divisions", 3),
    ],
)
def test_hidden_columns_are_counted_and_a_click_away(visit, index, viewport, tab, events):
    page = visit(index, viewport=viewport)
    follow(page, tab)
    name = page.locator("tbody th").nth(60)
    name.evaluate("e => e.scrollIntoView({block: 'center'})")
    seen = set()
    while True:
        shown = headers_in_view(page)
        signs = page.locator(".pager button:enabled").all()
        assert {"Rank", "Contestant", "Points"} <= shown
        assert all(each.evaluate(IN_VIEW) for each in (name, *signs))
        assert sum(int(each.inner_text().split()[0]) for each in signs) == events + 3 - len(shown)
        seen |= shown
        if page.locator(".later").is_disabled():
            break
        page.locator(".later").click()
    assert seen == {"Rank", "Contestant", *EVENTS[:events], "Points"}
    while EVENTS[0] not in headers_in_view(page):
        page.locator(".earlier").click()
    assert page.locator(".earlier").is_hidden()


@pytest.mark.slow
def test_a_table_that_fits_has_no_sign_and_keeps_its_header(visit, index):
    page = visit(index, viewport=DESKTOP)
    follow(page, "Divisions")
    page.locator("tbody th").nth(60).scroll_into_view_if_needed()
    assert len(headers_in_view(page)) == 6
    assert page.locator(".pager").is_hidden()
    page.set_viewport_size(NARROW_PHONE)
    page.locator(".later").wait_for()
    assert "more event" in text(page, ".later")
