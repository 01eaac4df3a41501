import pytest

from tests.kit import GRADE, require_sandbox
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
