"""Waitress's server, made to share its connections, its buffers and its threads out by address.

As it comes, it stops accepting once it is full, gives a request no deadline, and serves whoever
asks most. Here a newcomer is always let in, and whoever holds the most makes room.
"""

import socket
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, cast

from waitress import wasyncore
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer
from waitress.task import WSGITask
from waitress.utilities import RequestEntityTooLarge

from grader.plugins.server.web.limits import ARRIVAL, network_of
from grader.text import MIB

# Seconds that a client has for a request's headers, for all of it, and to stay silent otherwise.
_FOR_HEADERS, _FOR_REQUEST, _FOR_SILENCE = 10, 60, 30
_FOR_REFUSAL = 10  # to hear that its request is too large, which closing at once would cut off
_MOST_BUFFERED = 128 * MIB  # in requests and answers that are on their way
_SWEEP = 0.1  # seconds between two looks at all connections


class _Request(HTTPRequestParser):
    """One that is too large goes to the application with no body, to be refused in its words."""

    arrival = 0.0
    is_too_large = False

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        self.arrival = time.monotonic()
        if not isinstance(self.error, RequestEntityTooLarge):
            return consumed
        self.close()
        self.error = self.body_rcv = None
        self.is_too_large, self.expect_continue = True, False
        length = str(self.adj.max_request_body_size)
        self.headers = {**self.headers, "CONTENT_LENGTH": length, "CONNECTION": "close"}
        return len(data)


class _Task(WSGITask):
    def get_environment(self) -> Any:
        environment = super().get_environment()
        environment[ARRIVAL] = cast(_Request, self.request).arrival
        return environment


class _Connection(HTTPChannel):
    parser_class, task_class = _Request, _Task

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.network = network_of(self.addr[0])
        self.since = time.monotonic()  # when it was opened, or its latest request began
        self._has_asked = self._is_refused = self._is_lingering = False

    @property
    def is_spare(self) -> bool:
        """Whether it is only kept open for another request, so that closing it loses nothing."""
        return self._has_asked and not (self.request or self.requests or self.total_outbufs_len)

    @property
    def buffered(self) -> int:
        """The bytes that we hold for it. A download is read from its file."""
        own = (each for each in list(self.outbufs) if isinstance(each, OverflowableBuffer))
        unsent = min(self.total_outbufs_len, sum(map(len, own))) if self.total_outbufs_len else 0
        requests = (*filter(None, [self.request]), *self.requests)
        return unsent + sum(each.body_bytes_received for each in requests)

    def is_overdue(self, now: float) -> bool:
        if self._is_lingering:
            return now > self.since + _FOR_REFUSAL
        if self.requests:
            return False
        if self.request is None:
            return time.time() > self.last_activity + _FOR_SILENCE
        return now > self.since + (_FOR_REQUEST if self.request.headers_finished else _FOR_HEADERS)

    def received(self, data: bytes) -> bool:
        if self.request is None and not self._is_refused:
            self.since = time.monotonic()
        return not self._is_refused and super().received(data)

    def service(self) -> None:
        self._has_asked = True
        self._is_refused = cast(_Request, self.requests[0]).is_too_large
        if not self.total_outbufs_len:
            super().service()
            return
        # It sends requests ahead and reads no answer, which would pile up without end.
        self.cancel()
        self.server.pull_trigger()

    def handle_close(self) -> None:
        if self._is_refused and self.socket and self.connected and not self._is_lingering:
            self._is_lingering, self.will_close, self.since = True, False, time.monotonic()
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)
        else:
            self.drop()

    def drop(self) -> None:
        super().handle_close()


class _ByAddress:
    """The connections that wait for a thread, taken from each address in turn."""

    def __init__(self, proxy: str | None) -> None:
        self._proxy, self._length = proxy, 0
        self._waiting: dict[str, deque[_Connection]] = {}

    def __len__(self) -> int:
        return self._length

    def append(self, connection: _Connection) -> None:
        network = connection.network
        if connection.addr[0] == self._proxy:
            forwarded = connection.requests[0].headers.get("X_FORWARDED_FOR", "")
            network = network_of(forwarded.rpartition(",")[2].strip())
        self._waiting.setdefault(network, deque()).append(connection)
        self._length += 1

    def popleft(self) -> _Connection:
        network = next(iter(self._waiting))
        own = self._waiting.pop(network)
        if len(own) > 1:
            self._waiting[network] = own
        self._length -= 1
        return own.popleft()


def serve_fairly(
    server: TcpWSGIServer, sockets: dict[int, Any], most_connections: int, until: Callable[[], bool]
) -> None:
    """`sockets` is the map that the server was made with."""
    server.channel_class = _Connection
    dispatcher: Any = server.task_dispatcher
    dispatcher.queue = _ByAddress(server.adj.trusted_proxy)
    connections = cast(dict[int, _Connection], server.active_channels).values()
    due = 0.0
    while not until():
        wasyncore.loop(timeout=1, use_poll=True, map=sockets, count=1)
        # Between two polls, so that no event is taken for that of a newer connection.
        while len(connections) > most_connections:
            _make_room(connections, lambda _: 1)
        if (now := time.monotonic()) > due:
            due = now + _SWEEP
            for connection in [each for each in connections if each.is_overdue(now)]:
                connection.drop()
            while sum(each.buffered for each in connections) > _MOST_BUFFERED:
                _make_room([c for c in connections if c.buffered], lambda c: c.buffered)


def _make_room(connections: Iterable[_Connection], share: Callable[[_Connection], int]) -> None:
    """Close a connection of the address that has the most: a spare one, or else its slowest."""
    held: Counter[str] = Counter()
    for connection in connections:
        held[connection.network] += share(connection)
    for network, _ in held.most_common(1):
        own = (each for each in connections if each.network == network)
        min(own, key=lambda each: (not each.is_spare, bool(each.requests), each.since)).drop()
