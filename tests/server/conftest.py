import pytest

from tests.kit import GRADE, require_sandbox
from tests.server.browsing import DESKTOP, HURRIED, PATIENCE, sign_in
from tests.server.kit import Server


@pytest.fixture
def serve(doubling):
    """Starts a server on the contest `doubling`, with these keys in its `contest.yaml`."""
    require_sandbox("auto")
    servers = []

    def start(*options, wrapper=(), **settings):
        if settings:
            doubling.write("contest.yaml", settings)
        servers.append(Server(doubling, *options, command=[*wrapper, *GRADE]))
        return servers[-1]

    yield start
    for server in servers:
        if server.process.poll() is None:
            server.stop()


@pytest.fixture
def window(browser):
    """Opens an address. Afterwards, no script may have failed, nor broken the security policy."""
    contexts, trouble = [], []

    def check_message(message):
        if not message.text.startswith("Failed to load resource"):  # as a refusal is logged
            trouble.append(message.text)

    def open_window(url, viewport):
        contexts.append(browser.new_context(viewport=viewport))
        contexts[-1].add_init_script(HURRIED)
        contexts[-1].set_default_timeout(PATIENCE)
        page = contexts[-1].new_page()
        page.on("pageerror", trouble.append)
        page.on("console", check_message)
        page.on("request", lambda request: request.url.startswith(url) or trouble.append(request))
        page.goto(url)
        return page

    yield open_window
    for context in contexts:
        context.close()
    assert trouble == []


@pytest.fixture
def visit(window):
    """Opens one of the server's pages, signed in as this person."""

    def open_page(person, path, viewport=DESKTOP):
        page = window(person.server.url, viewport)
        page.goto(f"{person.server.url}/sign-in?next={path}")
        sign_in(page, person.code)
        return page

    return open_page
