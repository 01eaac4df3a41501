"""Works the server's pages in a browser, as a person does."""

import time

DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 375, "height": 740}
PATIENCE = 40_000
# Pages ask what is new every 5 or 10 s, which would be most of these tests' time.
HURRIED = """
    const later = setTimeout;
    window.setTimeout = (action, delay, ...rest) => later(action, Math.min(delay, 1000), ...rest);
"""


def see(page, text, within="body"):
    page.locator(within).get_by_text(text).first.wait_for()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def go(page, link):
    page.get_by_role("link", name=link).first.click()
    page.wait_for_load_state()


def press(page, button):
    page.get_by_role("button", name=button, exact=True).click()


def sign_in(page, code):
    page.get_by_label("Your code").fill(code)
    press(page, "Sign in")
    see(page, "Signed in as")


def send(page, source, button, verdict):
    page.get_by_label("Your code").fill(source)
    page.get_by_label("Language").select_option(".py")
    press(page, button)
    see(page, verdict, "#verdict h2")


def double_tap(page, button, gap=180):
    """Two taps on one spot, so many milliseconds apart, whatever the first one does to the page."""
    target = page.get_by_role("button", name=button, exact=True)
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    for pause in (gap / 1000, 0):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        time.sleep(pause)


def slow_down(page, latency):
    """Each answer takes so many milliseconds more."""
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    rates = {"downloadThroughput": 200_000, "uploadThroughput": 100_000}
    network.send(
        "Network.emulateNetworkConditions", {"offline": False, "latency": latency, **rates}
    )
