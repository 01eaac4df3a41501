"""Questions, answers and announcements, and the accounts of those who send them."""

import re

import pytest

from tests.record.kit import log
from tests.server.kit import RIGHT, Person, people


@pytest.fixture
def cast(serve, doubling):
    """An asker, a bystander and two judges."""
    doubling.entry("entrant", "contestant.yaml", {"name": "Sample team 10", "members": ["Zoë"]})
    doubling.entry("other", "contestant.yaml", {"name": "Sample team 9"})
    entrant, chair = people(server := serve())
    return (
        entrant,
        server.invite("other").sign_in(),
        chair,
        server.invite("deputy", "--jury").sign_in(),
    )


def code_in(reply):
    return re.search(r'id="code"[^>]*>([^<]+)', reply.text)[1]


def test_a_second_answer_clashes_and_a_question_is_reworded_for_the_others(cast):
    asker, other, chair, deputy = cast
    asker.post("/questions", text="Our code is print(7). Can n be 0?")
    chair.post("/jury/questions/1", text="No.", revision="0")
    clash = deputy.post("/jury/questions/1", text="Yes.", revision="0")
    assert (clash.status, "chair has written “No.”" in clash.words) == (409, True)
    assert "Yes." not in asker.get("/questions").text

    deputy.post("/jury/questions/1", text="Yes.", revision="1", question="Can n be 0?", public="")
    assert re.search(r"Can n be 0\? The jury, to everyone ?Yes", other.get("/questions").words)
    assert "print(7)" not in other.get("/questions").text
    assert "print(7)" in asker.get("/questions").text

    chair.post("/jury/questions/1", text="Yes, and 1.", revision="2")
    assert "Yes, and 1." in other.get("/status").text
    assert chair.post("/jury/questions/1", text="No.", revision="9" * 30).status == 409
    chair.post("/jury/questions/1", withdraw="", revision="3")
    assert "1 open question" in deputy.get("/status").text
    assert not re.search("Can n|Yes", other.get("/questions").text)


def test_an_announcement_is_edited_and_withdrawn_and_the_log_keeps_it(cast, doubling):
    entrant, _, chair, deputy = cast
    for _ in range(2):
        chair.post("/jury/announcements", text="Lunch is at one.")
    assert "1 new message: Lunch is at one." in entrant.get("/status").words
    entrant.get("/questions")
    deputy.post("/jury/questions/1", text="Lunch is at two.", revision="1")
    assert "1 new message: Lunch is at two." in entrant.get("/status").words
    chair.post("/jury/questions/1", withdraw="", revision="2")
    seen = entrant.get("/status").words + entrant.get("/questions").words
    assert ("Lunch" in seen, "The jury has withdrawn this." in seen) == (False, True)
    assert [(each["author"], each["details"][0]) for each in log(doubling)["log"]] == [
        ("chair", "to everyone: Lunch is at one."),
        ("deputy", "a message to everyone: was: Lunch is at one.; now: Lunch is at two."),
        ("chair", "a message to everyone: withdrawn; it was: Lunch is at two."),
    ]


def test_a_message_is_read_only_where_it_was_opened(cast):
    entrant, other, chair, _ = cast
    teammate = Person(entrant.server, entrant.code).sign_in()
    chair.post("/jury/announcements", to="entrant", text="Your printer is mended.")
    assert "mended" in entrant.get("/questions", **{"X-Refresh": "1"}).text
    assert "1 new message" in entrant.get("/status").text
    assert "To you alone" in entrant.get("/questions").text
    assert "new message" not in entrant.get("/status").text + other.get("/status").text
    assert "1 new message" in teammate.get("/status").text


def test_a_team_is_found_by_its_shown_name(cast, doubling):
    entrant, _, chair, _ = cast
    refusal = chair.post("/jury/accounts", name="sample  TEAM 10")
    assert (refusal.status, "has an account already" in refusal.text) == (400, True)
    assert 'href="/jury/teams/entrant"' in refusal.text
    assert "looks like a spreadsheet" in chair.post("/jury/accounts", name="teams.csv").text
    assert "entrant has an account already" in doubling.error("invite", "Sample team 10")
    assert entrant.get("/events").status == 200

    doubling.entry("c-1", "contestant.yaml", {"name": "By mail"})
    done = doubling.grade("invite", "by mail")
    assert ("\nc-1," in done.stdout, "is the team in submissions/c-1" in done.stderr) == (
        True,
        True,
    )
    assert "stopped working" not in chair.post("/jury/accounts", name="newcomer").text
    listed = re.findall(r"Sample team \d+", chair.get("/jury/accounts").text)
    assert listed == ["Sample team 9", "Sample team 10"]
    assert re.findall(r"/jury/teams/(\w+)", chair.get("/jury/accounts?q=zoe").text) == ["entrant"]


def test_a_new_code_outlasts_a_reload(cast):
    entrant, _, chair, deputy = cast
    mark = re.search(r'name="mark" value="(\w+)"', chair.get("/jury/teams/entrant").text)[1]
    form = {"name": "entrant", "renew": "", "mark": mark}
    code = code_in(chair.post("/jury/accounts", **form))
    assert code_in(chair.post("/jury/accounts", **form)) == code
    assert deputy.post("/jury/accounts", **form).status == 409
    assert entrant.send(RIGHT).status == 401
    assert Person(chair.server, code).send(RIGHT).status == 201


def test_registering_twice_shows_one_code_but_not_after_signing_out(serve):
    visitor = serve(registration="open").visitor()
    form, before = {"token": visitor.token(), "nickname": "Sample"}, visitor.cookies.output()
    code = code_in(visitor.ask("POST", "/register", form))
    assert code_in(visitor.ask("POST", "/register", form)) == code
    visitor.cookies.load(before.removeprefix("Set-Cookie:"))  # as if the answer had been lost
    assert code_in(visitor.ask("POST", "/register", form)) == code
    assert visitor.get("/events").status == 200
    visitor.post("/sign-out")
    assert visitor.ask("POST", "/register", form).status == 403


def test_a_disabled_account_is_shut_out_until_it_is_enabled(cast, doubling):
    entrant, _, chair, _ = cast
    assert "signed out at once" in chair.get("/jury/accounts/entrant/disable").text
    assert entrant.get("/events").status == 200
    for _ in range(2):
        chair.post("/jury/accounts/entrant/disable")
    assert entrant.get("/events").status == 303
    assert entrant.send(RIGHT).json == {"error": "The jury has disabled this account."}
    assert entrant.post("/sign-in", code=entrant.code).status == 401
    assert chair.post("/jury/accounts/chair/disable").status == 400
    chair.post("/jury/accounts/entrant/enable")
    assert entrant.sign_in().send(RIGHT).status == 201
    assert [each["details"][0] for each in log(doubling)["log"]] == [
        f"the account of Sample team 10 was {change}" for change in ("disabled", "enabled")
    ]


def test_with_no_script_a_refusal_gives_back_what_was_typed(cast):
    reply = (
        cast[0]
        .server.visitor()
        .ask("POST", "/questions", {"text": "Is <i>0</i> even?"}, {"Sec-Fetch-Site": "same-origin"})
    )
    assert (reply.status, "Is &lt;i&gt;0&lt;/i&gt; even?" in reply.text) == (401, True)
