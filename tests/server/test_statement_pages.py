"""A statement on a phone, on the static site and on the server: nothing is cut unmarked."""

import io

import pytest
from PIL import Image, ImageColor

from tests.packages.kit import add_package
from tests.reports.browsing import build_site

STATEMENT = r"""
Print $a_1 \cdot a_2 \cdot a_3 \cdots a_n \equiv x \pmod{10^9+7}$, that is
\[ \sum_{i=1}^{n} f(i) \cdot g(n-i) \equiv \text{answer} \pmod{10^9+7} \]
Read \verb|a   b|, and $\frac{a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+q}{2}$.
\[ \frac{a+b+c+d+e+f+g+h+i+j+k+l+m+n+o+p+q}{2} \]
\begin{tabular}{*{12}{c}} \rowcolor{black} 10&20&30&40&50&60&70&80&90&100&110&120 \end{tabular}
\begin{verbatim}
a line of code that is a good deal longer than a phone is wide
\end{verbatim}
\begin{tabular}{cc} \cellcolor{blue}\textcolor{red}{a} & \textcolor{yellow}{b} \\ & \end{tabular}

\textcolor{yellow}{c} \textcolor{blue!50!black}{d} \colorbox{yellow}{e} $\color{blue}f$
"""
# Each part that reaches past the statement's edge and is in no box that scrolls
CUT = """prose => [...prose.querySelectorAll("math, code, table")]
    .filter((each) => !each.closest(".sideways, .long"))
    .filter((each) => each.getBoundingClientRect().right > prose.getBoundingClientRect().right + 1)
    .map((each) => each.textContent)"""
COLOURS = """all => all.map((each) => {
    const ground = getComputedStyle(each.closest(".filled, .paper, .card")).backgroundColor;
    return [getComputedStyle(each).color, ground];
})"""


@pytest.fixture(params=["site", "server"])
def visit(request, doubling):
    """Takes a page of the browser to the statement."""
    add_package(doubling, "wide").write("problem_statement/problem.tex", STATEMENT)
    if request.param == "site":
        address = next(build_site(doubling).parent.glob("events/wide*.html")).as_uri()
        return lambda page: page.goto(address)
    server = request.getfixturevalue("serve")()
    cookies = server.invite("entrant").sign_in().cookies

    def as_entrant(page):
        given = [{"name": key, "value": cookies[key].value, "url": server.url} for key in cookies]
        page.context.add_cookies(given)
        page.goto(f"{server.url}/events/wide")

    return as_entrant


def luminance(colour):
    parts = (byte / 255 for byte in ImageColor.getrgb(colour))
    linear = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in parts)
    return sum(x * weight for x, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))


def bars(box):
    """Whether a bar is drawn on the left, and whether on the right."""
    bar = box.evaluate("box => getComputedStyle(box).getPropertyValue('--quiet')")
    image = Image.open(io.BytesIO(box.screenshot())).convert("RGB")
    return [image.getpixel((x, 4)) == ImageColor.getrgb(bar) for x in (3, image.width - 4)]


def test_a_statement_can_be_read_on_a_phone(browser, visit):
    for width, scheme in [(320, "dark"), (375, "light")]:
        viewport = {"width": width, "height": 900}
        with browser.new_context(viewport=viewport, color_scheme=scheme) as context:
            page = context.new_page()
            visit(page)
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            assert page.locator(".prose").evaluate(CUT) == []
            assert page.locator(".prose p code").inner_text() == "a   b"

            modulus, *wide, narrow = page.locator(".prose .sideways").all()
            assert bars(modulus) == bars(narrow) == [False, False]
            for box in [*wide, page.locator(".long:has(mfrac)")]:
                assert bars(box) == [False, True]
                box.evaluate("box => box.scrollLeft = box.scrollWidth")
                assert bars(box) == [True, False]

            pairs = page.locator(".tinted").evaluate_all(COLOURS)
            assert len({ink for ink, _ in pairs}) > 5
            for pair in pairs:
                darker, lighter = sorted(map(luminance, pair))
                assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
