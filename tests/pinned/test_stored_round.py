"""The live round that release 1.1.0 left in `stored_round/`, and a client of its API."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.kit import Contest, require_sandbox
from tests.pinned.api_client import Client
from tests.pinned.matching import NUMBER, TEXT, WHOLE, assert_holds
from tests.server.kit import Person, Server

STORED = Path(__file__).parent / "stored_round"
API = json.loads((STORED / "api.json").read_bytes())
RIGHT = "print(2 * int(input()))"


def copy_of_the_round(folder):
    require_sandbox("auto")
    contest = Contest(shutil.copytree(STORED / "contest", folder / "contest"))
    contest.write("server.db", (STORED / "server.sqlite").read_bytes())
    contest.write(".grade/cache.sqlite", (STORED / "cache.sqlite").read_bytes())
    return contest


@pytest.fixture
def server(tmp_path):
    server = Server(copy_of_the_round(tmp_path))
    yield server
    server.stop()


def client(server, who):
    return Client(server.url, API["codes"][who])


def stored(name):
    return json.loads((STORED / name).read_bytes())


def test_the_folder_gives_the_stored_reports(tmp_path):
    contest = copy_of_the_round(tmp_path)
    wanted = stored("report.json")
    wanted |= {"version": TEXT, "made": TEXT, "sandbox": TEXT}
    wanted["runs"] = {"executed": WHOLE, "cached": WHOLE}
    for result in wanted["results"] + wanted["references"]:
        del result["note"]
        for case in result["cases"]:
            case |= {"seconds": NUMBER, "message": TEXT}
    done = contest.grade("events/", "--format", "json")
    assert "damaged" not in done.stderr
    assert_holds(json.loads(done.stdout), wanted)

    audit = json.loads(contest.grade("audit", "--format", "json", "--budget", "2").stdout)
    wanted = stored("audit.json")
    for each in wanted["searched"]:
        each["inputs"] = WHOLE
    assert_holds(audit, wanted)

    verified = json.loads(contest.grade("verify", "events/", "--format", "json").stdout)
    wanted = stored("verify.json")
    assert verified.keys() >= wanted.keys()
    for found, event in zip(verified["events"], wanted["events"], strict=True):
        assert found.keys() >= event.keys()
        assert_holds(found, {key: event[key] for key in ("event", "sound", "time-limit")})


def test_accounts_attempts_and_messages_are_all_there(server):
    for each in API["attempts"]:
        answer = client(server, each["by"]).judged("attempts", each["answer"]["id"])
        assert answer.keys() >= each["answer"].keys()
        facts = ("id", "event", "language", "received", "verdict", "points", "worth")
        assert_holds(answer, {key: each["answer"][key] for key in facts})
    assert_holds(Client(server.url).ask("standings")[1], API["standings"])
    asker, other = (
        Person(server, API["codes"][who]).sign_in().get("/questions").text
        for who in ("sample-one", "sample-two")
    )
    assert "It may not." in asker and "It may not." not in other
    assert "Welcome to the sample round." in other
    assert Person(server, API["codes"]["chair"]).sign_in().get("/jury").status == 200


def test_a_client_sends_checks_and_attempts(server):
    one, two = client(server, "sample-one"), client(server, "sample-two")
    status, sent = one.send("checks", "mine.py", "print(5)", event="double")
    assert status == 201
    assert_holds(
        one.judged("checks", sent["id"]),
        {
            "verdict": "wrong-answer",
            "feedback": TEXT,
            "failures": [
                {"name": "two", "hidden": False, "verdict": "wrong-answer", "message": TEXT}
            ],
        },
    )
    status, sent = one.send("attempts", "triple.py", "print(3 * int(input()))")
    assert (status, sent["event"]) == (201, "triple")
    assert_holds(one.judged("attempts", sent["id"]), {"verdict": "accepted", "points": 1})
    refusals = {
        400: one.send("attempts", "mine.py", RIGHT, event="quadruple"),
        401: Client(server.url, "wrong").send("attempts", "double.py", RIGHT),
        403: client(server, "chair").send("attempts", "double.py", RIGHT),
        404: two.ask(f"attempts/{sent['id']}"),
        413: one.send("attempts", "double.py", "#" * (2**20 + 1)),
    }
    for wanted, (status, answer) in refusals.items():
        assert status == wanted
        assert_holds(answer, {"error": TEXT})


@pytest.mark.parametrize("event", ["double", "triple"])
def test_check_works_in_the_pack(tmp_path, event):
    with zipfile.ZipFile(STORED / "pack.zip") as archive:
        archive.extractall(tmp_path)
    pack = Contest(tmp_path)
    done = pack.grade("check", pack.write(f"{event}.py", RIGHT), "--format", "json", status=None)
    verdict = "accepted" if event == "double" else "wrong-answer"
    assert_holds(json.loads(done.stdout), {"results": [{"verdict": verdict}]})
