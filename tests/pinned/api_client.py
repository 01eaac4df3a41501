"""A program that knows only what the manual of release 1.1.0 says of the server's API."""

import json
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

_BOUNDARY = "sample-boundary"


class Client:
    def __init__(self, url, code=None):
        self._url, self._opener = url, build_opener(ProxyHandler({}))
        self._headers = {"Authorization": f"Bearer {code}"} if code else {}

    def ask(self, path, body=None):
        """The status, and the JSON that came with it."""
        form = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY}"} if body else {}
        request = Request(f"{self._url}/api/{path}", body, self._headers | form)
        try:
            response = self._opener.open(request, timeout=60)
        except HTTPError as refusal:
            response = refusal
        with response:
            return response.status, json.load(response)

    def send(self, kind, file, source, event=None):
        parts = {f'name="file"; filename="{file}"': source}
        if event:
            parts['name="event"'] = event
        body = "".join(
            f"--{_BOUNDARY}\r\nContent-Disposition: form-data; {names}\r\n\r\n{text}\r\n"
            for names, text in parts.items()
        )
        return self.ask(kind, f"{body}--{_BOUNDARY}--\r\n".encode())

    def judged(self, kind, identity):
        for _ in range(1200):
            status, answer = self.ask(f"{kind}/{identity}")
            assert status == 200, answer
            if answer["state"] == "done":
                return answer
            assert answer["state"] in ("queued", "judging")
            time.sleep(0.05)
        raise AssertionError(f"{identity} was never judged")
