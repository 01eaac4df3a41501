"""Serves the application with waitress."""

import ctypes
import gc
import logging
import resource
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from flask import Flask
from waitress.server import TcpWSGIServer, create_server

from grader.errors import GradeError, Stopped
from grader.plugins.server.connections import serve_fairly
from grader.plugins.server.web.limits import LARGEST_REQUEST

_THREADS, _CONNECTIONS = 8, 1000
# A request waits this long for Python's lock at each of its steps while another thread computes.
_SWITCH_SECONDS = 0.0002
_M_MMAP_THRESHOLD, _LARGE_PAGE = -3, 256 << 10


def bound(host: str, port: int) -> socket.socket:
    """A socket that listens already."""
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family, backlog=_CONNECTIONS)
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise GradeError(f"cannot listen on {host}, port {port}: {cause}") from error


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def proxy_address(name: str, listener: socket.socket) -> str:
    """The proxy's address as the listener will see it, since that is compared letter by letter."""
    try:
        found = [] if name == "*" else socket.getaddrinfo(name, None, listener.family)
    except OSError, UnicodeError:
        found = []
    if len(addresses := {str(address[0]) for *_, address in found}) != 1:
        kind = "IPv6" if listener.family is socket.AF_INET6 else "IPv4"
        raise GradeError(f"--proxy {name} must name one {kind} address, from which the proxy calls")
    return addresses.pop()


def prepared(app: Flask, listener: socket.socket, proxy: str | None) -> Callable[[], None]:
    """A function that serves until it is interrupted. Only `proxy` may say whom it forwards for."""
    gc.freeze()  # or each full collection would hold every request up, to look at the modules again
    sys.setswitchinterval(_SWITCH_SECONDS)
    with suppress(AttributeError):  # only glibc has it, and would keep each thread's large pages
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE_PAGE)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of every short wait
    trust: dict[str, Any] = {}
    if proxy:
        trust = {
            "trusted_proxy": proxy,
            "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
        }
    open_files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    sockets: dict[int, Any] = {}
    server = create_server(
        app,
        map=sockets,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=sys.maxsize,  # `serve_fairly` keeps to ours
        outbuf_high_watermark=sys.maxsize,  # or a thread would wait for a slow reader
        max_request_body_size=LARGEST_REQUEST + 1,
        max_request_header_size=32 << 10,
        ident="grade",
        **trust,
    )
    assert isinstance(server, TcpWSGIServer)
    # The sandboxes need descriptors too, and a verdict must not depend on who is connected.
    most = min(_CONNECTIONS, open_files // 4)
    return partial(_until_stopped, server, sockets, most)


def _until_stopped(server: TcpWSGIServer, sockets: dict[int, Any], most_connections: int) -> None:
    """A signal is only noted. An exception would be lost if it came while a connection closed."""
    received: list[int] = []

    def note(number: int, _: object) -> None:
        received.append(number)
        server.pull_trigger()

    with ExitStack() as stack:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:
                stack.callback(signal.signal, number, signal.signal(number, note))
        serve_fairly(server, sockets, most_connections, until=lambda: bool(received))
    server.task_dispatcher.shutdown()
    raise Stopped(received[0])
