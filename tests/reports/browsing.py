"""Reads a page of the site as a visitor does."""

# Whether a visitor sees all of an element's width, with nothing on top of it.
IN_VIEW = """element => {
    const { left, right, top, height } = element.getBoundingClientRect();
    const at = (x) => document.elementFromPoint(x, top + height / 2);
    return [left + 2, right - 2].every((x) => element.contains(at(x)));
}"""


def names(page):
    return page.locator("tbody .name:visible").all_text_contents()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    page.wait_for_load_state()


def text(page, selector="main"):
    return " ".join(" ".join(page.locator(selector).all_inner_texts()).split())


def settle(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def build_site(contest, status=0):
    """Builds the site inside the contest's folder, and returns its first page."""
    contest.grade("events/", "--format", "site", "--output", "site", status=status)
    return contest.root / "site/index.html"
