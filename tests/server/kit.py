"""Starts the real `grade serve` on loopback, and talks to it as a program or a browser would."""

import csv
import html
import http.client
import io
import json
import re
import signal
import subprocess
from datetime import UTC, datetime, timedelta
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.kit import GRADE, wait_until

RIGHT, WRONG = "print(2 * int(input()))", "print(4)"
TWO = {"name": "two", "input": "2", "expect": "4"}


def at(**offset):
    """A time, as `contest.yaml` takes it, so far from now."""
    return f"{datetime.now(UTC) + timedelta(**offset):%Y-%m-%d %H:%M:%S} UTC"


def people(server):
    return server.invite("entrant").sign_in(), server.invite("chair", "--jury").sign_in()


def cut_before(contest, name, text):
    """Leave a file as it is in mid-copy. Returns a function that finishes the copy."""
    whole = (contest.root / name).read_text()
    contest.write(name, whole[: whole.rindex(text)])
    return lambda: contest.write(name, whole)


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    data: bytes

    @property
    def text(self):
        return self.data.decode(errors="replace")

    @property
    def words(self):
        """A page as it reads."""
        return " ".join(html.unescape(re.sub(r"<[^>]*>", "", self.text)).split())

    @property
    def json(self):
        return json.loads(self.data)


class Server:
    def __init__(self, contest, *options, command=GRADE):
        self.contest = contest
        self.log = contest.root.parent / "server.log"
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "serve", "--port", "0", *map(str, options)],
                cwd=contest.root,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        found = re.search(r"http://127\.0\.0\.1:\d+", self.process.stdout.readline())
        assert found, self.log.read_text()
        self.url = found[0]

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        self.process.communicate(timeout=60)
        assert self.process.returncode in (128 + number, -signal.SIGKILL)
        assert "Traceback" not in self.log.read_text(), self.log.read_text()

    def invite(self, name, *options):
        rows = list(
            csv.DictReader(io.StringIO(self.contest.grade("invite", name, *options).stdout))
        )
        return Person(self, rows[0]["code"])

    def visitor(self):
        return Person(self, None)


class Person:
    """The API's routes are asked with the code, and all others with the cookie."""

    def __init__(self, server, code):
        self.server, self.code, self.cookies = server, code, SimpleCookie()

    def ask(self, method, path, fields=None, headers=None):
        """The `fields` may be a body that is ready to send."""
        sent, body = {}, fields
        if path.startswith("/api/") and self.code:
            sent["Authorization"] = f"Bearer {self.code}"
        if self.cookies:
            sent["Cookie"] = "; ".join(
                f"{name}={each.value}" for name, each in self.cookies.items()
            )
        if isinstance(fields, dict):
            boundary, body = encode_multipart(fields)
            sent["Content-Type"] = f"multipart/form-data; boundary={boundary}"
        connection = http.client.HTTPConnection(urlsplit(self.server.url).netloc, timeout=60)
        try:
            connection.request(method, path, body, sent | (headers or {}))
            response = connection.getresponse()
            self.cookies.load(response.getheader("Set-Cookie", ""))
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path, **headers):
        return self.ask("GET", path, headers=headers)

    def token(self):
        return re.search(r'name="token" value="(\w+)"', self.get("/sign-in").text)[1]

    def post(self, path, **fields):
        return self.ask("POST", path, {"token": self.token(), **fields})

    def sign_in(self):
        assert self.post("/sign-in", code=self.code).status == 303
        return self

    def send(self, source, event="double", kind="attempts", name="mine.py"):
        data = source if isinstance(source, bytes) else source.encode()
        fields = {"event": event, "file": FileStorage(io.BytesIO(data), name)}
        return self.ask("POST", f"/api/{kind}", fields)

    def verdict(self, identity, kind="attempts"):
        def done():
            answer = self.get(f"/api/{kind}/{identity}").json
            return answer["state"] == "done" and answer

        return wait_until(done)

    def enter(self, source, event="double", kind="attempts", name="mine.py"):
        reply = self.send(source, event, kind, name)
        assert reply.status == 201, reply.text
        return self.verdict(reply.json["id"], kind)

    def standings(self):
        return self.get("/api/standings").json["standings"]

    def waiting(self):
        """The Jury page, once it has something to apply."""
        return wait_until(lambda: 'name="waiting"' in (page := self.get("/jury").text) and page)

    def preview(self, kind, **fields):
        """The page of one of the jury's buttons."""
        return self.get(f"/jury/decisions/{kind}?{urlencode(fields)}")

    def confirm(self, preview):
        assert preview.status in (200, 409), preview.text
        path, form = re.search(
            r'id="decision".*?action="(.*?)"(.*?)</form>', preview.text, re.S
        ).groups()
        fields = {
            key: html.unescape(text)
            for key, text in re.findall(r'name="(.*?)" value="(.*?)"', form)
        }
        return self.ask("POST", path, fields)

    def decide(self, kind, **fields):
        """Returns what the preview said."""
        preview = self.preview(kind, **fields)
        assert (reply := self.confirm(preview)).status == 303, reply.text
        return preview.words

    def apply(self, page=None, **more):
        identity = re.search(r'name="waiting" value="(\w+)"', page or self.waiting())[1]
        return self.post("/jury/apply", waiting=identity, **more)
