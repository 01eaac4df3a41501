"""The main path, and a statement with maths, in Firefox. Playwright drives only its own build."""

import shutil

import pytest

from tests.kit import lacking, require, wait_until
from tests.packages.kit import add_package
from tests.server.kit import RIGHT, WRONG, at

pytestmark = pytest.mark.slow

TAB = "\ue004"  # the key, as WebDriver names it
STATEMENT = r"""\problemname{Double}
Print $2n \pmod{10^9+7}$, where $1 \le n \le 10^{18}$.
\[ \frac{a_1 + a_2}{\sqrt{n}} \]
"""
_FIND = """
    const [selector, text] = arguments;
    return [...document.querySelectorAll(selector)].find(
        (each) => each.checkVisibility() && each.textContent.includes(text));
"""


class Window:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector, text=""):
        """Waits for it."""
        return wait_until(lambda: self.driver.execute_script(_FIND, selector, text))

    def press(self, text):
        self.find("button, a, summary, option", text).click()

    def fill(self, name, text):
        field = self.find(f"[name={name}]")
        field.clear()
        field.send_keys(text)

    def sign_in(self, person):
        self.driver.get(f"{person.server.url}/sign-in")
        self.fill("code", person.code)
        self.find("main button").click()
        self.find("footer", "Signed in as")

    def decide(self, button):
        self.press(button)
        self.find("#decision button").click()
        self.find("#log")


@pytest.fixture
def firefox():
    require("firefox-esr", "geckodriver")
    try:
        from selenium import webdriver
    except ImportError:
        lacking("selenium")
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield Window(driver)


def test_from_the_start_to_the_thaw(serve, doubling, firefox):
    add_package(doubling, "maths").write("statement/problem.en.tex", STATEMENT)
    server = serve(start=at(hours=1), end=at(hours=2), ranking="icpc")
    entrant, chair = server.invite("entrant"), server.invite("chair", "--jury")
    firefox.sign_in(chair)
    firefox.decide("Start now")
    firefox.decide("Freeze now")
    wait_until(lambda: entrant.get("/api/standings").json["frozen"])

    firefox.sign_in(entrant)
    firefox.driver.get(f"{server.url}/events/maths")
    above, below = (firefox.find(f"mfrac > :nth-child({n})").rect for n in (1, 2))
    assert above["y"] + above["height"] <= below["y"]
    prose, last = firefox.find(".prose").rect, firefox.find("p mn", "7").rect
    assert prose["x"] < last["x"] < last["x"] + last["width"] <= prose["x"] + prose["width"]

    firefox.driver.get(f"{server.url}/events/double")
    firefox.fill("source", f"if 1:\n{TAB}{WRONG}")
    assert firefox.find("[name=source]").get_property("value") == f"if 1:\n    {WRONG}"
    firefox.find("[name=language]").send_keys("python")
    firefox.press("Check")
    firefox.find("#verdict", "Input of five")
    firefox.fill("source", RIGHT)
    firefox.driver.refresh()
    firefox.press("Try an input")
    firefox.fill("input", "21")
    firefox.press("Run on my input")
    firefox.find("#output", "42")
    firefox.press("Submit")
    firefox.find("#own-attempts", "counts as the solve")
    firefox.press("Questions")
    firefox.fill("text", "Can n be 0?")
    firefox.press("Ask")
    firefox.find("#messages", "has not answered")
    firefox.press("Standings")
    firefox.find("tr[aria-current]", "0 + 1")

    firefox.sign_in(chair)
    firefox.decide("Thaw")
    firefox.press("1 open question")
    firefox.find("#messages [name=text]").send_keys("It cannot.")
    firefox.press("Answer everyone")
    firefox.find("#messages .ruling", "It cannot.")
    assert entrant.standings()[0]["solved"] == 1
