"""Every route, as a visitor, a contestant, another contestant and the jury."""

import gzip
import io
import re
import zipfile
from contextlib import closing

import pytest

from grader.core.judging.opening import Options
from grader.core.loading import Plugins
from grader.plugins.server.live.round import Round
from grader.plugins.server.web.app import create_app
from tests.kit import wait_until
from tests.server.kit import RIGHT, WRONG, Person, at

ECHO = "import sys\nn = input()\nprint(n, file=sys.stderr)\nprint(n)  # own source"
HIDDEN = ("4242", "8484", "the seed itself")
# The status of each route for a visitor, the attempt's owner, another contestant and the jury
ROUTES = {
    "GET /": (200, 200, 200, 200),
    "GET /standings/{board}": (200, 200, 200, 200),
    "GET /status": (200, 200, 200, 200),
    "GET /assets/site.js": (200, 200, 200, 200),
    "GET /sign-in": (200, 200, 200, 200),
    "GET /register": (200, 200, 200, 200),
    "GET /api/standings": (200, 200, 200, 200),
    "GET /api/attempts/{attempt}": (401, 200, 404, 200),
    "GET /api/checks/{check}": (401, 200, 404, 404),
    "GET /events": (303, 200, 200, 200),
    "GET /events/double": (303, 200, 200, 200),
    "GET /events/double/attempts": (303, 200, 200, 200),
    "GET /events/double/languages": (303, 200, 200, 200),
    "GET /events/double?attempt={attempt}": (303, 200, 404, 200),
    "GET /events/double?check={check}": (303, 200, 404, 404),
    "GET /attempts/{attempt}/source": (303, 200, 404, 200),
    "GET /checks/{check}/source": (303, 200, 404, 404),
    "GET /pack.zip": (303, 200, 200, 200),
    "GET /attempts": (303, 200, 200, 200),
    "GET /attempts/{attempt}": (303, 200, 404, 200),
    "GET /checks/{check}": (303, 200, 404, 404),
    "GET /questions": (303, 200, 200, 200),
    "GET /jury": (303, 403, 403, 200),
    "GET /jury/attempts": (303, 403, 403, 200),
    "GET /jury/attempts/{attempt}/cases/3": (303, 403, 403, 200),
    "GET /jury/log": (303, 403, 403, 200),
    "GET /jury/accounts": (303, 403, 403, 200),
    "GET /jury/teams/owner": (303, 403, 403, 200),
    "GET /jury/accounts/owner/disable": (303, 403, 403, 200),
    "GET /jury/events/double/cases": (303, 403, 403, 200),
    "GET /jury/events/double/cases/3": (303, 403, 403, 200),
    "GET /jury/events/double/cases/3/input": (303, 403, 403, 200),
    "GET /jury/events/double/cases.zip": (303, 403, 403, 200),
    "GET /jury/decisions/freeze": (303, 403, 403, 200),
    "GET /jury/audit": (303, 403, 403, 200),
    "GET /jury/audit/pairs/{attempt}/{attempt}": (303, 403, 403, 404),
    "POST /jury/audit": (401, 403, 403, 303),
    "POST /api/attempts": (401, 400, 400, 400),
    "POST /api/start": (401, 403, 403, 403),
    "POST /start": (401, 403, 403, 403),
    "POST /events/double": (401, 400, 400, 400),
    "POST /questions": (401, 400, 400, 400),
    "POST /jury/apply": (401, 403, 403, 400),
    "POST /jury/reload": (401, 403, 403, 303),
    "POST /jury/announcements": (401, 403, 403, 400),
    "POST /jury/questions/1": (401, 403, 403, 400),
    "POST /jury/accounts": (401, 403, 403, 400),
    "POST /jury/accounts/owner/enable": (401, 403, 403, 303),
    "POST /jury/decisions/freeze": (401, 403, 403, 409),
    "POST /jury/rejudge": (401, 403, 403, 303),
    "POST /jury/rejudge/1/cancel": (401, 403, 403, 303),
    "POST /sign-in": (401, 401, 401, 401),
    "POST /register": (400, 400, 400, 400),
    "POST /sign-out": (303, 303, 303, 303),
}


def readable(reply):
    if not reply.data.startswith(b"PK"):
        # Tokens, ids and clocks are random digits, among which a short number could turn up.
        return re.sub(r"[0-9a-f.]{12,}", "", reply.text)
    with zipfile.ZipFile(io.BytesIO(reply.data)) as pack:
        return "".join(name + pack.read(name).decode() for name in pack.namelist())


def test_the_table_has_every_route(doubling):
    with closing(Round(doubling.root, Plugins(), Options(), print)) as live:
        routes = create_app(live, 1, print).url_map
    listed = {
        (routes.bind("").match(path.partition("?")[0], method, return_rule=True)[0].rule, method)
        for method, path in map(str.split, ROUTES)
    }
    assert listed == {
        (rule.rule, method)
        for rule in routes.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }


@pytest.fixture
def cast(serve):
    """The four people, and the names that the routes need."""
    server = serve(seed="the seed itself", registration="open", feedback="full")
    owner, other = server.invite("owner").sign_in(), server.invite("other").sign_in()
    names = {"attempt": owner.enter(ECHO)["id"], "check": owner.enter(ECHO, kind="checks")["id"]}
    names["board"] = re.search(r'"/standings/([^"]+)"', owner.get("/").text)[1]
    owner.post("/questions", text="a private question")
    chair = server.invite("chair", "--jury").sign_in()
    chair.post("/jury/announcements", to="owner", text="a private word")
    return (server.visitor(), owner, other, chair), names


def test_each_route_shows_each_person_only_what_is_theirs(cast):
    people, names = cast
    seen = []
    for place, person in enumerate(people):
        seen.append("")
        for route, statuses in ROUTES.items():
            method, path = route.format(**names).split()
            reply = person.get(path) if method == "GET" else person.post(path)
            assert reply.status == statuses[place], (route, place, reply.text)
            assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
            assert reply.headers["X-Content-Type-Options"] == "nosniff"
            seen[-1] += readable(reply)
    secrets = (*HIDDEN, "2 * int", "own source", "a private question", "a private word")
    visitor, owner, other, jury = ([each for each in secrets if each in text] for text in seen)
    assert visitor == other == []
    assert owner == ["own source", "a private question", "a private word"]
    assert jury == ["4242", "8484", "own source", "a private question", "a private word"]


def test_no_form_is_taken_without_its_token_or_from_another_site(cast):
    (*_, other, chair), _ = cast
    for method, path in map(str.split, ROUTES):
        if method == "POST" and not path.startswith("/api/"):
            forgeries = [
                chair.ask("POST", path, {}),
                chair.ask("POST", path, {"token": other.token()}),
                chair.ask("POST", path, {"token": chair.token()}, {"Sec-Fetch-Site": "same-site"}),
            ]
            assert [each.status for each in forgeries] == [403] * 3, path
    other.code = None  # a cookie alone is nothing to the API
    assert other.send(RIGHT).status == 401


def test_nothing_about_the_events_shows_before_the_start(cast, doubling):
    (*people, chair), names = cast
    doubling.write("contest.yaml", {"start": at(hours=1), "registration": "open"})
    doubling.grade("apply")
    assert chair.standings() == []
    for person in people:
        for route in ROUTES:
            method, path = route.format(**names).split()
            if method == "GET" and "assets" not in path:
                reply = person.get(path)
                assert "double" not in readable(reply).lower().replace("%2fdouble", ""), route
        real, unreal = (person.get(f"/events/{name}").status for name in ("double", "triple"))
        assert real == unreal
    replies = [
        people[1].send(RIGHT, name, kind)
        for name in ("double", "x")
        for kind in ("attempts", "checks")
    ]
    assert {(each.status, each.text) for each in replies} == {(403, replies[0].text)}
    assert chair.get("/events/double").status == 200
    assert chair.enter(RIGHT, kind="checks")["verdict"] == "accepted"


@pytest.mark.parametrize("ranking", ["icpc", "points"])
def test_nothing_that_others_see_depends_on_a_frozen_verdict(serve, doubling, ranking):
    settings = {"start": at(hours=-1), "freeze": at(minutes=-1), "ranking": ranking}
    doubling.entry("owner", "contestant.yaml", {"country": "Peru"})
    server = serve(**settings)
    owner, other = server.invite("owner"), server.invite("other").sign_in()
    chair = server.invite("chair", "--jury")
    attempt = owner.enter(RIGHT)
    assert attempt["verdict"] == "accepted"

    def all_seen():
        boards = re.findall(r'"(/standings/[^"]+)"', other.get("/").text)
        paths = ["/", "/api/standings", "/status", "/events", "/events/double", *boards]
        return [other.get(path, **{"X-Refresh": "1"}).text for path in paths]

    def revise(source, **more):
        next(doubling.root.glob("submissions/owner/*.py")).write_text(source)
        doubling.write("contest.yaml", settings | more)
        assert all_seen() == solved
        doubling.grade("apply")

    assert chair.standings()[0]["points"] > 0
    wait_until(lambda: "…" not in other.get("/events/double/languages").text)
    solved = all_seen()
    revise(WRONG)
    wait_until(lambda: owner.verdict(attempt["id"])["verdict"] == "wrong-answer")
    assert all_seen() == solved
    revise(RIGHT, freeze=None)
    wait_until(lambda: other.standings()[0]["points"] > 0)


def test_a_frozen_attempt_counts_as_not_yet_solved(serve, doubling):
    received = {"double.py": at(minutes=-30)}
    doubling.entry("before", "double.py", RIGHT)
    doubling.entry("before", "contestant.yaml", {"received": received})
    server = serve(start=at(hours=-1), freeze=at(minutes=-1), ranking="icpc")
    server.invite("during").enter(RIGHT)
    wait_until(lambda: "1 of 2 solved it, 1 frozen" in server.visitor().get("/").text)
    assert ">50%<" in server.visitor().get("/").text


def test_the_cookie_is_new_at_each_sign_in_and_dies_at_sign_out(serve):
    server = serve("--proxy", "127.0.0.1")
    entrant = server.invite("entrant")
    entrant.token()
    before = entrant.cookies["grade"].value
    reply = entrant.post("/sign-in", code=entrant.code.upper(), next="//elsewhere.example")
    assert reply.headers["Location"] == "/events"
    assert re.search("HttpOnly.*SameSite=Lax", reply.headers["Set-Cookie"])
    assert entrant.cookies["grade"].value != before
    thief = Person(server, None)
    thief.cookies["grade"] = entrant.cookies["grade"].value
    assert thief.get("/events").status == 200
    entrant.post("/sign-out")
    assert thief.get("/events").status == 303
    proxied = server.visitor().get("/sign-in", **{"X-Forwarded-Proto": "https"})
    assert re.match("__Host-grade=.*Secure", proxied.headers["Set-Cookie"])
    assert "Strict-Transport-Security" in proxied.headers


def test_registering_takes_nobodys_folder_or_name(serve, doubling):
    doubling.entry("taken", "contestant.yaml", {"name": "By Mail"})
    server = serve(registration="open")

    def register(nickname, **more):
        return server.visitor().post("/register", nickname=nickname, **more)

    statuses = [register(name).status for name in ("by  mail", " ", "x" * 41, "a\u202eb", "Taken!")]
    assert statuses == [409, 400, 400, 400, 200]
    page = register('<b style="x">null</b>', country="null", group="=1+1").text
    assert "<b " not in page
    Person(server, re.search(r'id="code"[^>]*>([^<]+)', page)[1]).enter(RIGHT)
    wait_until(lambda: "&lt;b style" in server.visitor().get("/").text)
    people = [tuple(each.values()) for each in doubling.report()["contestants"]]
    assert people == [
        ("b-style-x-null-b", '<b style="x">null</b>', "null", "=1+1"),
        ("taken", "By Mail", None, None),
        ("taken-2", "Taken!", None, None),
    ]
    assert 429 in [register("").status for _ in range(30)]
    doubling.write("contest.yaml", {"registration": "invited"})
    wait_until(lambda: register("late").status == 403)


def test_only_what_everyone_shares_is_compressed_and_nothing_is_sent_twice(serve):
    entrant = serve().invite("entrant").sign_in()
    zipped, refresh = {"Accept-Encoding": "gzip"}, {"X-Refresh": "1"}
    for path, headers in (("/assets/site.js", {}), ("/api/standings", {}), ("/", refresh)):
        plain, packed = entrant.get(path, **headers), entrant.get(path, **headers, **zipped)
        assert gzip.decompress(packed.data) == plain.data
        known = {"If-None-Match": packed.headers["ETag"]}
        again = entrant.get(path, **headers, **zipped, **known)
        assert (again.status, again.data) == (304, b"")
    for path, headers in (("/", {}), ("/sign-in?next=/a", {}), ("/events/double", refresh)):
        reply = entrant.get(path, **headers, **zipped)
        assert (reply.status, reply.headers["Content-Encoding"]) == (200, None)
