"""Edits, crashes, a full disk, and the queue."""

import re
import shutil
import signal
import subprocess

import pytest

from tests.kit import lacking, wait_until
from tests.packages.kit import add_package
from tests.server.kit import RIGHT, WRONG, at

CASES = [{"name": "two", "input": "2", "expect": "4"}]


def test_an_edit_rejudges_what_it_touches_and_a_broken_one_changes_nothing(serve, doubling):
    doubling.event("other", cases=CASES)
    server = serve()
    entrant, chair = server.invite("entrant"), server.invite("chair", "--jury").sign_in()
    lucky = entrant.enter(WRONG)["id"]
    entrant.enter(WRONG, "other")

    doubling.write("expected/double.yaml", "cases: [unclosed")
    wait_until(lambda: "An edit was not taken" in chair.get("/status").text)
    assert "expected/double.yaml, line" in chair.get("/jury").text
    assert entrant.enter(RIGHT, kind="checks")["verdict"] == "accepted"

    doubling.event("double", cases=CASES)
    doubling.grade("apply")
    assert entrant.verdict(lucky)["verdict"] == "accepted"
    desk = chair.get("/jury").text
    assert "1 result and 1 standing changed." in desk
    assert "An edit was not taken" not in desk

    chair.decide("ruling", attempt=lucky, verdict="rejected", reason="luck")
    assert entrant.verdict(lucky)["note"] == "the jury rejected it: luck"
    assert "is rejected: luck" in chair.get("/jury").text
    assert chair.standings() == doubling.report()["standings"]
    assert "an attempt rejected: <bdi>luck" in chair.get("/").text


def test_a_contestant_hears_of_an_edit_to_a_package_only_if_it_shows(serve, doubling):
    package = add_package(doubling, "package")
    package.write("statement/problem.md", "Double it.")
    server = serve()
    entrant, chair = server.invite("entrant").sign_in(), server.invite("chair", "--jury").sign_in()

    def revision(reader):
        return re.search(r'data-revision="(\w+)"', reader.get("/status").text)[1]

    before, edits = revision(entrant), revision(chair)
    package.cases("secret", 5)
    wait_until(lambda: revision(chair) != edits)
    assert revision(entrant) == before
    package.write("statement/problem.md", "Treble it.")
    wait_until(lambda: revision(entrant) != before)


def test_the_jury_sees_the_time_limit_of_the_attempts_language(serve):
    server = serve(languages={"python": {"time-factor": 3}})
    identity = server.invite("entrant").enter(RIGHT)["id"]
    chair = server.invite("chair", "--jury").sign_in()
    assert "the limits are 6 s" in chair.get(f"/jury/attempts/{identity}/cases/1").text


def test_it_follows_events_and_entries_that_come_and_go(serve, doubling):
    server = serve()
    entrant = server.invite("entrant").sign_in()
    gone = entrant.enter(RIGHT)["id"]
    doubling.event("other", cases=CASES)
    doubling.entry("by-hand", "other.py", RIGHT)
    shutil.rmtree(doubling.root / "events/double")
    doubling.grade("apply")
    assert entrant.standings() == doubling.report()["standings"] != []
    assert entrant.get(f"/api/attempts/{gone}").status == 404
    assert entrant.get("/attempts").status == 200


def test_a_data_file_that_is_saved_again_is_no_edit(serve, doubling):
    doubling.event("double", cases=[{"name": "a", "files": {"n.txt": "n.txt"}, "expect": "7"}])
    doubling.write("expected/n.txt", "7" + " " * 100_000)
    server = serve()
    entrant = server.invite("entrant")
    doubling.write("expected/n.txt", "7" + " " * 100_000)
    wait_until(lambda: "read again" in server.log.read_text())
    assert entrant.enter("print(int(open('n.txt').read()))")["verdict"] == "accepted"
    assert "Nothing has been edited" in doubling.grade("log").stdout


def test_an_acknowledged_attempt_outlasts_a_kill(serve):
    server = serve(start=at(minutes=-1), ranking="icpc", feedback="public")
    entrant = server.invite("entrant").sign_in()
    entrant.post("/questions", text="Is it kept?")
    identity = entrant.send(f"import time; time.sleep(0.3); {WRONG}").json["id"]
    received = entrant.get(f"/api/attempts/{identity}").json["received"]
    server.stop(signal.SIGKILL)
    entrant.server = serve()
    answer = entrant.verdict(identity)
    assert (answer["verdict"], answer["received"]) == ("wrong-answer", received)
    assert "Your output" in answer["feedback"]
    assert "Is it kept?" in entrant.get("/questions").text


def test_a_full_disk_is_an_error_to_the_sender(serve, doubling):
    small = doubling.root / "submissions"
    script = 'mount -t tmpfs -o size=64k none "$0" && exec "$@"'
    wrapper = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c", script, small]
    if subprocess.run([*wrapper, "true"], capture_output=True).returncode:
        lacking("a user namespace")
    entrant = serve(wrapper=wrapper).invite("entrant")
    reply = entrant.send(f"{RIGHT} #{'x' * 100_000}")
    assert (reply.status, "No space left" in reply.json["error"]) == (507, True)
    assert entrant.standings() == []
    assert entrant.enter(RIGHT)["verdict"] == "accepted"


def test_a_page_that_sends_an_attempt_twice_spends_one_try(serve, doubling):
    entrant = serve().invite("entrant").sign_in()
    form = {"source": WRONG, "language": ".py", "action": "submit"}
    pages = [
        entrant.post("/events/double", receipt=each, **form).headers["Location"] for each in "aab"
    ]
    assert pages[0] == pages[1] != pages[2]
    assert len(list(doubling.root.glob("submissions/entrant/*"))) == 2


def test_endless_loops_hold_up_nobody_else(serve, doubling):
    cases = [{"name": f"n{n}", "input": str(n), "expect": str(2 * n)} for n in range(60)]
    doubling.event("double", cases=cases, scoring="each", limits={"time": 0.5})
    server = serve("--jobs", 2)
    looper, other = server.invite("looper"), server.invite("other")
    loops = [looper.send(f"while {n}: pass").json["id"] for n in range(1, 6)]
    assert other.enter(RIGHT)["verdict"] == "accepted"
    states = [looper.get(f"/api/attempts/{each}").json["state"] for each in loops]
    assert states == ["judging", *["queued"] * 4]


def test_an_answer_reaches_the_asker_or_everyone(serve):
    server = serve()
    asker, other = server.invite("asker").sign_in(), server.invite("other").sign_in()
    chair = server.invite("chair", "--jury").sign_in()
    asker.post("/questions", text="Is <b>0</b> even?", event="double")
    assert "1 open question" in chair.get("/status").text
    chair.post("/jury/questions/1", text="It is.")
    assert "1 new message" in asker.get("/status").text
    assert "Is &lt;b&gt;0&lt;/b&gt; even?" in asker.get("/questions").text
    assert "new message" not in asker.get("/status").text
    assert "It is." not in other.get("/questions").text
    chair.post("/jury/questions/1", text="It is.", public="")
    shown = other.get("/questions").text
    assert "It is." in shown
    assert "asker" not in shown


def test_the_last_good_contest_keeps_its_data_and_its_times(serve, doubling):
    case = {"name": "long", "input-file": "long.txt", "expect": "4"}
    doubling.event("double", cases=[case])
    doubling.write("expected/long.txt", "2\n" + "padding\n" * 200_000)
    server = serve(start=at(hours=-1), freeze=at(minutes=-1))
    entrant, chair = server.invite("entrant").sign_in(), server.invite("chair", "--jury").sign_in()
    doubling.write("contest.yaml", "")
    doubling.write("expected/long.txt", "3")
    wait_until(lambda: "contest.yaml is missing or empty" in chair.get("/jury").text)
    assert entrant.enter(RIGHT)["verdict"] == "accepted"
    assert entrant.get("/events/double").status == 200
    assert entrant.standings()[0]["points"] == 0


@pytest.mark.slow
def test_references_wait_for_the_thaw_since_the_round_may_be_extended(serve, doubling):
    times = {"freeze": at(minutes=-2), "end": at(minutes=-1), "publish-references": True}
    entrant = serve(**times).invite("entrant").sign_in()
    assert "Reference solutions" not in entrant.get("/events/double").text
    doubling.write("contest.yaml", times | {"freeze": None})
    assert "The references of double are public" in doubling.grade("apply").stdout
    assert "Reference solutions" in entrant.get("/events/double").text
