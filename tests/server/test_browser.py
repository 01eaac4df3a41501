"""A whole small contest in Chromium: one contestant on a desktop, one on a phone, and the jury."""

import os
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from tests.server.browsing import DESKTOP, PHONE, go, press, see, send, sign_in
from tests.server.kit import RIGHT, TWO, WRONG, at


def register(page, nickname, country):
    go(page, "Sign in")
    go(page, "Register")
    page.get_by_label("Nickname").fill(nickname)
    page.get_by_label("Country").fill(country)
    press(page, "Register")
    code = page.locator("#code").inner_text()
    go(page, "Go to the events")
    return code


@pytest.mark.slow
def test_from_registration_to_the_thaw(serve, doubling, window, tmp_path):
    settings = {"start": at(hours=1), "end": at(hours=2), "ranking": "icpc", "registration": "open"}
    server = serve(**settings)
    desk, phone, jury = (window(server.url, size) for size in (DESKTOP, PHONE, DESKTOP))
    register(desk, "On a desktop", "Peru")
    register(phone, "On a phone", "Kenya")
    see(phone, "Starts in 0:59:")
    go(jury, "Sign in")
    sign_in(jury, server.invite("chair", "--jury").code)

    def revise(**changes):
        settings.update(changes)
        doubling.write("contest.yaml", settings)
        doubling.grade("apply")

    revise(start=at(seconds=2))
    for page in (desk, phone):
        go(page, "Double")  # it appears with no reload
    send(desk, WRONG, "Check", "wrong answer")
    see(desk, "Input of five", "#verdict")
    send(desk, RIGHT, "Submit", "accepted")
    (tmp_path / "mine.py").write_text(WRONG)
    phone.get_by_label("Or a file").set_input_files(tmp_path / "mine.py")
    press(phone, "Submit")
    see(phone, "wrong answer", "#verdict")

    go(phone, "Questions")
    phone.get_by_label("Your question").fill("Can n be negative?")
    press(phone, "Ask")
    see(phone, "has not answered yet")
    go(jury, "Questions")
    jury.get_by_label("Your answer").fill("It cannot.")
    press(jury, "Answer everyone")
    see(phone, "It cannot.")

    go(desk, "Standings")
    desk.get_by_role("searchbox").fill("Kenya")
    revise(freeze=at(seconds=0))
    go(phone, "Events")
    go(phone, "Double")
    send(phone, RIGHT, "Submit", "accepted")
    see(desk, "1 + 1 tries", "table")
    see(desk, "Frozen.")
    see(desk, "Found 1 of 2.")
    go(jury, "Standings")
    see(jury, "2 tries", "table")
    go(jury, "On a phone")
    go(jury, "wrong answer")
    go(jury, "secret")
    see(jury, "Its output", "#run")
    see(jury, "8484", "#run")

    revise(freeze=None)
    see(desk, "2 tries", "table")
    assert server.visitor().standings() == doubling.report()["standings"]


def test_an_open_page_follows_a_changed_file_and_the_jurys_edits(serve, doubling, window, tmp_path):
    server = serve()
    page = window(server.url, DESKTOP)
    page.goto(f"{server.url}/events/double")
    sign_in(page, server.invite("entrant").code)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").first.click()
    assert page.evaluate("navigator.clipboard.readText()") == "2\n"

    def choose(name, source):
        (tmp_path / name).write_text(source)
        page.get_by_label("Or a file").set_input_files(tmp_path / name)

    choose("large.py", "#" * (2 << 20))
    press(page, "Submit")
    see(page, "may have 1 MiB", "#problem")
    choose("mine.py", "print(0)")
    press(page, "Check")
    see(page, "wrong answer", "#verdict h2")
    (tmp_path / "mine.py").write_text(WRONG)
    os.utime(tmp_path / "mine.py", (0, time.time() + 60))
    press(page, "Submit")
    see(page, "mine.py has changed since you chose it", "#problem")
    choose("mine.py", WRONG)
    press(page, "Submit")
    see(page, "Submitted", "#verdict")
    see(page, "wrong answer", "#verdict h2")

    doubling.event(
        "double",
        [{"name": "two", "input": "2", "expect": "4"}],
        limits={"time": 7},
        tolerance="1e-6",
    )
    doubling.grade("apply")
    see(page, "accepted", "#verdict h2")
    see(page, "7 s, 256 MiB", "#hero")
    see(page, "The jury has just changed")
    page.set_viewport_size(PHONE)
    see(page, "0.000001 absolute or 0.000001 relative", "aside")


@pytest.mark.slow
def test_a_draft_outlasts_a_reload_a_lost_connection_and_a_sign_in(serve, doubling, window):
    server = serve()
    code, page = server.invite("entrant").code, window(server.url, PHONE)
    page.goto(f"{server.url}/events/double")
    sign_in(page, code)
    page.get_by_label("Your code").fill(RIGHT)
    page.get_by_label("Language").select_option(".py")
    # Or a live part might find that the sign-in has expired before Submit does.
    for part in ("status", "languages"):
        page.route(f"**/{part}", lambda route: route.fulfill(status=304))
    page.reload()

    page.context.set_offline(True)
    press(page, "Submit")
    see(page, "The server did not answer")
    page.context.set_offline(False)
    with closing(sqlite3.connect(doubling.root / "server.db")) as database, database:
        database.execute("UPDATE sessions SET expires = 0")
    press(page, "Submit")
    page.wait_for_url("**/sign-in?*")
    sign_in(page, code)
    press(page, "Submit")
    see(page, "accepted", "#verdict")
    assert [path.read_text() for path in doubling.root.glob("submissions/*/*")] == [RIGHT]

    press(page, "Sign out")
    see(page, "Sign in", "nav")
    assert page.evaluate("localStorage.length") == 0


def test_the_jury_applies_an_edit_and_a_lost_check_says_so(serve, doubling, window):
    server = serve()
    entrant, desk = window(server.url, PHONE), window(server.url, PHONE)
    for page, person in ((entrant, server.invite("entrant")), (desk, server.invite("j", "--jury"))):
        page.goto(f"{server.url}/{'jury' if page is desk else 'events/double'}")
        sign_in(page, person.code)
    entrant.get_by_label("Language").select_option(".py")
    entrant.get_by_label("Your code").fill(WRONG)
    press(entrant, "Submit")
    see(entrant, "wrong answer", "#verdict h2")
    doubling.event("double", [TWO], limits={"time": 60})
    see(desk, "1 result and 1 standing would change")
    press(desk, "Apply")
    see(desk, "1 result and 1 standing changed", "#log")
    see(entrant, "accepted", "#verdict h2")

    entrant.get_by_label("Your code").fill("import time; time.sleep(50)")
    press(entrant, "Check")
    see(entrant, "Checked", "#verdict")
    server.stop(signal.SIGKILL)
    serve("--port", server.url.rpartition(":")[2])
    see(entrant, "That check is lost", "#verdict")


def test_a_contestant_starts_their_clock_and_a_guest_keeps_their_place(serve, doubling, window):
    doubling.entry("guest", "contestant.yaml", {"status": "unranked", "started": at(minutes=-5)})
    server = serve(duration=30, end=at(hours=1), events=[{"name": "double", "label": "A"}])
    server.invite("guest").enter(RIGHT)
    phone, desk = window(server.url, PHONE), window(server.url, DESKTOP)
    for page, person in (
        (phone, server.invite("entrant")),
        (desk, server.invite("chair", "--jury")),
    ):
        go(page, "Sign in")
        page.get_by_label("Your code").fill(person.code)
        press(page, "Sign in")
    see(phone, "You have 30 minutes")
    phone.on("dialog", lambda dialog: dialog.accept())
    press(phone, "Start my clock")
    see(phone, "A. Double")
    see(phone, "in 0:29:", within="#status")
    go(desk, "Standings")
    assert desk.locator("table.live tbody .name").all_text_contents() == ["guest", "entrant"]
