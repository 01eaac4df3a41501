"""An edit that would change a result, or reveal anything, waits for the jury."""

import html
import json
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from tests.kit import wait_until
from tests.packages.kit import add_package
from tests.record.kit import Mood, log, marks
from tests.server.kit import RIGHT, TWO, WRONG, at, cut_before, people

SECRET = {"name": "secret", "input": "4242", "expect": "8484", "hidden": True}


def test_it_is_previewed_kept_up_to_date_and_applied_by_one_press(serve, doubling):
    doubling.event("double", [TWO])
    server = serve()
    entrant, chair = people(server)
    lucky = entrant.enter(WRONG)["id"]
    doubling.event("double", [TWO, SECRET])
    page = chair.waiting()
    assert "1 result and 1 standing would change" in page and "expected/double.yaml" in page
    assert "was rank 1, 1 point; now rank 1, 0 points" in page
    assert "An edit is waiting" in chair.get("/status").text
    assert "waiting" not in entrant.get("/status").text
    assert entrant.verdict(lucky)["verdict"] == "accepted"
    assert "The server keeps the old ones" in doubling.grade("events/").stderr
    assert "first undo it, or run: grade apply" in doubling.error("rejudge")

    later = server.invite("later")
    assert later.enter(f"{WRONG}  # later")["verdict"] == "accepted"
    wait_until(lambda: "2 results and 2 standings would change" in chair.get("/jury").text)
    assert chair.apply(page).status == 303
    assert entrant.verdict(lucky)["verdict"] == "wrong-answer"
    assert chair.standings() == doubling.report()["standings"]
    server.stop(signal.SIGKILL)
    chair.server = serve()
    assert "An edit, by <bdi>chair" in chair.get("/jury").text
    (act,) = log(doubling)["log"]
    assert (act["author"], act["files"]) == ("chair", ["expected/double.yaml"])
    assert marks(act) == dict.fromkeys(["entrant", "later"], ("accepted", "wrong-answer"))


def test_a_press_applies_nothing_but_what_its_page_showed(serve, doubling):
    times = {"start": at(hours=-1), "freeze": at(minutes=-1)}
    entrant, chair = people(serve(**times))
    entrant.enter(RIGHT)
    doubling.write("contest.yaml", times | {"feedback": "full"})
    page = chair.waiting()
    doubling.write("contest.yaml", times | {"freeze": None})
    refusal = chair.apply(page)
    assert (refusal.status, "has changed since that preview" in refusal.text) == (409, True)
    assert entrant.get("/api/standings").json["frozen"]
    doubling.write("contest.yaml", times)
    wait_until(lambda: "waiting" not in chair.get("/status").text)
    assert entrant.get("/api/standings").json["frozen"]
    assert log(doubling)["log"] == []


def test_a_harmless_one_applies_by_itself_and_is_logged(serve, doubling):
    doubling.event("double", [TWO])
    entrant, _ = people(serve(end=at(hours=1)))
    entrant.enter(RIGHT)
    doubling.event("double", [TWO, SECRET])
    wait_until(lambda: log(doubling)["log"])
    assert entrant.enter(WRONG)["verdict"] == "wrong-answer"
    doubling.write("contest.yaml", {"end": at(hours=2)})
    (_, extension) = wait_until(lambda: (acts := log(doubling)["log"])[1:] and acts)
    assert extension["author"] is None and extension["details"][0].startswith("end: was ")


SETTINGS = {
    "The round starts at once": ({"start": at(days=1)}, {"start": at(days=-1)}),
    "become public sooner": ({"start": at(days=2)}, {"start": at(days=1)}),
    "The board shows the verdicts from": ({"freeze": at(days=-1)}, {"freeze": at(days=1)}),
    "told more of each failure": ({"feedback": "verdict"}, {"feedback": "public"}),
    "Anybody can register": ({"registration": "invited"}, {"registration": "open"}),
    "The pack becomes public": ({"publish-pack": False}, {"publish-pack": True}),
    "judging code and secrets of double": ({"title": "A"}, {"publish-judges": ["double"]}),
    "The references of double are public": (
        {"end": at(days=1), "publish-references": True},
        {"end": at(days=-1), "publish-references": True},
    ),
}


@pytest.mark.parametrize("caution", SETTINGS)
def test_a_setting_that_reveals_anything_waits(serve, doubling, caution):
    was, now = SETTINGS[caution]
    serve(**was)
    doubling.write("contest.yaml", now)
    (waiting,) = wait_until(lambda: log(doubling)["waiting"])
    assert [each for each in waiting["cautions"] if caution in each] == waiting["cautions"] != []


def test_half_copied_fixtures_show_no_answer_and_accept_no_wrong_entry(serve, doubling):
    server = serve()
    entrant, chair = people(server)
    finish = cut_before(doubling, "expected/double.yaml", "  hidden: true")
    assert "Hidden cases of double become public, with their answers: secret" in chair.waiting()
    assert "8484" not in entrant.get("/events/double").text
    finish()
    doubling.event("double", [TWO])
    wait_until(lambda: "double has fewer cases: 1, where it had 3" in chair.get("/jury").text)
    assert entrant.enter(WRONG)["verdict"] == "wrong-answer"
    finish()
    wait_until(lambda: "waiting" not in chair.get("/status").text)
    assert log(doubling) == {"format": 1, "log": [], "waiting": []}


def test_the_judge_that_runs_is_the_approved_one(serve, doubling):
    judge = """
        from pathlib import Path
        from grader import hookimpl

        @hookimpl
        def grader_judge(output):
            here = Path(__file__).parent
            banned = [(here / each).read_text() for each in ("a.txt", "../../expected/b.txt")]
            return output.strip() not in " ".join(banned).split()
    """
    doubling.event("double", [TWO], plugin=judge)
    doubling.write("events/double/a.txt", "1 2")
    doubling.write("expected/b.txt", "1 3")
    entrant, chair = people(serve())
    doubling.write("events/double/a.txt", "1")
    doubling.write("expected/b.txt", "1")
    assert "expected/b.txt has lost its end" in chair.waiting()
    assert {entrant.enter(f"print({n})")["verdict"] for n in (2, 3)} == {"wrong-answer"}
    doubling.write("events/double/plugin.py", "def (")
    wait_until(lambda: "An edit was not taken" in chair.get("/status").text)
    assert f"{doubling.root}/events/double/plugin.py" in html.unescape(chair.get("/jury").text)
    assert entrant.enter(RIGHT)["verdict"] == "accepted"


def test_a_half_copied_package_fixes_no_time_limit(serve, doubling):
    _, chair = people(serve(start=at(hours=1)))
    package = add_package(doubling, "package", limits={})
    package.solution("accepted/quick.py", RIGHT)
    assert "It fixes the time limit of package at 1 s" in chair.waiting()
    assert not (doubling.root / "time-limits.yaml").exists()
    spin = "import time\nwhile time.process_time() < 0.6: pass\n"
    package.solution("accepted/slow.py", spin + RIGHT)
    seconds = wait_until(lambda: re.search("of package at ([2-9]) s", chair.get("/jury").text))[1]
    chair.apply()
    assert f"package: {seconds}" in (doubling.root / "time-limits.yaml").read_text()
    assert doubling.grade("apply").stderr == "Nothing is waiting.\n"


def test_a_lost_seed_is_not_replaced(serve, contest):
    plugin = "from grader import hookimpl\n@hookimpl\ndef grader_generate(): return '1'"
    contest.event("double", [TWO], [{"count": 1}], plugin=plugin)
    _, chair = people(serve())
    (contest.root / "seed.txt").unlink()
    wait_until(lambda: "has lost its seed" in chair.get("/jury").text)
    assert not (contest.root / "seed.txt").exists()


@pytest.mark.parametrize("way", ["command", "press", "discard"])
def test_a_rejudge_reaches_the_running_server(serve, doubling, way):
    mood = Mood(doubling)
    entrant, chair = people(serve())
    sent = entrant.enter(RIGHT)["id"]
    mood.sour()
    doubling.grade("rejudge")
    assert "A rejudge is waiting" in chair.get("/status").text
    assert f'href="/attempts/{sent}"' in chair.waiting()
    assert entrant.verdict(sent)["verdict"] == "accepted"
    if way == "command":
        doubling.grade("apply")
    else:
        assert chair.apply(**({"discard": ""} if way == "discard" else {})).status == 303
    verdict, points = ("accepted", 1) if way == "discard" else ("wrong-answer", 0)
    assert entrant.verdict(sent)["verdict"] == doubling.verdicts()["entrant"] == verdict
    assert entrant.standings()[0]["points"] == points
    assert len(log(doubling)["log"]) == 1 and log(doubling)["waiting"] == []


def test_new_data_under_a_samples_name_waits(serve, doubling):
    doubling.event("double", [TWO])
    _, chair = people(serve())
    doubling.event("double", [TWO | {"input": "77", "expect": "154"}])
    assert "New or changed cases of double are public: two" in chair.waiting()


def test_a_plugin_that_never_loads_holds_up_no_later_edit(serve, doubling):
    _, chair = people(serve())
    stuck = doubling.write("events/double/plugin.py", "import time; time.sleep(100)")
    wait_until(lambda: "The folder is being read" in chair.get("/jury").text)
    stuck.unlink()
    doubling.write("contest.yaml", {"title": "Renamed"})
    wait_until(lambda: "Renamed" in chair.get("/").text, seconds=30)


def test_a_file_that_keeps_changing_is_named_and_holds_edits_up_until_it_is_still(serve, doubling):
    entrant, chair = people(serve())
    entrant.enter(RIGHT)
    doubling.grade("rejudge")
    notes, still = doubling.write("events/double/notes.txt", "."), Event()

    def scribble():
        while not still.wait(0.005):
            notes.touch()

    with ThreadPoolExecutor() as threads:
        threads.submit(scribble)
        try:
            doubling.write("contest.yaml", {"title": "Renamed"})
            assert "notes.txt keeps changing" in doubling.error("apply")
            assert "notes.txt</bdi> keeps changing" in chair.get("/jury").text
            assert "Renamed" not in chair.get("/").text
        finally:
            still.set()
    wait_until(lambda: "Renamed" in chair.get("/").text)


def test_a_rejudge_that_has_gained_an_attempt_is_previewed_again(serve, doubling):
    mood = Mood(doubling)
    server = serve()
    entrant, chair = people(server)
    entrant.enter(RIGHT)
    mood.sour()
    doubling.grade("rejudge")
    later = server.invite("later")
    sent = later.enter(RIGHT)
    assert "changes more than its preview showed" in doubling.error("apply")
    assert later.verdict(sent["id"])["verdict"] == "accepted"
    assert "2 results and 2 standings would change" in chair.waiting()
    chair.apply()
    assert later.verdict(sent["id"])["verdict"] == "wrong-answer"


@pytest.mark.parametrize("is_applied", [True, False])
def test_new_attempts_meet_a_rejudges_answers_only_once_it_is_applied(serve, doubling, is_applied):
    def wanted(report):
        (case,) = json.loads(report.stdout)["results"][0]["cases"]
        return re.search(r"expected '(\d+)'", case["message"])[1]

    plugin = "from grader import hookimpl\n@hookimpl\ndef grader_generate(): return '1'"
    reference = "import random; print(random.randrange(10**12))"
    doubling.event("double", generate=[{"count": 1}], reference=reference, plugin=plugin)
    entrant, _ = people(serve())
    entrant.enter(RIGHT)
    old = wanted(doubling.grade("events/", "--format", "json", status=None))
    new = wanted(doubling.grade("rejudge", "--format", "json"))
    if is_applied:
        doubling.grade("apply")
    else:
        doubling.grade("apply", "--discard")
        doubling.write("contest.yaml", {"title": "Read again"})
        wait_until(lambda: "Read again" in entrant.get("/").text)
    assert entrant.enter(f"print({new if is_applied else old})")["verdict"] == "accepted"


def test_a_rejudge_and_then_an_edit_are_applied_in_turn(serve, doubling):
    mood = Mood(doubling)
    entrant, _ = people(serve())
    entrant.enter(RIGHT)
    mood.sour()
    doubling.grade("rejudge")
    doubling.write("contest.yaml", {"feedback": "full"})
    wait_until(lambda: len(log(doubling)["waiting"]) == 2)
    assert "An edit is still waiting" in doubling.grade("apply").stderr
    doubling.grade("apply")
    assert [each["kind"] for each in log(doubling)["log"]] == ["rejudge", "edit"]
