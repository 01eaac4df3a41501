"""Talks to a server's API, for `grade submit`."""

import http.client
import os
import re
import time
import urllib.error
import urllib.request
from collections.abc import Mapping
from urllib.parse import quote, urlsplit

import msgspec
from msgspec import Struct, field

from grader.errors import GradeError
from grader.text import MIB

_TIMEOUT, _PATIENCE = 30, 120  # seconds for one answer, and for a server to come back
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.02, 1.0
_LONGEST_ANSWER = 4 * MIB


class Unreachable(GradeError):
    @property
    def may_have_arrived(self) -> bool:
        """Whether the request was sent whole, and only our server's answer is missing."""
        cause = self.__cause__
        if isinstance(cause, urllib.error.HTTPError):
            return cause.code in (502, 504)
        return isinstance(cause, ConnectionError | TimeoutError | http.client.IncompleteRead)


class Receipt(Struct):
    id: str
    event: str


class Answer(Struct):
    state: str
    verdict: str | None = None
    points: int | float | None = None
    worth: int | float | None = None
    feedback: str = ""
    uncounted: str | None = None
    objective: str | None = None
    value: int | float | None = None
    best: int | float | None = None
    value_cases: int | None = field(default=None, name="value-cases")


class _Refusal(Struct):
    error: str


class Client:
    """Sends programs and waits for verdicts. `kind` is `attempts` or `checks`."""

    def __init__(self, server: str, code: str, kind: str) -> None:
        try:
            parts = urlsplit(server)
        except ValueError:
            parts = urlsplit("")
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise GradeError(
                f"{server} is no server's address; it must start with http:// or https://"
            )
        self._server, self._code = server, quote(code.strip(), safe=" ")
        self._url = f"{server.rstrip('/')}/api/{kind}"

    def send(self, event: str, name: str, data: bytes) -> Receipt:
        """If the server goes away in mid-request, it is sent again, which costs no second try."""
        boundary, token = os.urandom(16).hex(), os.urandom(16).hex()
        part = f"--{boundary}\r\nContent-Disposition: form-data; name="
        filename = re.sub(r'["\\\r\n]', lambda found: quote(found[0]), name)  # as browsers do
        head = f'{part}"event"\r\n\r\n{event}\r\n{part}"receipt"\r\n\r\n{token}\r\n'
        head += f'{part}"file"; filename="{filename}"\r\n\r\n'
        body = head.encode(errors="replace") + data + f"\r\n--{boundary}--\r\n".encode()
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        deadline = None
        while True:
            try:
                return self._ask(self._url, Receipt, body, headers)
            except Unreachable as error:
                if deadline is None and not error.may_have_arrived:
                    raise
                deadline = deadline or time.monotonic() + _PATIENCE
                if time.monotonic() > deadline:
                    advice = "it may have your program, so look before you send it again"
                    raise GradeError(f"{error}; {advice}") from error
                time.sleep(_LONGEST_PAUSE)

    def verdict(self, receipt: Receipt) -> Answer:
        """Wait for it, even through a restart of the server."""
        pause, heard = _SHORTEST_PAUSE, time.monotonic()
        while True:
            time.sleep(pause)
            pause = min(pause * 1.3, _LONGEST_PAUSE)
            try:
                answer = self._ask(f"{self._url}/{quote(receipt.id, safe='')}", Answer, None, {})
            except Unreachable as error:
                if time.monotonic() - heard > _PATIENCE:
                    raise GradeError(f"{error}; it has your program, as {receipt.id}") from error
                continue
            if answer.state == "done":
                return answer
            heard = time.monotonic()

    def _ask[T](self, url: str, kind: type[T], body: bytes | None, headers: Mapping[str, str]) -> T:
        request = urllib.request.Request(url, body, dict(headers))
        request.add_unredirected_header("Authorization", f"Bearer {self._code}")
        try:
            with urllib.request.urlopen(request, timeout=_TIMEOUT) as response:
                return msgspec.json.decode(response.read(_LONGEST_ANSWER), type=kind)
        except urllib.error.HTTPError as error:
            raise self._refusal(error) from error
        except msgspec.DecodeError as error:
            raise GradeError(f"{self._server} did not answer as `grade serve` does") from error
        except (OSError, ValueError, http.client.HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise Unreachable(f"{self._server} cannot be reached: {cause}") from error

    def _refusal(self, error: urllib.error.HTTPError) -> GradeError:
        try:
            return GradeError(msgspec.json.decode(error.read(_LONGEST_ANSWER), type=_Refusal).error)
        except msgspec.DecodeError, OSError:
            # Such a status, without our JSON, comes from a proxy with no server behind it.
            kind = Unreachable if error.code >= 500 else GradeError
            return kind(f"{self._server} answered {error.code} {error.reason}")
