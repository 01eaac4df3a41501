"""The API and its commands: `invite`, `serve` and `submit`."""

import io
import platform
import re
import sqlite3
import zipfile

import pytest

from tests.kit import ROOT, grade, require
from tests.server.kit import RIGHT, WRONG, Person, at


def test_attempts_land_in_the_folder_and_give_the_same_standings(serve, doubling):
    server = serve(start=at(minutes=-5.5), ranking="icpc")
    first, second = server.invite("first"), server.invite("second")
    assert first.enter(WRONG)["verdict"] == "wrong-answer"
    assert first.enter("print((")["verdict"] == "compile-error"
    solved = first.enter(RIGHT, name="../../Anything.PY")
    assert (solved["verdict"], solved["points"]) == ("accepted", solved["worth"])
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("main.py", WRONG)
    assert second.enter(packed.getvalue(), name="mine.zip")["verdict"] == "wrong-answer"
    names = [path.name for path in (doubling.root / "submissions/first").iterdir()]
    assert len(names) == 3
    assert all(re.fullmatch(r"double@\d{8}T\d{6}Z(-\d)?\.py", name) for name in names)
    standings = server.visitor().standings()
    assert [(s["contestant"], s["solved"]) for s in standings] == [("first", 1), ("second", 0)]
    assert standings[0]["penalty"] == 20 + standings[0]["tries"]["double"]["minute"]
    assert standings == doubling.report()["standings"]


def test_uploads_as_people_save_them(serve):
    entrant = serve("--rate", 100).invite("entrant")
    source = f"# café\n{RIGHT}\n".replace("\n", "\r\n")
    saved = {
        "Solution (1).py": source.encode("utf-16"),
        r"C:\Users\Me\DOUBLE.PY": source.encode("cp1252"),
        "double.py.txt": source.encode("utf-8-sig"),
    }
    for name, data in saved.items():
        assert entrant.enter(data, name=name)["verdict"] == "accepted", name
    refused = [
        ("a.out", b"\x7fELF\2\1\1" + bytes(9), "send the program's source code"),
        ("solution", source.encode(), "must end in a language's extension"),
        ("double.tar.gz", b"\x1f\x8b", "send a zip"),
    ]
    for name, data, reason in refused:
        assert reason in entrant.send(data, name=name).json["error"], name


def test_a_check_runs_the_public_cases_and_never_counts(serve, doubling):
    entrant = serve().invite("entrant")
    assert (
        entrant.enter("print({2: 4, 5: 10}[int(input())])", kind="checks")["verdict"] == "accepted"
    )
    told = entrant.enter(WRONG, kind="checks")
    assert [each["name"] for each in told["failures"]] == ["five"]
    assert re.search(r"Expected +10\n +Your output +4\n", told["feedback"])
    assert entrant.get(f"/api/attempts/{told['id']}").status == 404
    assert entrant.standings() == []
    assert list((doubling.root / "submissions").iterdir()) == []


def test_feedback_goes_as_far_as_the_contest_allows(serve, doubling):
    doubling.borrow("bowling")
    settings = doubling.root / "events/bowling/event.yaml"
    settings.write_text(re.sub("deadline:.*", "", settings.read_text()))
    mistake = sorted((ROOT / "events/bowling/mistakes").glob("*.py"))[0].read_text()
    told = {}
    for level in ("verdict", "public", "full"):
        server = serve(feedback=level)
        told[level] = server.invite(level).enter(mistake, "bowling")
        server.stop()
    assert {each["verdict"] for each in told.values()} == {"wrong-answer"}
    assert [bool(each["hint"]) for each in told.values()] == [False, True, True]
    assert [bool(each["failures"]) for each in told.values()] == [False, True, True]
    assert [bool(each["smallest"]) for each in told.values()] == [False, False, True]
    assert told["verdict"]["feedback"] == ""


def test_the_server_says_what_check_says(serve, doubling):
    entrant = serve().invite("entrant").sign_in()
    for source in (WRONG, "print((", "import sys; sys.exit('oh no')"):
        checked = doubling.grade("check", doubling.write("mine/double.py", source), status=1)
        answer = entrant.enter(source)
        # The server's copy has the time in its name, which a message may quote.
        text = re.sub(r"double@[\w-]+", "double", answer["feedback"])
        assert text.split() == checked.stdout.partition("\n")[2].split() != []


def test_each_refusal_has_its_status_and_a_reason(serve, doubling):
    doubling.event("closed", cases=[{"name": "a", "expect": "1"}], deadline=at(seconds=-5))
    server = serve("--rate", 3)
    entrant, chair = server.invite("entrant"), server.invite("chair", "--jury")
    refusals = [
        (Person(server, "guess").send(RIGHT), 401, "not known"),
        (Person(server, "guess").get("/api/standings"), 401, "not known"),
        (server.visitor().send(RIGHT), 401, "Bearer"),
        (chair.send(RIGHT), 403, "jury cannot enter"),
        (entrant.send(RIGHT, "closed"), 403, "closed at"),
        (entrant.send(RIGHT, "duble"), 400, "did you mean double?"),
        (entrant.send(" \n"), 400, "empty"),
        (entrant.send("#" * (1 << 20) + "\n"), 413, "1 MiB"),
        (entrant.send("#" * (3 << 20)), 413, "1 MiB"),
        (entrant.ask("POST", "/api/attempts", {"event": "double"}), 400, "multipart"),
        (entrant.send(RIGHT, name="mine.docx"), 400, "language's extension"),
        (entrant.send(RIGHT, name="mine.zip"), 400, "not a zip"),
        (entrant.get("/api/attempts/nothing"), 404, "no such attempt"),
    ]
    assert entrant.send(RIGHT).status == 201
    refusals.append((entrant.send(RIGHT), 429, "3 a minute"))
    for reply, status, reason in refusals:
        assert (reply.status, reason in reply.json["error"]) == (status, True), reply.text
    assert int(refusals[-1][0].headers["Retry-After"]) <= 60
    assert len(list(doubling.root.glob("submissions/*/*"))) == 1
    assert entrant.send(RIGHT, kind="checks").status == 201


def test_wrong_codes_are_limited_and_lock_nobody_out(serve):
    server = serve()
    entrant = server.invite("entrant")
    statuses = [Person(server, "guess").get("/api/standings").status for _ in range(21)]
    assert statuses == [401] * 20 + [429]
    assert entrant.get("/api/standings").status == 200


def test_submit_shows_the_verdict(serve, tmp_path):
    server = serve()
    env = {"GRADE_CODE": server.invite("entrant").code, "no_proxy": "127.0.0.1"}

    def submit(name, *options, status, env=env):
        return grade(
            "submit", name, "--server", server.url, *options, cwd=tmp_path, env=env, status=status
        )

    (tmp_path / "double.py").write_text(WRONG)
    (tmp_path / "draft").mkdir()
    (tmp_path / "draft/main.py").write_text(RIGHT)
    failed = submit("double.py", status=1).stdout
    assert failed.startswith("double.py  wrong answer  0 of ")
    assert "Your output" in failed
    assert "on the public cases" in submit("draft", "--event", "double", "--check", status=0).stdout
    (tmp_path / "a+b é.py").write_text(RIGHT)
    assert "Name the event of a+b é.py" in submit("a+b é.py", status=2).stderr
    assert "Name the event of draft.zip" in submit("draft", status=2).stderr
    assert "GRADE_CODE is not set" in submit("double.py", status=2, env={"GRADE_CODE": ""}).stderr
    assert "not known" in submit("double.py", status=2, env=env | {"GRADE_CODE": "gü\ness"}).stderr
    server.stop()
    assert "cannot be reached" in submit("double.py", status=2).stderr


def test_codes_are_long_and_only_their_hashes_are_kept(doubling):
    header, *rows = doubling.grade("invite", "one", "Zoë, B").stdout.splitlines()
    assert (header, rows[1][:9]) == ("contestant,code", '"Zoë, B",')
    codes = [row.rpartition(",")[2].replace("-", "") for row in rows]
    assert [len(code) for code in codes] == [30, 30]
    stored = doubling.root / "server.db"
    assert not any(code[:10].encode() in stored.read_bytes().replace(b"-", b"") for code in codes)
    assert stored.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("name", ["../up", ".hidden", "=sum", "a\nb", "x" * 61, "old.bak", "ONE"])
def test_a_bad_name_makes_no_account(doubling, name):
    assert "nothing was changed" in doubling.error("invite", "one", name)
    assert "one," in doubling.grade("invite", "one").stdout


def test_a_new_code_replaces_the_old(serve):
    server = serve()
    old = server.invite("entrant").sign_in()
    new = server.invite("entrant", "--renew")
    assert (old.get("/api/standings").status, old.get("/events").status) == (401, 303)
    assert new.get("/api/standings").status == 200


def test_a_database_that_cannot_be_used_is_left_alone(doubling):
    doubling.grade("invite", "one")
    database = sqlite3.connect(doubling.root / "server.db")
    database.execute("PRAGMA user_version = 99")
    database.close()
    assert "server.db: a newer grader wrote it" in doubling.error("invite", "two")
    damaged = doubling.write("server.db", "no database " * 100)
    assert "server.db is damaged: file is not a database" in doubling.error("serve", "--port", "0")
    assert damaged.read_text() == "no database " * 100


def test_it_needs_a_sandbox_and_the_folder_to_itself(serve, doubling):
    assert "needs a sandbox" in doubling.error("serve", "--port", "0", "--sandbox", "none")
    serve()
    assert "another server has this contest" in doubling.error("serve", "--port", "0")


OWN_INVITE = """
import click
from grader import hookimpl

@hookimpl
def grader_commands():
    return [click.Command("invite", callback=lambda: print("do come"))]
"""


def test_an_installed_plugins_command_wins_over_the_servers(doubling, install):
    assert doubling.grade("invite", env=install(OWN_INVITE)).stdout == "do come\n"


def test_a_closed_event_can_still_be_checked(serve):
    entrant = serve(end=at(seconds=0)).invite("entrant")
    assert entrant.send(RIGHT).status == 403
    assert entrant.enter(RIGHT, kind="checks")["verdict"] == "accepted"


def test_a_zip_is_held_to_the_limit_once_it_is_unpacked(serve):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("main.py", RIGHT)
        archive.writestr("table.txt", "0" * (2 << 20))
    assert serve().invite("entrant").send(packed.getvalue(), name="mine.zip").status == 413


def test_an_account_is_spelt_as_its_folder_is(doubling):
    doubling.entry("by-mail", "double.py", RIGHT)
    assert "has a folder by-mail" in doubling.error("invite", "By-Mail")


def test_it_serves_a_problem_package(serve, doubling):
    for name, text in {
        "problem.yaml": "name: Twice\n",
        "data/sample/1.in": "1\n",
        "data/sample/1.ans": "2\n",
        "data/secret/1.in": "21\n",
        "data/secret/1.ans": "42\n",
        "submissions/accepted/twice.py": RIGHT,
    }.items():
        doubling.write(f"events/twice/{name}", text)
    entrant = serve().invite("entrant").sign_in()
    assert entrant.enter("print(2)", "twice", "checks")["verdict"] == "accepted"
    verdicts = [entrant.enter(source, "twice")["verdict"] for source in ("print(2)", RIGHT)]
    assert verdicts == ["wrong-answer", "accepted"]
    with zipfile.ZipFile(io.BytesIO(entrant.get("/pack.zip").data)) as pack:
        assert pack.read("events/twice/data/sample/1.in") == b"1\n"
    assert entrant.standings() == doubling.report()["standings"]

    stopped = entrant.enter("print(0)", "twice")["id"]
    assert "1 case failed, so 1 more was not run" in entrant.get(f"/attempts/{stopped}").text
    assert f">python ({platform.python_version()})<" in entrant.get("/events/double").text
    require("pypy3")
    pypy = re.search(r">python \((PyPy [\d.]+)\)<", entrant.get("/events/twice").text)[1]
    assert f"{pypy} runs the Python of problem packages" in doubling.grade("doctor").stdout
