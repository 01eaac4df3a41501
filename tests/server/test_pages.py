"""What the pages of an event and of an attempt show, and running on one's own input."""

import io
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from werkzeug.datastructures import FileStorage

from tests.kit import require_language, wait_until
from tests.server.kit import RIGHT, TWO, WRONG, at, people

HOARDER = "n = int(input()); x = b'x' * ((120 if n > 99 else 30) << 20); print(2 * n)"
NOSY_JUDGE = """
    from pathlib import Path
    from grader import hookimpl

    @hookimpl
    def grader_judge(case):
        Path({path!r}).write_text(case.input)
        return True

    @hookimpl
    def grader_validate(text):
        int(text)
"""


def upload(data, name):
    return FileStorage(io.BytesIO(data if isinstance(data, bytes) else data.encode()), name)


def run(person, source, given, event="double", name="mine.py"):
    fields = {"event": event, "file": upload(source, name), "input": given}
    reply = person.ask("POST", "/api/checks", fields)
    assert reply.status == 201, reply.text
    return person.verdict(reply.json["id"], "checks")


def settled(person, path):
    return wait_until(lambda: 'data-every="200"' not in (page := person.get(path)).text and page)


def test_a_program_runs_on_its_senders_input_and_no_judge_sees_that(serve, doubling, tmp_path):
    seen = tmp_path / "seen"
    doubling.event("double", [TWO | {"hidden": True}], plugin=NOSY_JUDGE.format(path=str(seen)))
    (doubling.root / "events/double/reference.py").unlink()
    entrant, _ = people(serve())
    echo = "import sys; print(repr(sys.stdin.read())); sys.stderr.buffer.write(b'\\xff')"
    answer = run(entrant, echo, "né\r\nno number")
    assert (answer["output"], answer["stderr"]) == ("'né\\nno number\\n'\n", "\\xff")
    assert (answer["verdict"], answer["points"], answer["seconds"] < 2) == (None, None, True)
    assert run(entrant, echo, upload("7\r\n".encode("utf-16"), "in.txt"))["output"] == "'7\\n'\n"
    assert run(entrant, "print(1)", "")["output"] == "1\n"
    assert not seen.exists()
    assert entrant.standings() == []

    crash = run(entrant, "print('so far'); 1 / 0", "1")
    assert (crash["verdict"], crash["output"]) == ("runtime-error", "so far\n")
    assert "ZeroDivisionError" in crash["stderr"]
    assert run(entrant, "def", "1")["verdict"] == "compile-error"
    assert run(entrant, "print('x' * 70_000)", "")["output"].endswith("4,465 more characters)")
    as_attempt = {"event": "double", "file": upload(RIGHT, "mine.py"), "input": "1"}
    assert entrant.ask("POST", "/api/attempts", as_attempt).status == 400


def test_own_input_is_delivered_as_the_event_says_under_a_checks_limits(serve, doubling):
    doubling.event("double", [TWO], input={"file": "numbers.txt"}, limits={"time": 0.2})
    entrant, _ = people(serve("--rate", 3))
    assert (
        run(entrant, "print(open('numbers.txt').read().split())", "1 2")["output"] == "['1', '2']\n"
    )
    assert run(entrant, "while 1: pass", "")["verdict"] == "time-limit"
    assert entrant.enter(RIGHT, kind="checks")["state"] == "done"
    fields = {"event": "double", "file": upload(RIGHT, "mine.py"), "input": "1"}
    assert entrant.ask("POST", "/api/checks", fields).status == 429


@pytest.mark.parametrize("level", ["verdict", "public", "full"])
def test_time_and_memory_are_those_of_the_public_cases(serve, level):
    entrant, chair = people(serve(feedback=level))
    attempt, check = entrant.enter(HOARDER), entrant.enter(HOARDER, kind="checks")
    assert 25 <= check["memory"] <= 35
    if level == "verdict":
        assert (attempt["seconds"], attempt["memory"]) == (None, None)
        assert "MiB" not in entrant.get(f"/attempts/{attempt['id']}").text
    else:
        assert 25 <= attempt["memory"] <= 35
        assert f"{attempt['memory']} MiB at most" in entrant.get(f"/attempts/{attempt['id']}").words
    assert re.search(r"1[12]\d MiB at most\. Only", chair.get(f"/attempts/{attempt['id']}").words)


def test_a_compilers_message_is_unwrapped_and_marked_where_it_is_cut(serve):
    require_language("c")
    entrant, _ = people(serve(feedback="verdict"))
    source = "".join(f"#error {n} {'a long line ' * 12}\n" for n in range(60))
    page = settled(entrant, f"/attempts/{entrant.enter(source, name='mine.c')['id']}").text
    said = re.search(r"The compiler says.*?<code>(.*?)</code>", page, re.S)[1]
    assert f"error: #error 0 {'a long line ' * 11}" in said
    assert re.search(r"\n\(cut here, before [\d,]+ more characters\)$", said)


@pytest.mark.parametrize(
    "name", ["lösung.py".encode("cp1252"), "答案.py".encode("gbk"), "表.py".encode("sjis")]
)
def test_a_file_may_be_named_in_any_encoding(serve, doubling, name):
    entrant, source = serve().invite("entrant"), b"# --b\r\n# caf\xe9\r\n" + RIGHT.encode()
    part = b"--b\r\nContent-Disposition: form-data; name="
    body = b'%s"event"\r\n\r\ndouble\r\n%s"file"; filename="%s"\r\n\r\n%s\r\n--b--\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    reply = entrant.ask("POST", "/api/attempts", body % (part, part, name, source), headers)
    assert entrant.verdict(reply.json["id"])["verdict"] == "accepted"
    assert [path.read_bytes() for path in doubling.root.glob("submissions/*/*")] == [source]


def test_the_same_code_from_a_page_is_one_try_unless_it_is_meant(serve, doubling):
    entrant, _ = people(serve())
    form = {"token": entrant.token(), "action": "submit", "language": ".py", "source": WRONG}

    def submit(**more):
        return entrant.ask("POST", "/events/double", form | more).headers["Location"]

    with ThreadPoolExecutor() as threads:
        (first,) = set(threads.map(lambda _: submit(), range(4)))
    assert submit(source=RIGHT) != submit() == first != submit(receipt="1")
    assert len(list(doubling.root.glob("submissions/*/*"))) == 3
    as_perl = submit(language=".pl", file=upload("print 2 * <STDIN>", "mine.txt"))
    assert entrant.verdict(as_perl.rpartition("/")[2])["language"] == "perl"


def test_an_events_page_lists_the_tries_and_the_languages(serve):
    entrant, _ = people(serve(start=at(minutes=-7.2), ranking="icpc"))
    for source in ("def", WRONG, RIGHT, "print(0)"):
        entrant.enter(source)
    words = entrant.get("/events/double").words
    roles = re.findall(r"minute [78] · [\d: -]+ UTC · python · (.*?(?:solve|try))", words)
    assert roles == [
        "came after the solve",
        "counts as the solve",
        "counts as a try",
        "costs no try",
    ]
    assert not re.search(
        r"\bpoints?\b", words + entrant.get("/").words + entrant.get("/attempts").words, re.I
    )
    wait_until(lambda: re.search(r"perl 5\.\d+.*? Run perl ", entrant.get("/events/double").words))


def test_a_source_is_coloured_offered_again_and_compared(serve):
    entrant, chair = people(serve())
    body = "".join(f"# line {n}\n" for n in range(2000))
    source = f"\n{body}print('</textarea><b>a@example.org</b>')\n"
    entrant.enter(f"\n{body}{WRONG}\n")
    identity = entrant.enter(source)["id"]
    page = entrant.get(f"/attempts/{identity}")
    assert '<span class="comment"># line 7' in page.text
    assert re.search(r'class="numbers"[^>]*>1\n2\n[\d\n]*\n2002<', page.text)
    assert "<b>a@" not in page.text
    assert "Changes" not in page.text
    assert entrant.get(f"/attempts/{identity}/source").text == source
    again = entrant.get(f"/events/double?attempt={identity}")
    assert "# line 1999 print('</textarea><b>a@example.org</b>')" in again.words
    changes = chair.get(f"/attempts/{identity}").words.partition("Changes")[2]
    assert "From line 1,999 # line 1997 # line 1998 # line 1999 -print(4) +print(" in changes


def test_the_jury_downloads_whole_cases(serve, doubling):
    large = "7\n" + "padding\n" * 100_000
    doubling.write("expected/large.txt", large)
    cases = [
        TWO | {"files": {"in/a b.txt": {"text": "x"}}},
        {"name": "../large", "input-file": "large.txt", "expect": "14", "hidden": True},
    ]
    doubling.event("double", cases)
    entrant, chair = people(serve())
    page = chair.get(f"/jury/attempts/{entrant.enter(WRONG)['id']}/cases/2").text
    assert "the first 100,000 characters" in page
    assert chair.get(re.search(r'href="([^"]*/input)"', page)[1]).text == large
    links = re.findall(r'href="([^"]*)" download', chair.get("/jury/events/double/cases").text)
    assert [chair.get(link).text for link in links[1:4]] == ["2", "4", "x"]
    with zipfile.ZipFile(io.BytesIO(chair.get(links[0]).data)) as archive:
        assert archive.read("2-large/input").decode() == large
        assert "1-two/work/in/a b.txt" in archive.namelist()


def test_own_input_comes_with_only_the_shared_files_that_are_public(serve, doubling):
    shared = {"open.txt": {"text": "words"}, "data.txt": {"text": "secret"}}
    cases = [
        TWO | {"files": {"data.txt": {"text": "sample"}}},
        TWO | {"name": "big", "hidden": True},
    ]
    doubling.event("double", cases)
    doubling.write("expected/double.yaml", {"files": shared, "cases": cases})
    listing = "import glob; print(glob.glob('*.txt'))"
    assert run(serve().invite("entrant"), listing, "")["output"] == "['open.txt']\n"
