"""A golf round, an optimisation round and an olympiad round, each live from its recipe."""

import pytest

from tests.kit import Contest, require_sandbox, wait_until
from tests.release.test_docs import BLOCK
from tests.server.kit import Server, at
from tests.tasks.test_recipes import SECTIONS

GOLF = "print(sum(map(int,input())))"
LOOP = "print(sum(range(int(input()) + 1)))"
FORMULA = "n = int(input())\nprint(n * (n + 1) // 2)"
LAZY = "for weight in input().split(): print(weight)"


@pytest.fixture
def live(tmp_path):
    """Serves a recipe's files, with more keys in its `contest.yaml`."""
    require_sandbox("auto")
    servers = []

    def start(title, settings=""):
        contest = Contest(tmp_path / "contest")
        files = {file: text for file, _, text in BLOCK.findall(SECTIONS[title]) if file}
        files["contest.yaml"] = files.get("contest.yaml", "title: A round\n") + settings
        for file, text in files.items():
            contest.write(file, text)
        servers.append(server := Server(contest))
        return server, server.invite("one").sign_in(), server.invite("two").sign_in()

    yield start
    for server in servers:
        server.stop()


def points(person):
    return {each["contestant"]: each["points"] for each in person.standings()}


def test_golf(live):
    server, one, two = live("Code golf")
    first = one.enter(GOLF.ljust(56), "digits")
    assert (first["verdict"], first["points"], first["value"]) == ("accepted", 100, 56)
    assert two.enter("print(10)", "digits")["points"] == 0
    assert two.enter(GOLF, "digits")["best"] == 28
    assert points(server.visitor()) == {"two": 100, "one": 50}
    assert one.standings()[1]["values"] == {"digits": {"value": 56, "best": 28}}
    assert one.verdict(first["id"])["points"] == 50
    page = one.get(f"/attempts/{first['id']}").words
    assert "50 of 100 points" in page
    assert "56 bytes (best 28)" in page
    assert "best 28 bytes · you have 50 of 100 points" in one.get("/events").words
    wait_until(lambda: "50 56 bytes" in server.visitor().get("/").words)
    assert "2 of 2 solved it" in one.get("/").words

    (mine := server.contest.root.parent / "digits.py").write_text(GOLF.ljust(35))
    sent = server.contest.grade(
        "submit", mine, "--server", server.url, env={"GRADE_CODE": one.code}
    )
    assert sent.stdout == "digits.py  accepted  80 of 100 points  35 bytes (best 28)\n"
    report = server.contest.report(kept=True)
    assert [each["points"] for each in report["standings"]] == [100, 80]
    assert "digits" not in server.contest.grade("log").stdout  # a new best is no edit


def test_a_frozen_best_is_known_to_the_jury_alone(live):
    server, one, two = live("Code golf", f"start: {at(hours=-2)}\nfreeze: {at(hours=-1)}\n")
    jury = server.invite("chair", "--jury").sign_in()
    stamp = at(minutes=-90).removesuffix(" UTC").replace("-", "").replace(":", "").replace(" ", "T")
    server.contest.entry("one", f"digits@{stamp}Z.py", GOLF.ljust(7770))
    jury.apply()
    wait_until(lambda: points(one).get("one") == 100)
    frozen = two.enter(GOLF.ljust(777), "digits")
    assert (frozen["points"], frozen["value"], frozen["best"]) == (100, 777, 7770)
    assert points(jury) == {"two": 100, "one": 10}
    assert points(one) == points(two) == {"one": 100, "two": 0}
    later = one.enter(GOLF.ljust(15540), "digits")
    assert (later["points"], later["best"]) == (50, 7770)
    for path in ("/", "/events", "/events/digits", "/attempts", f"/attempts/{later['id']}"):
        assert "7,770" in (words := one.get(path).words)
        assert "777" not in words
    assert "best 777" in jury.get(f"/attempts/{later['id']}").words


def test_on_their_own_clocks_nobody_learns_the_best(live):
    _, one, two = live("Code golf", "duration: 60\n")
    for person in (one, two):
        person.post("/start")
    two.enter(GOLF, "digits")
    answer = one.enter(GOLF.ljust(56), "digits")
    assert (answer["points"], answer["best"]) == (100, None)
    assert "up to 100 of 100 points" in one.get(f"/attempts/{answer['id']}").words


def test_optimisation(live):
    server, one, two = live("The best answer wins")
    jury = server.invite("chair", "--jury").sign_in()
    one.enter((server.contest.root / "right/boxes.py").read_text(), "boxes")
    lazy = two.enter(LAZY, "boxes")
    assert lazy["points"] == 47.619048
    assert (lazy["value"], lazy["best"], lazy["value-cases"]) == (11, 5, 2)
    assert "Value 11 (best 5) on 2 cases" in two.get(f"/attempts/{lazy['id']}").words
    assert "Value 19 (best 9)" in jury.get(f"/attempts/{lazy['id']}").words
    assert "values" not in two.standings()[1]
    check = two.enter(LAZY, "boxes", "checks")
    assert (check["value"], check["best"]) == (11, 5)

    server.contest.write("events/boxes/event.yaml", "title: Boxes\npoints: 100\nobjective: max")
    page = jury.waiting()
    assert "The objective of boxes becomes max." in page
    assert points(one) == {"one": 100, "two": 47.619048}
    jury.apply(page)
    wait_until(lambda: points(one) == {"two": 100, "one": 47.619048})


@pytest.mark.parametrize("feedback", ["public", "verdict"])
def test_olympiad(live, feedback):
    server, one, two = live("An olympiad round", f"feedback: {feedback}\n")
    assert [one.enter(each, "total")["points"] for each in (LOOP, FORMULA)] == [40, 60]
    two.enter(FORMULA, "total")
    assert points(server.visitor()) == {"one": 100, "two": 60}
    page = one.get("/events/total/attempts").words
    assert "Together 100 of 100 points" in page
    for told in ("small 40 + large 60", "counts for small", "counts for large"):
        assert (told in page) == (feedback == "public")
    assert "you have 100 of 100 points" in one.get("/events").words
    assert "small" not in one.get("/api/standings").text
