"""The jury's buttons: what each previews, writes and logs, and that none overwrites anybody."""

import io
import re
import signal
import stat
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import yaml

from grader.files.times import parse_time
from tests.kit import wait_until
from tests.record.kit import Mood, log
from tests.server.kit import RIGHT, TWO, WRONG, at, people

KEEP = {"keep-length": "on"}
WRITTEN = """\
# The winter round
ranking: icpc   # as last year
start: {start}  # doors open earlier
freeze: {freeze}  # the last hour
end: {end}
"""


@pytest.fixture
def running(serve, doubling):
    """A contestant and the jury, an hour into a round of three."""
    times = {"start": at(hours=-1), "freeze": at(hours=1), "end": at(hours=2)}
    doubling.write("contest.yaml", WRITTEN.format(**times))
    doubling.entry("entrant", "contestant.yaml", "# Seat 4\nname: Sample team\n")
    return people(serve())


def settings(contest):
    return yaml.safe_load((contest.root / "contest.yaml").read_text())


def minutes_between(contest, first, second):
    times = settings(contest)
    return (parse_time(times[second]) - parse_time(times[first])) / timedelta(minutes=1)


def test_a_round_runs_from_its_start_to_final_results(serve, doubling):
    times = {"start": at(days=9), "freeze": at(days=9, hours=2), "end": at(days=9, hours=3)}
    doubling.write("contest.yaml", WRITTEN.format(**times))
    entrant, chair = people(serve())
    assert "its events become public" in chair.preview("start").words
    assert entrant.send(RIGHT).status == 403

    chair.decide("start", **KEEP)
    assert minutes_between(doubling, "start", "end") == pytest.approx(180, abs=0.1)
    assert "extends the contest by 20 minutes" in chair.decide("extend", minutes=20)
    with zipfile.ZipFile(io.BytesIO(entrant.get("/pack.zip").data)) as pack:
        (event,) = (name for name in pack.namelist() if name.endswith("event.yaml"))
        assert yaml.safe_load(pack.read(event))["deadline"] == settings(doubling)["end"]
    chair.decide("freeze")
    wait_until(lambda: entrant.get("/api/standings").json["frozen"])
    assert entrant.enter(RIGHT)["verdict"] == "accepted"
    assert "cannot be final while a clock runs" in chair.preview("final").words
    chair.decide("end")
    wait_until(lambda: "The contest is over" in entrant.get("/status").text)
    assert "wait for the thaw" in chair.decide("publish-references")
    assert entrant.standings()[0]["solved"] == 0
    assert "Reference solutions" not in entrant.get("/events/double").text

    assert "thaws the board" in chair.decide("thaw")
    chair.decide("final")
    assert entrant.get("/api/standings").json["final"]
    assert entrant.standings()[0]["solved"] == 1
    assert entrant.standings() == doubling.report()["standings"]
    assert "Reference solutions" in entrant.get("/events/double").text
    assert "reopen them first" in chair.preview("extend", minutes=5).words
    written = (doubling.root / "contest.yaml").read_text()
    assert re.findall("#.*", written) == re.findall("#.*", WRITTEN)
    assert [each["author"] for each in log(doubling)["log"]] == ["chair"] * 7


def test_a_start_takes_the_pauses_along_and_says_what_stays(serve, doubling):
    times = [at(days=1, hours=n) for n in range(4)]
    pauses, events = (
        [{"from": times[1], "to": times[2]}],
        [{"name": "double", "deadline": times[3]}],
    )
    _, chair = people(serve(start=times[0], end=times[3], pauses=pauses, events=events))
    assert "keep a deadline of their own, which only an edit moves: double" in chair.decide(
        "start", **KEEP
    )
    now = settings(doubling)
    paused = parse_time(now["pauses"][0]["from"]) - parse_time(now["start"])
    assert paused / timedelta(minutes=1) == pytest.approx(60, abs=0.1)


def test_a_key_that_others_hang_on_is_left_for_an_editor(serve, doubling):
    doubling.write(
        "contest.yaml", f"start: &s {at(hours=-1)}\nfreeze: *s\nend: {at(hours=1)} # * &"
    )
    _, chair = people(serve())
    assert "Freeze has a YAML anchor or alias" in chair.preview("thaw").words
    chair.decide("extend", minutes=5)


def test_a_pause_gives_its_time_back_and_no_more(running, doubling):
    entrant, chair = running
    chair.decide("pause", minutes=30, **KEEP)
    chair.decide("pause", minutes=10, **KEEP)
    assert "Paused" in entrant.get("/status").text
    assert minutes_between(doubling, "start", "end") == pytest.approx(220, abs=0.1)
    chair.decide("resume", **KEEP)
    assert "Paused" not in entrant.get("/status").text
    (pause,) = settings(doubling)["pauses"]
    paused = (parse_time(pause["to"]) - parse_time(pause["from"])) / timedelta(minutes=1)
    assert minutes_between(doubling, "start", "end") == pytest.approx(180 + paused, abs=0.05)
    assert minutes_between(doubling, "freeze", "end") == pytest.approx(60, abs=0.05)
    assert chair.preview("resume").status == 409


def test_a_ruling_is_previewed_replaced_and_withdrawn(running, doubling):
    entrant, chair = running
    first, _ = (entrant.enter(source)["id"] for source in (WRONG, RIGHT))
    before = (doubling.root / "contest.yaml").read_bytes()
    assert "Give a reason" in chair.preview("ruling", attempt=first, verdict="accepted").words
    reason = 'It\'s fine: #1, {really} <b>"so"</b>'
    preview = chair.preview("ruling", attempt=first, verdict="accepted", reason=reason)
    assert "wrong answer → accepted" in preview.words
    assert (doubling.root / "contest.yaml").read_bytes() == before

    for verdict, penalty in (("accepted", 60), ("rejected", 80), ("ignored", 60), ("none", 80)):
        chair.decide("ruling", attempt=first, verdict=verdict, reason=reason)
        assert chair.standings() == doubling.report()["standings"]
        assert chair.standings()[0]["penalty"] - penalty in (0, 1)
        assert [r["reason"] for r in settings(doubling).get("rulings", ())] in ([reason], [])
    assert (doubling.root / "contest.yaml").read_bytes() == before
    assert "for Sample team (entrant): withdrawn" in chair.get("/jury/log").words


def test_a_late_entry_is_judged_for_its_preview(serve, doubling):
    doubling.entry("entrant", "double@20200101T120000Z.py", RIGHT)
    _, chair = people(serve(end="2020-01-01 11:00 UTC"))
    (identity,) = re.findall(r'"/attempts/(\w+)"', chair.get("/jury/attempts").text)
    assert "→ accepted" in chair.decide("ruling", attempt=identity, verdict="on-time")
    assert chair.standings()[0]["points"] == 1


def test_a_team_gets_time_loses_its_rank_and_is_disqualified(running, doubling):
    entrant, chair = running
    entrant.enter(RIGHT)
    chair.decide("extra-time", contestant="entrant", minutes=20)
    chair.decide("end")
    wait_until(lambda: "The contest is over" in chair.get("/status").text)
    assert entrant.enter(WRONG)["counts"]
    assert "now unranked" in chair.decide("status", contestant="entrant", status="unranked")
    assert chair.standings() == doubling.report()["standings"]
    chair.decide("status", contestant="entrant", status="disqualified")
    assert (chair.standings(), entrant.send(RIGHT).status) == ([], 403)
    assert (doubling.root / "submissions/entrant/contestant.yaml").read_text() == (
        "# Seat 4\nname: Sample team\nextra-time: 20\nstatus: disqualified\n"
    )
    chair.server.invite("newcomer")
    chair.decide("extra-time", contestant="newcomer", minutes=5)
    assert [each["contestant"] for each in chair.standings()] == ["newcomer"]
    assert chair.preview("extra-time", contestant="../events", minutes=5).status == 404


def test_a_team_is_disqualified_while_its_loops_fill_the_queue(serve, doubling):
    doubling.event("double", [TWO], limits={"time": 50})
    entrant, chair = people(serve())
    entrant.enter(RIGHT)
    assert [entrant.send(f"while {n}: pass").status for n in (1, 2, 3)] == [201] * 3
    chair.decide("status", contestant="entrant", status="disqualified")
    assert chair.standings() == []


def test_two_judges_never_overwrite_each_other(running, doubling):
    entrant, chair = running
    deputy = chair.server.invite("deputy", "--jury").sign_in()
    one, two = (entrant.enter(f"print({n})")["id"] for n in (1, 2))
    previews = [
        chair.preview("ruling", attempt=one, verdict="ignored"),
        deputy.preview("ruling", attempt=two, verdict="ignored"),
        deputy.preview("ruling", attempt=one, verdict="accepted", reason="Why not"),
    ]
    with ThreadPoolExecutor() as threads:
        replies = list(threads.map(lambda who, page: who.confirm(page), (chair, deputy), previews))
    assert [each.status for each in replies] == [303, 303]
    clash = deputy.confirm(previews[2])
    assert (clash.status, "A ruling, by chair" in clash.words) == (409, True)
    assert [each["verdict"] for each in settings(doubling)["rulings"]] == ["ignored"] * 2

    mine, theirs = (each.preview("extend", minutes=10) for each in (chair, deputy))
    assert [chair.confirm(mine).status, chair.confirm(mine).status] == [303, 303]
    assert (clash := deputy.confirm(theirs)).status == 409
    assert minutes_between(doubling, "start", "end") == pytest.approx(190, abs=0.1)
    assert deputy.confirm(clash).status == 303
    assert minutes_between(doubling, "start", "end") == pytest.approx(200, abs=0.1)


def test_nobodys_editor_is_overwritten_and_none_undoes_a_decision_unseen(running, serve, doubling):
    _, chair = running
    path = doubling.root / "contest.yaml"
    in_the_editor, preview = path.read_text(), chair.preview("extend", minutes=10)
    path.write_text(saved := f"{in_the_editor}feedback: full\n")
    refusal = chair.confirm(preview)
    assert (refusal.status, path.read_text()) == (409, saved)
    assert "Somebody has edited contest.yaml" in refusal.words
    chair.apply()
    chair.decide("extend", minutes=10)
    assert settings(doubling)["feedback"] == "full"

    chair.server.stop()
    chair.server = serve()
    path.write_text(f"{saved}title: From an older copy\n")
    assert "It undoes what chair decided about end" in chair.waiting()
    assert "From an older copy" not in chair.get("/").text


def test_an_edit_that_waits_neither_blocks_a_decision_nor_slips_in(running, serve, doubling):
    entrant, chair = running
    lucky = entrant.enter(WRONG)["id"]
    doubling.event("double", [TWO])
    chair.waiting()
    later = entrant.enter("print(5)")["id"]
    chair.decide("ruling", attempt=later, verdict="ignored")
    assert entrant.verdict(lucky)["verdict"] == "wrong-answer"

    chair.server.stop(signal.SIGKILL)
    entrant.server = chair.server = serve()
    assert entrant.verdict(later)["uncounted"] == "ignored"
    chair.decide("extend", minutes=10)
    assert entrant.verdict(lucky)["verdict"] == "wrong-answer"
    doubling.grade("apply")
    assert entrant.verdict(lucky)["verdict"] == "accepted"
    assert entrant.verdict(later)["uncounted"] == "ignored"


def test_the_file_keeps_its_line_ends_its_zone_its_secrecy_and_its_link(serve, doubling, tmp_path):
    real = tmp_path / "kept.yaml"
    real.write_bytes(
        "\ufeff# Für alle\r\nend:\t2099-07-01 12:00 Europe/Berlin\t# noon\r\n".encode()
    )
    real.chmod(0o600)
    (doubling.root / "contest.yaml").symlink_to(real)
    people(serve())[1].decide("extend", minutes=90)
    assert (
        real.read_bytes().decode()
        == "# Für alle\r\nend: '2099-07-01 13:30 Europe/Berlin'\t# noon\r\n"
    )
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


def test_all_that_a_filter_shows_is_rejudged_and_counts_once_applied(serve, doubling):
    mood = Mood(doubling)
    mood.sour()
    entrant, chair = people(serve())
    deputy = chair.server.invite("deputy", "--jury").sign_in()
    soured, _ = (entrant.enter(source)["id"] for source in (RIGHT, "1 / 0"))
    (doubling.root.parent / "mood").write_text("fair")
    entrant.enter(f"{RIGHT}  # again")
    assert "Rejudge these 2" in chair.get("/jury/attempts?verdict=not-accepted").text

    assert chair.post("/jury/rejudge", verdict="not-accepted", q="ENTR").status == 303
    assert deputy.post("/jury/rejudge", attempt=soured).status == 409
    page = chair.waiting()
    assert "2 attempts run afresh: verdict not accepted, search ENTR" in page
    assert entrant.verdict(soured)["verdict"] == "wrong-answer"
    assert deputy.apply(page).status == 303
    assert entrant.verdict(soured)["verdict"] == "accepted"
    act = next(each for each in log(doubling)["log"] if each["kind"] == "rejudge")
    assert (act["author"], act["details"][1], len(act["changes"])) == ("deputy", "run by chair", 1)


def test_a_rejudge_can_be_cancelled(serve, doubling):
    doubling.event("double", [TWO], limits={"time": 9})
    entrant, chair = people(serve())
    identity = entrant.enter("import time; time.sleep(3); print(4)")["id"]
    chair.post("/jury/rejudge", attempt=identity)
    chair.post(re.search(r'action="(/jury/rejudge/\w+/cancel)"', chair.get("/jury").text)[1])
    assert "rejudge" not in chair.get("/status").text
    assert chair.post("/jury/rejudge").status == 303
    assert "1 attempt run afresh: the whole contest" in chair.waiting()


def test_the_log_says_what_an_edit_by_hand_did(running, doubling):
    entrant, chair = running
    entrant.enter(WRONG)
    ruling = {"contestant": "entrant", "event": "double", "points": 1, "reason": "By mail"}
    end = parse_time(settings(doubling)["end"]) + timedelta(minutes=30)
    doubling.write(
        "contest.yaml",
        settings(doubling) | {"freeze": None, "end": end.isoformat(), "rulings": [ruling]},
    )
    chair.apply()
    words = chair.get("/jury/log").words
    for said in ("thaws the board", "by 30 minutes", "1 point: By mail", " 1 standing changed."):
        assert said in words
    assert "0 results" not in words
