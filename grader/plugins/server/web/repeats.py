"""Makes a form safe to send twice, as a double tap or a reload does.

Each browser's last form is remembered. If the very same comes again, it gets the same answer, and
nothing is done.
"""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from threading import Lock

from flask import current_app, g, request
from werkzeug.wrappers import Response

from grader.plugins.server.web.guards import check_origin, set_token


@dataclass
class _Sent:
    digest: bytes
    expires: float
    tokens: list[str]  # the cookie that it came with, and the one that its answer set
    answer: tuple[bytes, int, list[tuple[str, str]]] | None = None
    lock: Lock = field(default_factory=Lock)


class SentForms:
    def __init__(self) -> None:
        self._lock = Lock()
        self._last: dict[str, _Sent] = {}  # by the form's token

    def answer(self, work: Callable[[], Response], seconds: float) -> Response:
        key, digest, now = request.form.get("token", ""), _digest(), time.monotonic()
        with self._lock:
            self._last = {name: each for name, each in self._last.items() if each.expires > now}
            sent = self._last.get(key)
            # Whoever has signed out since has a third cookie, and is shown no code again.
            if not (sent and sent.digest == digest and g.get("token") in sent.tokens):
                check_origin()
                sent = self._last[key] = _Sent(digest, now + seconds, [g.token])
        with sent.lock:
            if sent.answer:
                set_token(sent.tokens[-1])
                return Response(*sent.answer)
            try:
                if (response := work()).status_code < 400:
                    sent.answer = response.get_data(), response.status_code, [*response.headers]
                    sent.tokens.append(g.token)
                return response
            finally:
                if not sent.answer:  # a stranger's refusals must not pile up
                    sent.expires = 0


def once[**P](seconds: float = 600) -> Callable[[Callable[P, Response]], Callable[P, Response]]:
    """For a route that takes a form. It also checks where that came from."""

    def decorate(route: Callable[P, Response]) -> Callable[P, Response]:
        @wraps(route)
        def guarded(*args: P.args, **kwargs: P.kwargs) -> Response:
            if request.method != "POST":
                return route(*args, **kwargs)
            forms: SentForms = current_app.extensions["sent forms"]
            return forms.answer(lambda: route(*args, **kwargs), seconds)

        return guarded

    return decorate


def _digest() -> bytes:
    fields = request.path, request.accept_mimetypes.best, [*request.form.items(multi=True)]
    digest = hashlib.sha256(ascii(fields).encode())
    for file in request.files.values():
        digest.update(ascii(file.filename).encode() + file.read())
        file.seek(0)
    return digest.digest()
