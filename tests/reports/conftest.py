import pytest

from tests.kit import Contest
from tests.reports.games import build_games


@pytest.fixture(scope="session")
def games(tmp_path_factory):
    """A contest with a little of everything. No test may change it."""
    contest = Contest(tmp_path_factory.mktemp("games"))
    build_games(contest)
    return contest


@pytest.fixture(scope="session")
def site(games, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    games.grade("events/", "--format", "site", "--output", folder, env={"LC_ALL": "C"})
    return folder


@pytest.fixture
def visit(browser):
    """Opens a file. Afterwards, no page may have used the network, alerted or logged an error."""
    contexts, trouble = [], []

    def check_request(request):
        if not request.url.startswith(("file://", "data:")):
            trouble.append(request.url)

    def open_page(path, **settings):
        contexts.append(browser.new_context(offline=True, **settings))
        page = contexts[-1].new_page()
        page.on("request", check_request)
        page.on("requestfailed", lambda request: trouble.append(request.url))
        page.on("pageerror", trouble.append)
        page.on("console", lambda message: trouble.append(message.text))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert trouble == []
