"""The forms, with a person's gaps between taps, on a quick network and on a slow one."""

import sqlite3
import time
from contextlib import closing

import pytest

from tests.kit import wait_until
from tests.record.kit import Mood
from tests.server.browsing import PHONE, double_tap, go, press, see, send, sign_in, slow_down
from tests.server.kit import RIGHT, WRONG, Person, at, people

GAPS = [(120, 0), *(pytest.param(*each, marks=pytest.mark.slow) for each in [(250, 0), (200, 600)])]


def attempts(contest):
    return [path.read_text() for path in sorted(contest.root.glob("submissions/*/double*"))]


def is_in_view(page, selector):
    box = page.locator(selector).bounding_box()
    return 0 <= box["y"] < box["y"] + box["height"] <= page.viewport_size["height"]


@pytest.mark.parametrize(("gap", "latency"), GAPS)
def test_a_double_tap_does_nothing_twice(serve, doubling, window, visit, gap, latency):
    server = serve(registration="open", end=at(hours=1))
    page = window(server.url, PHONE)
    desk = visit(server.invite("chair", "--jury"), "/questions")
    for each in (page, desk):
        slow_down(each, latency)
    page.goto(f"{server.url}/register")
    page.get_by_label("Nickname").fill("Sample")
    double_tap(page, "Register", gap)
    see(page, "Save this code")
    page.reload()
    assert Person(server, page.locator("#code").inner_text()).standings()[0]["points"] == 0

    page.goto(f"{server.url}/events/double")
    page.get_by_label("Your code").fill(WRONG)
    page.get_by_label("Language").select_option(".py")
    double_tap(page, "Submit", gap)
    see(page, "wrong answer", "#own-attempts")
    page.goto(f"{server.url}/questions")
    page.get_by_label("Your question").fill("Can n be 0?")
    double_tap(page, "Ask", gap)
    desk.get_by_label("Your announcement").fill("Lunch is at one.")
    double_tap(desk, "Tell everyone", gap)
    for text in ("Can n be 0?", "Lunch is at one."):
        see(page, text, "#messages")
    desk.goto(f"{server.url}/jury")
    press(desk, "Extend")
    double_tap(desk, "Confirm", gap)
    see(desk, "by 10 minutes", "#log")

    page.reload()
    assert (page.locator("article").count(), attempts(doubling)) == (2, [WRONG])
    assert desk.locator("#log").get_by_text("extends the contest").count() == 1


def test_the_same_code_is_sent_again_only_on_purpose(serve, doubling, visit):
    page = visit(serve().invite("entrant"), "/events/double")
    send(page, WRONG, "Submit", "wrong answer")
    send(page, WRONG, "Check", "on the public cases")
    press(page, "Submit")
    see(page, "so it was not sent again")
    assert attempts(doubling) == [WRONG]
    double_tap(page, "Send it as a new try")
    page.locator("#own-attempts li").nth(1).wait_for()
    assert attempts(doubling) == [WRONG] * 2


def test_what_is_sent_is_what_the_page_shows(serve, doubling, visit, tmp_path):
    page = visit(serve().invite("entrant"), "/events/double")
    box, language = page.get_by_label("Your code"), page.get_by_label("Language")
    box.fill(WRONG)
    language.select_option(".py")
    (tmp_path / "mine.SH.txt").write_text(perl := "print 2 * <STDIN>")
    page.get_by_label("Or a file").set_input_files(tmp_path / "mine.SH.txt")
    assert (language.input_value(), box.is_visible()) == (".sh", False)
    language.select_option(".pl")
    see(page, "perl 5.", "#toolchain")
    press(page, "Submit")
    see(page, "accepted", "#verdict h2")
    assert attempts(doubling) == [perl]

    press(page, "Go back to the box")
    assert (language.input_value(), box.input_value()) == (".py", WRONG)
    box.fill("print(input()[::-1])")
    page.get_by_text("Try an input of your own").click()
    page.get_by_label("Your input").fill("stressed")
    press(page, "Run on my input")
    see(page, "desserts", "#output")


def test_tab_indents_and_traps_nobody(serve, visit):
    page = visit(serve().invite("entrant"), "/events/double")
    box, focused = page.get_by_label("Your code"), "document.activeElement.name"
    box.focus()
    page.keyboard.press("Tab")
    assert page.evaluate(focused) == "language"
    box.click()
    page.keyboard.type("if x:\n")
    page.keyboard.press("Tab")
    page.keyboard.type("y")
    assert (box.input_value(), page.locator("#editor .numbers").inner_text()) == (
        "if x:\n    y",
        "1\n2",
    )
    for keys, text in (("Tab", "    if x:\n        y"), ("Shift+Tab", "if x:\n    y")):
        page.keyboard.press("Control+a")
        page.keyboard.press(keys)
        assert box.input_value() == text
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    assert page.evaluate(focused) == "language"


def test_nothing_that_was_typed_is_lost(serve, doubling, visit):
    entrant = serve().invite("entrant")
    identity, first = entrant.enter(WRONG)["id"], visit(entrant, "/events/double")
    first.get_by_label("Your code").fill("older")
    second = first.context.new_page()
    second.goto(first.url)
    second.get_by_label("Your code").fill("newer")
    wait_until(lambda: first.get_by_label("Your code").input_value() == "newer")
    first.get_by_label("Language").select_option(".pl")
    second.close()

    for each in (entrant.enter(RIGHT)["id"], identity):
        first.goto(f"{entrant.server.url}/attempts/{each}")
        go(first, "Edit and send again")
    first.reload()
    assert first.get_by_label("Your code").input_value() == WRONG
    press(first, "Show that one")
    assert first.get_by_label("Your code").input_value() == "newer"
    assert first.get_by_label("Language").input_value() == ".pl"

    go(first, "Questions")
    first.get_by_label("Your question").fill("Can n be 0?")
    with closing(sqlite3.connect(doubling.root / "server.db")) as database, database:
        database.execute("UPDATE sessions SET expires = 0")
    first.wait_for_url("**/sign-in?*")
    sign_in(first, entrant.code)
    assert first.get_by_label("Your question").input_value() == "Can n be 0?"


def test_the_clock_and_the_news_stay_in_view_while_typing(serve, visit):
    entrant, chair = people(serve(end=at(hours=1), events=[{"name": "double", "label": "A"}]))
    page = visit(entrant, "/events/double", {"width": 375, "height": 420})
    page.get_by_label("Your code").click()
    page.keyboard.type("print(")
    chair.post("/jury/announcements", text="The limit is 100.")
    entrant.enter(RIGHT)  # as a teammate may
    see(page, "A: accepted", "#bar")
    see(page, "The limit is 100.", "#bar")
    assert page.evaluate("scrollY") > 400
    assert all(is_in_view(page, each) for each in ("#clock", "#unread", "#new-verdict"))
    wait_until(lambda: page.title().startswith("● A: accepted · ● 1 new message · Ends in 0:5"))
    page.keyboard.type("4)")
    assert page.get_by_label("Your code").input_value() == WRONG
    page.locator("#own-attempts li").scroll_into_view_if_needed()
    page.locator("#new-verdict").wait_for(state="hidden")


def test_a_judge_keeps_their_drafts_through_a_clash_and_a_refresh(serve, visit):
    entrant, deputy = people(server := serve())
    for text in ("First?", "Second?"):
        entrant.post("/questions", text=text)
    desk = visit(server.invite("head", "--jury"), "/questions")
    first, second = (desk.locator(f"#message-{n}").get_by_label("Your answer") for n in (1, 2))
    desk.get_by_label("Your announcement").fill("Half an announcement")
    second.fill("Half an answer")
    first.fill("Mine")
    deputy.post("/jury/questions/1", text="Theirs")
    see(desk, "chair, to the asker alone", "#message-1")
    assert first.evaluate("each => each === document.activeElement && each.value") == "Mine"

    answer = desk.locator("#message-1").get_by_role("button", name="Answer the asker")
    answer.click()
    see(desk, "chair has written “Theirs”")
    assert "Theirs" in entrant.get("/questions").text
    desk.locator("[aria-busy]").wait_for(state="detached")
    answer.click()
    see(desk, "head, to the asker alone", "#message-1")
    desk.reload()
    assert second.input_value() == "Half an answer"
    assert desk.get_by_label("Your announcement").input_value() == "Half an announcement"


def test_the_jurys_open_pages_follow_a_rejudge_and_keep_its_choices(serve, doubling, visit):
    mood = Mood(doubling)
    entrant, chair = people(serve())
    identity = entrant.enter(RIGHT)["id"]
    attempt, listing = (visit(chair, path) for path in (f"/attempts/{identity}", "/jury/attempts"))
    attempt.get_by_label("Reason").fill("Half a reason")
    listing.get_by_label("Verdict").select_option("not-accepted")
    see(listing, "There is no such attempt.")
    listing.get_by_label("Find a team").press_sequentially("ent")
    mood.sour()
    chair.post("/jury/rejudge", attempt=identity)
    chair.apply()
    see(attempt, "wrong answer", "#cases")
    see(attempt, "wrong answer", "#verdict h2")
    see(listing, "wrong answer", ".rows")
    assert attempt.get_by_label("Reason").input_value() == "Half a reason"
    assert listing.get_by_label("Verdict").input_value() == "not-accepted"
    assert listing.evaluate("document.activeElement.value") == "ent"


def test_a_second_tap_misses_the_answer_that_moves_under_it(serve, visit):
    entrant, chair = people(serve())
    for text in ("First?", "Second?"):
        entrant.post("/questions", text=text)
    desk = visit(chair, "/questions")
    for number, text in ((1, "Ready"), (2, "Half an answer")):
        desk.locator(f"#message-{number}").get_by_label("Your answer").fill(text)
    box = desk.get_by_role("button", name="Answer everyone").first.bounding_box()
    desk.clock.set_fixed_time(time.time())  # so that a busy machine does not part the two taps
    desk.mouse.click(box["x"] + 9, box["y"] + 9)
    see(desk, "chair, to everyone", "#message-1")
    assert desk.get_by_role("button", name="Answer everyone").first.bounding_box() == box
    desk.mouse.click(box["x"] + 9, box["y"] + 9)
    assert desk.locator("[aria-busy]").count() == 0
    assert "Half an answer" not in entrant.get("/questions").text


def test_a_poll_that_is_never_answered_holds_no_attempt_up(serve, doubling, visit):
    page = visit(serve().invite("entrant"), "/events/double")
    page.route("**/checks/*", lambda _: None)
    page.get_by_label("Your code").fill(RIGHT)
    page.get_by_label("Language").select_option(".py")
    with page.expect_request("**/checks/*"):
        press(page, "Check")
    press(page, "Submit")
    see(page, "accepted", "#verdict h2")
    assert attempts(doubling) == [RIGHT]
