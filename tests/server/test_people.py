"""Practice, own clocks, statuses and upsolving on a running server."""

import io
import re
import signal
import zipfile

import pytest

from tests.kit import wait_until
from tests.server.kit import RIGHT, TWO, WRONG, Person, at, people
from tests.server.test_guards import ROUTES, readable

ICPC = {"ranking": "icpc", "start": at(hours=-1)}
LINEUP = [{"name": "warmup", "practice": True}, {"name": "double", "label": "A"}]


@pytest.fixture(autouse=True)
def warmup(doubling):
    doubling.event("warmup", cases=[TWO], reference=RIGHT)


def all_seen_by(person):
    """Every page that needs no id, less the address that was asked for."""
    paths = [route.split()[1] for route in ROUTES if re.fullmatch(r"GET /(?!assets)[^{]*", route)]
    text = "".join(readable(person.get(path)) for path in (*paths, "/events/A"))
    return text.lower().replace("events%2fdouble", "")


def ranks(person):
    return [(each["rank"], each["contestant"], each["solved"]) for each in person.standings()]


def test_practice_is_open_before_the_start_and_nothing_else_is(serve):
    server = serve(**ICPC | {"start": at(hours=1), "events": LINEUP})
    entrant, chair = people(server)
    answer = entrant.enter("print(5)", "warmup")
    assert (answer["counts"], answer["uncounted"]) == (False, "practice")
    assert "expected '4', got '5'" in answer["failures"][0]["message"]
    assert entrant.standings() == chair.standings() == []
    seen = all_seen_by(entrant)
    assert "warmup" in seen and "double" not in seen
    replies = [entrant.send(RIGHT, name) for name in ("double", "A", "nothing")]
    assert {(each.status, each.text) for each in replies} == {(403, replies[0].text)}


def test_an_event_with_its_own_start_appears_then(serve, doubling):
    lineup = ["warmup", {"name": "double", "label": "A", "start": at(hours=1)}]
    entrant, chair = people(serve(events=lineup))
    assert "double" not in all_seen_by(entrant)
    replies = [entrant.send(RIGHT, name).text.replace(name, "") for name in ("double", "dourle")]
    assert replies[0] == replies[1]
    lineup[1]["start"] = at(seconds=6)
    doubling.write("contest.yaml", {"events": lineup})
    assert "The event double becomes public" in chair.waiting()
    chair.apply()
    wait_until(lambda: "A. Double" in entrant.get("/events").text)
    assert entrant.enter(RIGHT, "", name="a.py")["event"] == "double"
    assert "Double" in entrant.get("/events/a").text
    assert (
        "events/double/event.yaml"
        in zipfile.ZipFile(io.BytesIO(entrant.get("/pack.zip").data)).namelist()
    )


def test_nothing_shows_until_a_contestant_starts_their_clock(serve, doubling):
    doubling.entry("entrant", "contestant.yaml", "# Seat 4\nextra-time: 5  # agreed\n")
    settings = ICPC | {"duration": 30, "end": at(hours=2), "events": LINEUP}
    server = serve(**settings)
    entrant, chair = people(server)
    other = server.invite("other").sign_in()
    assert "You have 35 minutes" in entrant.get("/events").text
    assert "Start your clock" in entrant.send(RIGHT).text
    assert entrant.post("/start").status == 303
    started = entrant.ask("POST", "/api/start").json
    profile = (doubling.root / "submissions/entrant/contestant.yaml").read_text()
    assert re.fullmatch(r"# Seat 4\nextra-time: 5  # agreed\nstarted: .*\n", profile)
    assert entrant.enter(RIGHT, "A")["counts"]
    entrant.post("/questions", text="about double", event="double")
    chair.post("/jury/questions/1", text="yes", public="")
    chair.post("/jury/announcements", text="double has a new example")
    for stranger in (other, server.visitor()):
        seen = all_seen_by(stranger)
        assert "double" not in seen and "entrant" not in seen and "new message" not in seen
    assert ranks(entrant) == [(None, "entrant", 1)]
    assert entrant.standings()[0]["penalty"] == 0

    other.ask("POST", "/api/start")
    assert "new example" in other.get("/questions").text
    assert ranks(other) == [(None, "other", 0)] and "entrant" not in all_seen_by(other)
    assert ranks(chair) == [(1, "entrant", 1), (2, "other", 0)]
    assert "waiting" not in chair.get("/status").text

    server.stop(signal.SIGKILL)
    server = serve()
    entrant, chair = Person(server, entrant.code), Person(server, chair.code).sign_in()
    assert entrant.ask("POST", "/api/start").json == started
    doubling.write("contest.yaml", settings | {"duration": None})
    assert "with no clock to start" in chair.waiting()


def test_a_clock_runs_out_and_extra_time_moves_one_deadline(serve, doubling):
    for who in ("entrant", "other"):
        doubling.entry(who, "contestant.yaml", {"started": at(minutes=-31)})
    server = serve(**ICPC, duration=30, end=at(hours=1))
    (entrant, chair), other = people(server), server.invite("other")
    assert "closed at" in entrant.send(RIGHT).text
    assert "Your time is up" in entrant.get("/status").text
    with (doubling.root / "submissions/entrant/contestant.yaml").open("a") as profile:
        profile.write("extra-time: 20\n")
    wait_until(lambda: entrant.send(RIGHT).status == 201)
    assert other.send(RIGHT).status == 403
    doubling.entry("other", "contestant.yaml", {"name": "Other"})
    assert "The clock of other, who has seen the events" in chair.waiting()


def test_starting_a_clock_approves_no_edit_of_that_profile(serve, doubling):
    doubling.entry("entrant", "contestant.yaml", {"name": "Entrant"})
    ruling = {"contestant": "entrant", "event": "double", "points": 1, "reason": "Agreed"}
    server = serve(**ICPC, duration=30, rulings=[ruling])
    entrant, chair = people(server)
    doubling.entry("entrant", "contestant.yaml", {"status": "unranked"})
    assert entrant.post("/start").status == 303
    assert entrant.enter(WRONG)["verdict"] == "wrong-answer"
    assert "now unranked" in chair.waiting()
    assert ranks(chair) == [(1, "entrant", 1)]
    wait_until(lambda: chair.apply().status == 303)
    assert ranks(chair) == [(None, "entrant", 1)]
    assert entrant.send(RIGHT).status == 201


def test_upsolving_gets_full_feedback_and_references_wait_for_extra_time(serve, doubling):
    doubling.entry("more", "contestant.yaml", {"extra-time": 30})
    settings = ICPC | {"end": at(minutes=-10), "upsolve": True, "publish-references": True}
    server = serve(**settings)
    (entrant, chair), more = people(server), server.invite("more")
    late, counted = entrant.enter("print(5)"), more.enter("print(5)")
    assert (late["uncounted"], counted["counts"]) == ("upsolving", True)
    assert late["failures"] and not counted["failures"]
    entrant.enter(RIGHT)
    assert ranks(entrant) == [(1, "more", 0)]
    assert "Reference solutions" not in entrant.get("/events/double").text
    assert "not final" in entrant.get("/").text
    doubling.write("contest.yaml", settings | {"final": True})
    wait_until(lambda: "a clock runs until" in chair.get("/jury").text)
    assert not entrant.get("/api/standings").json["final"]
    doubling.entry("more", "contestant.yaml", {"extra-time": 1})
    assert re.search("The references of [a-z, ]*double[a-z, ]* are public", chair.waiting())
    chair.apply()
    assert entrant.get("/api/standings").json["final"]
    assert "Reference solutions" in entrant.get("/events/double").text


def test_an_attempt_that_comes_while_an_edit_waits_is_timed_by_that_edit(serve, doubling):
    settings = ICPC | {"end": at(minutes=-10), "upsolve": True}
    entrant, chair = people(serve(**settings))
    doubling.write("contest.yaml", settings | {"end": at(hours=1), "feedback": "full"})
    chair.waiting()
    assert not entrant.enter(RIGHT)["counts"]
    wait_until(lambda: "new: rank 1" in chair.waiting())
    chair.apply()
    assert ranks(entrant) == [(1, "entrant", 1)]


def test_a_roster_applies_by_itself_and_a_disqualification_waits(serve, doubling):
    server = serve(**ICPC)
    entrant, chair = people(server)
    entrant.enter(RIGHT)
    doubling.entry("idle", "contestant.yaml", {"affiliation": "Sample University"})
    wait_until(lambda: "Sample University" in server.visitor().get("/").text)
    doubling.entry("entrant", "contestant.yaml", {"status": "disqualified"})
    assert "the status of entrant: disqualified" in chair.waiting()
    chair.apply()
    assert ranks(entrant) == [(1, "idle", 0)]
    assert (entrant.send(RIGHT).status, "entrant" in all_seen_by(server.visitor())) == (403, False)
    assert re.search(r"entrant</bdi></a> <span>disqualified", chair.get("/jury").text)


def test_a_language_that_is_not_allowed_is_refused_and_costs_no_try(serve, doubling):
    entrant = serve(**ICPC, **{"allowed-languages": ["python", "cpp"]}).invite("entrant").sign_in()
    for kind in ("attempts", "checks"):
        reply = entrant.send("print 4", kind=kind, name="mine.pl")
        assert reply.status == 400 and "perl is not allowed; use one of: cpp, python" in reply.text
    assert ">perl<" not in entrant.get("/events/double").text
    assert [*doubling.root.glob("submissions/*/*")] == []
    entrant.enter(RIGHT)
    assert entrant.standings()[0]["tries"]["double"]["judged"] == 1


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ({"start": at(hours=1)}, "The contest starts at"),
        ({"end": at(minutes=-1)}, "The contest is over"),
        ({"pauses": [{"from": at(minutes=-1), "to": at(hours=1)}]}, "is paused until"),
    ],
)
def test_a_clock_starts_only_while_the_contest_runs(serve, doubling, settings, told):
    reply = serve(**ICPC | settings, duration=30).invite("entrant").ask("POST", "/api/start")
    assert reply.status == 403 and told in reply.text
    assert [*doubling.root.glob("submissions/*")] == []


def test_a_clock_outlasts_a_restart_while_an_edit_of_its_profile_waits(serve, doubling):
    server = serve(**ICPC, duration=30)
    entrant, chair = people(server)
    doubling.write("contest.yaml", ICPC | {"duration": 30, "feedback": "full"})
    doubling.entry("entrant", "contestant.yaml", {"extra-time": 10})
    chair.waiting()
    started = entrant.ask("POST", "/api/start").json
    entrant.enter(RIGHT)
    server.stop(signal.SIGKILL)
    entrant = Person(serve(), entrant.code)
    assert ranks(entrant) == [(None, "entrant", 1)]
    assert entrant.ask("POST", "/api/start").json == started


def test_a_slip_in_extra_time_waits_for_the_jury_and_loses_no_attempt(serve, doubling):
    doubling.entry("entrant", "contestant.yaml", {"extra-time": 30})
    entrant, chair = people(serve(**ICPC, end=at(minutes=-5)))
    doubling.entry("entrant", "contestant.yaml", {"extra-time": "40 min"})
    assert "may hide their extra time" in chair.waiting()
    chair.apply()
    assert entrant.enter(RIGHT)["verdict"] == "unavailable"
    doubling.entry("entrant", "contestant.yaml", {"extra-time": 40})
    doubling.grade("apply")
    assert ranks(entrant) == [(1, "entrant", 1)]


def test_references_wait_for_one_who_may_yet_start_with_extra_time(serve, doubling):
    doubling.entry("more", "contestant.yaml", {"extra-time": 30})
    doubling.entry("out", "contestant.yaml", {"status": "disqualified"})
    events = [{"name": "double", "deadline": at(minutes=-5)}]
    server = serve(
        **ICPC, duration=60, end=at(hours=1), events=events, **{"publish-references": True}
    )
    entrant, chair = people(server)
    entrant.post("/start")
    page = entrant.get("/events/double").text
    assert "This event is closed" in page and "Reference solutions" not in page
    chair.post("/jury/announcements", text="double has a new example")
    assert "double" not in all_seen_by(server.invite("out").sign_in())


def test_an_edit_that_brings_full_feedback_waits(serve, doubling):
    _, chair = people(serve(**ICPC, upsolve=True))
    doubling.write("contest.yaml", ICPC | {"upsolve": True, "events": [*LINEUP]})
    assert "warmup becomes practice" in chair.waiting()
    doubling.write("contest.yaml", ICPC | {"upsolve": True, "end": at(minutes=-1)})
    wait_until(lambda: "double closes at once" in chair.waiting())


@pytest.mark.slow
def test_final_is_taken_once_the_last_clock_has_run_out(serve, doubling):
    entrant, chair = people(serve(**ICPC))
    doubling.write("contest.yaml", ICPC | {"end": at(seconds=8), "final": True})
    wait_until(lambda: "a clock runs until" in chair.get("/jury").text)
    wait_until(lambda: entrant.get("/api/standings").json["final"])
