"""Kills, restarts, and what is done to the folder or the clock behind the server's back."""

import fcntl
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from tests.kit import bare_path, lacking, require, require_language, wait_until
from tests.packages.kit import add_package
from tests.record.kit import Mood, forget_cache, log, marks
from tests.server.kit import RIGHT, TWO, WRONG, at, cut_before, people


def restarted(serve, *persons, number=signal.SIGKILL):
    persons[0].server.stop(number)
    server = serve()
    for person in persons:
        person.server = server
    return server


def test_the_first_board_is_right_with_no_cache_and_no_run(serve, doubling):
    mood = Mood(doubling)
    entrant, _ = people(serve(start=at(minutes=-5), ranking="icpc"))
    sent = [entrant.enter(source)["id"] for source in (WRONG, RIGHT)]
    board = entrant.standings()
    mood.sour()
    forget_cache(doubling)
    restarted(serve, entrant)
    assert entrant.standings() == board
    told = [entrant.get(f"/api/attempts/{each}").json["verdict"] for each in sent]
    assert told == ["wrong-answer", "accepted"]


def test_a_resend_is_known_and_a_lost_check_says_so(serve, doubling):
    entrant, _ = people(serve())
    form = {"source": WRONG, "language": ".py", "action": "submit", "receipt": "one"}
    page = entrant.post("/events/double", **form).headers["Location"]
    check = entrant.send(RIGHT, kind="checks").json["id"]
    left = doubling.write("submissions/entrant/.0123456789ab.unfinished", "half")
    restarted(serve, entrant)
    assert entrant.post("/events/double", **form).headers["Location"] == page
    assert [each.suffix for each in left.parent.iterdir()] == [".py"]
    lost = entrant.get(f"/api/checks/{check}")
    assert (lost.status, "server restarts" in lost.json["error"]) == (404, True)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_an_edit_that_was_not_approved_still_waits_after_a_restart(serve, doubling, number):
    entrant, chair = people(serve(start=at(hours=-1), freeze=at(minutes=-1)))
    sent = entrant.enter(WRONG)["id"]
    cut_before(doubling, "contest.yaml", "freeze")
    doubling.event("double", [TWO])
    restarted(serve, entrant, chair, number=number)
    assert entrant.get("/api/standings").json["frozen"]
    assert entrant.verdict(sent)["verdict"] == entrant.enter("print(+4)")["verdict"] != "accepted"
    assert chair.apply().status == 303
    assert entrant.standings()[0]["points"] == 1


def test_a_broken_file_does_not_keep_a_killed_server_down(serve, doubling):
    entrant, chair = people(serve())
    entrant.server.stop(signal.SIGKILL)
    doubling.write("expected/double.yaml", "cases: [unclosed")
    entrant.server = chair.server = serve()
    assert entrant.enter(RIGHT)["verdict"] == "accepted"
    wait_until(lambda: "An edit was not taken" in chair.get("/status").text)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_an_edit_with_no_server_counts_after_a_stop_or_once_applied(serve, doubling, number):
    entrant, _ = people(serve())
    sent = entrant.enter(WRONG)["id"]
    entrant.server.stop(number)
    doubling.event("double", [TWO | {"name": "new"}])
    if number == signal.SIGKILL:
        assert "A restarted server keeps the old ones" in doubling.grade("events/").stderr
        doubling.grade("apply")
    entrant.server = serve()
    assert entrant.verdict(sent)["verdict"] == "accepted"
    changes = wait_until(lambda: [marks(each) for each in log(doubling)["log"] if each["changes"]])
    assert changes == [{"entrant": ("wrong-answer", "accepted")}]


def test_an_edit_in_mid_start_is_not_approved_by_a_restart(serve, doubling):
    """The plugin makes it, as it is loaded."""
    times = {"start": at(hours=-1), "freeze": at(minutes=-1)}
    path = doubling.root / "contest.yaml"
    thaws = f"if 'freeze' in open({str(path)!r}).read(): open({str(path)!r}, 'w').write('title: A')"
    doubling.write("events/double/plugin.py", thaws)
    server = serve(**times)
    wait_until(lambda: "An edit waits" in server.log.read_text())
    restarted(serve, visitor := server.visitor())
    assert visitor.get("/api/standings").json["frozen"]


def test_empty_folders_are_part_of_what_was_approved(serve, doubling):
    (doubling.root / "expected/tree/inner").mkdir(parents=True)
    doubling.event("double", [{"name": "a", "files": {"in": "tree"}, "expect": "['inner']"}])
    entrant, _ = people(serve())
    sent = entrant.enter("import os; print(os.listdir('in'))")
    entrant.server.stop(signal.SIGKILL)
    for folder in ("expected/tree/another", "events/next"):
        (doubling.root / folder).mkdir()
    entrant.server = serve()
    assert entrant.verdict(sent["id"])["verdict"] == sent["verdict"] == "accepted"


def test_a_crash_derives_no_time_limit_unasked(serve, doubling):
    """The package's one solution is in a language that the first server lacks."""
    require_language("c")
    right = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", 2 * n); }'
    add_package(doubling, "package", limits={}).solution("accepted/right.c", right)
    _, chair = people(serve(wrapper=["env", f"PATH={bare_path(doubling.root.parent)}"]))
    restarted(serve, chair)
    assert "It fixes the time limit of package" in chair.waiting()
    assert not (doubling.root / "time-limits.yaml").exists()


def test_with_no_server_apply_shows_an_edit_that_is_not_the_previewed_one(serve, doubling):
    _, chair = people(serve(feedback="verdict"))
    doubling.write("contest.yaml", {"feedback": "full"})
    chair.waiting()
    chair.server.stop()
    doubling.write("contest.yaml", {"feedback": "verdict"})
    doubling.event("double", [TWO])
    assert "the cases of double: was 3 cases; now 1 case" in doubling.error("apply")
    assert log(doubling)["log"] == []
    doubling.grade("apply")
    assert log(doubling)["log"][0]["cautions"] == []


@pytest.mark.parametrize("is_edited_again", [False, True])
def test_with_no_server_a_preview_stands_only_for_its_own_files(serve, doubling, is_edited_again):
    secret = {"name": "secret", "input": "5", "expect": "10", "hidden": True}
    doubling.event("double", [TWO, secret])
    _, chair = people(serve())
    doubling.event("double", [TWO, secret | {"expect": "1"}])
    chair.waiting()
    chair.server.stop()
    if is_edited_again:
        doubling.event("double", [TWO, secret | {"hidden": False}])
        assert "has changed since its preview" in doubling.error("apply")
    else:
        assert "would fail" in doubling.grade("apply").stdout
    assert len(log(doubling)["log"]) == (not is_edited_again)


def test_a_stash_loses_nothing_and_lets_no_second_server_in(serve, doubling):
    require("git")

    def git(*words):
        who = ["-c", "user.name=Sample", "-c", "user.email=sample@example.org"]
        subprocess.run(["git", *who, *words], cwd=doubling.root, check=True, capture_output=True)

    server = serve()
    for words in (["init"], ["add", "events", "expected"], ["commit", "-m", "A sample"]):
        git(*words)
    entrant, chair = people(server)
    (doubling.root / ".gitignore").unlink()  # or git would leave the databases alone
    entrant.enter(RIGHT)
    board = entrant.standings()
    git("stash", "-u")
    assert "another server has this contest" in doubling.error("serve", "--port", "0")
    page = chair.waiting()
    assert "record.db was removed while the server ran" in page and "removed</span>" in page
    assert entrant.sign_in().standings() == board
    restarted(serve, entrant, chair)
    assert entrant.sign_in().standings() == board


def test_a_database_that_is_swapped_is_kept_aside_and_none_is_locked(serve, doubling, tmp_path):
    server = serve()
    older = shutil.copy(doubling.root / "server.db", tmp_path)
    entrant, chair = people(server)
    with (doubling.root / "server.db").open() as file:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)  # on NFS, ours would block SQLite's
    Path(older).replace(doubling.root / "server.db")
    assert entrant.sign_in().enter(RIGHT)["verdict"] == "accepted"
    assert "data was replaced" in chair.get("/status").text
    (aside,) = doubling.root.glob("server.db.replaced-*")
    wait_until(lambda: aside.name in doubling.grade("log", env={"COLUMNS": "200"}).stdout)


def test_attempts_keep_their_order_when_the_clock_steps_back(serve, doubling, tmp_path):
    if not (library := next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)):
        lacking("faketime")
    (offset := tmp_path / "offset").write_text("+0")
    faked = [
        *("env", f"LD_PRELOAD={library}", f"FAKETIME_TIMESTAMP_FILE={offset}"),
        *("FAKETIME_NO_CACHE=1", "FAKETIME_DONT_FAKE_MONOTONIC=1", "NO_FAKE_STAT=1"),
        "FAKETIME_FORCE_MONOTONIC_FIX=0",
    ]
    times = {"start": at(hours=-1), "freeze": at(minutes=-1), "ranking": "icpc"}
    entrant, chair = people(serve(wrapper=faked, **times))
    received = [entrant.enter(WRONG)["received"]]
    offset.write_text("-600")
    received.append(entrant.enter(f"{WRONG}  # again")["received"])
    assert "clock was set back" in chair.get("/jury").text
    entrant.server.stop(signal.SIGKILL)
    entrant.server = chair.server = serve(wrapper=faked)
    received.append(entrant.enter(RIGHT)["received"])
    assert received == sorted(received)
    assert chair.standings()[0]["tries"]["double"]["judged"] == 3
    assert entrant.standings()[0]["solved"] == 0


def test_a_proxy_is_known_by_its_name_or_refused(serve, doubling):
    server = serve("--proxy", "localhost")
    reply = server.visitor().get("/sign-in", **{"X-Forwarded-Proto": "https"})
    assert "Secure" in reply.headers["Set-Cookie"]
    server.stop()
    for name in ("*", "::1"):
        assert "must name one IPv4 address" in doubling.error("serve", "--port", 0, "--proxy", name)


@pytest.mark.parametrize("make", [lambda path: path.symlink_to("main.py"), os.mkfifo])
def test_an_entry_that_was_refused_for_a_link_or_a_pipe_stays_refused(serve, doubling, make):
    make(doubling.entry("one", "double/main.py", RIGHT).with_name("other.py"))
    serve().stop(signal.SIGKILL)
    doubling.write("contest.yaml", {"feedback": "full"})
    visitor = serve().visitor()
    (waiting,) = wait_until(lambda: log(doubling)["waiting"])
    assert (waiting["files"], waiting["changes"]) == (["contest.yaml"], [])
    assert visitor.standings() == []
