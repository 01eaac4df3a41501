"""The live board in Chromium: the reader's own row, and what a refresh leaves as it was."""

from string import ascii_lowercase

import pytest

from grader.model import signature_of
from tests.reports.browsing import IN_VIEW, names, settle, text
from tests.server.kit import RIGHT

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 375, "height": 667}
EVENTS = [f"event-{letter}" for letter in ascii_lowercase[:10]]


@pytest.fixture
def server(serve, doubling):
    """130 teams, in the order of their numbers. The first has four rulings, and the 120th one."""
    for event in EVENTS:
        doubling.event(event, [{"name": "a", "input": "a", "expect": "a"}])
    for number in range(1, 131):
        doubling.entry(f"team-{number}", "contestant.yaml", {"name": f"Sample team {number:03}"})
    ruled = [*(("team-1", event) for event in EVENTS[:4]), ("team-120", EVENTS[0])]
    return serve(
        rulings=[{"contestant": w, "event": e, "points": 0, "reason": "A sample"} for w, e in ruled]
    )


@pytest.fixture
def reader(server):
    return server.invite("team-120").sign_in()


@pytest.fixture
def board(browser, server, reader):
    """Opens the board as the 120th team. No script may fail, nor break the security policy."""
    context, trouble = browser.new_context(), []
    cookie = reader.cookies["grade"].value
    context.add_cookies([{"name": "grade", "value": cookie, "url": server.url}])

    def open_board(viewport):
        page = context.new_page()
        page.set_viewport_size(viewport)
        page.on("pageerror", trouble.append)
        page.on("console", lambda message: trouble.append(message.text))
        page.goto(server.url)
        return page

    yield open_board
    context.close()
    assert trouble == []


def solve(person, page, team):
    """Returns once the page has taken the newer board."""
    person.enter(RIGHT)
    person.sign_in().get("/")  # which has the board drawn again at once
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.locator(f"[data-row='{signature_of(team)}'] .score.full").wait_for()


def sees_own_row(page):
    settle(page)
    return page.locator("tr[aria-current] .name").evaluate(IN_VIEW)


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["fits", "scrolls sideways"])
def test_the_readers_row_is_always_in_sight(reader, board, viewport):
    page = board(viewport)
    assert page.locator(".pager").is_visible() == (viewport is PHONE)
    assert names(page)[99:] == ["Sample team 100", "Sample team 120"]
    assert text(page, "tr[aria-current] th") == "You Sample team 120 1 ruling"
    assert sees_own_row(page)
    page.get_by_role("searchbox").fill("007")
    assert names(page) == ["Sample team 007", "Sample team 120"]
    assert text(page, "#standings [role=status]") == "Found 1 of 130."

    page.get_by_role("button", name="You").click()
    assert names(page)[118:121] == [f"Sample team {number}" for number in (119, 120, 121)]
    assert sees_own_row(page)
    assert page.get_by_text("Sample team 119").evaluate(IN_VIEW)

    page.get_by_role("button", name="Sort by double").click()
    solve(reader, page, "team-120")
    assert names(page)[0] == "Sample team 120"
    page.evaluate("scrollTo(0, 2500)")
    assert sees_own_row(page)
    header, row = (page.locator(each).bounding_box() for each in ("thead", "tr[aria-current]"))
    assert row["y"] == pytest.approx(header["y"] + header["height"], abs=1)


def test_a_refresh_keeps_what_the_reader_chose(server, board):
    page = board(PHONE)
    page.get_by_role("searchbox").fill("team 00")
    page.get_by_role("button", name="Contestant").click()
    page.locator(".later").click()
    page.get_by_text("4 rulings").click()

    def choices():
        settle(page)
        scroll = page.evaluate("[scrollY, document.querySelector('.scroller').scrollLeft]")
        return names(page), scroll, text(page, ":focus"), text(page, "details[open]")

    before = choices()
    assert before[1][1] > 0
    solve(server.invite("team-2"), page, "team-2")
    assert choices() == before

    page.get_by_role("link", name="Overall").focus()
    solve(server.invite("team-3"), page, "team-3")
    assert text(page, ":focus") == "Overall"
