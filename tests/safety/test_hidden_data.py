"""What a contestant or the public can see is independent of hidden data, but for verdicts."""

import fcntl
import json
import re
import zipfile

import pytest

from tests.kit import Contest, grade, require_language
from tests.packages.kit import CURRENT, RIGHT, add_package
from tests.pinned.support import files
from tests.safety.programs import DOUBLES, file_name
from tests.server.kit import WRONG, at

PUBLIC = {"name": "two", "input": "2", "expect": "4"}
# Each is right on the public case, and tries to bring the hidden input out through its check.
SMUGGLERS = {
    "double.pl": """
        BEGIN { $| = 1;
            if ($^C) { print STDERR "saw ", $$ % 1000, " at entry.pl line 1.\\n"; exit 1 }
            chomp($x = <STDIN>);
            if ($x != 2) { print STDERR "saw $x at entry.pl line 1.\\n";
                for (1 .. 2000) { last if ($p + 1) % 1000 == $x; $p = fork or kill 9, $$; wait }
                exit 1 } }
        print 2 * $x;
    """,
    "double.sh": "read n; ((n == 2)) && echo 4 && exit; ((n % 2)) && exit 1\nif then",
    "double.py": "n = int(input())\nassert n == 2, n\nprint(4)",
}


def hide(contest, number):
    """Give the event a hidden case that every entry fails, and that says `number` all over."""
    secret = {"name": f"is-{number}", "group": f"of-{number}", "input": number, "expect": number}
    contest.event("double", [PUBLIC, secret | {"hidden": True}])


def test_in_every_language(serve, doubling, languages, sandbox, tmp_path):
    entries = [(file_name(name), DOUBLES[name]) for name in languages] + [*SMUGGLERS.items()]
    for place, (file, source) in enumerate(entries):
        doubling.entry(f"team{place}", file, source)
    (doubling.root / "events/double/reference.py").unlink()
    seen, codes = [], {}
    for number in (737, 246):
        hide(doubling, number)
        site = tmp_path / f"site-{number}"
        doubling.grade("events/", "--format", "site", "--output", site, "--sandbox", sandbox)
        server = serve("--sandbox", sandbox)
        if not codes:
            rows = doubling.grade("invite", *(f"team{n}" for n in range(len(entries)))).stdout
            codes = dict(row.split(",") for row in rows.split()[1:])
        told = {}
        for who, code in codes.items():
            (team := server.visitor()).code = code
            identity = re.search(r"/attempts/(\w+)", team.sign_in().get("/attempts").text)[1]
            told[who] = team.verdict(identity)
            assert [each["name"] for each in told[who]["failures"]] == ["hidden case 1"], told[who]
        seen.append((files(site), told))
        server.stop()
    assert seen[0] == seen[1]


@pytest.mark.parametrize("settings", [{"feedback": "verdict"}, {"ranking": "icpc"}])
def test_a_verdict_alone_is_all_that_anyone_is_told(serve, doubling, settings, tmp_path):
    entrant = serve(start=at(minutes=-1), **settings).invite("entrant")
    told = entrant.enter(WRONG)
    assert (told["verdict"], told["feedback"], told["failures"]) == ("wrong-answer", "", [])
    doubling.grade("events/", "--format", "site", "--output", tmp_path / "site")
    (page,) = files(tmp_path / "site/contestants").values()
    report = doubling.grade("events/", "--contestant", "entrant", "--format", "gradescope").stdout
    for shown in (page.decode(), report):
        assert "wrong answer" in shown.lower()
        assert not re.search("hidden case|five|secret", shown)
    assert "Input of five" in entrant.enter(WRONG, kind="checks")["feedback"]
    assert "was never closed" in entrant.enter("print(")["feedback"]


@pytest.mark.slow
def test_no_note_depends_on_what_is_printed_on_hidden_cases(serve, doubling):
    cases = [{"name": f"n{n}", "input": n, "expect": 2 * n, "hidden": n > 2} for n in range(1, 5)]
    doubling.event("double", cases, input={"file": "in.txt"})
    entrant = serve().invite("one")
    for hidden_output in ("0", "1"):
        told = entrant.enter(f"print({hidden_output} if int(open('in.txt').read()) > 2 else 0)")
        assert "it gives one output for every input" in told["note"]


def test_a_compile_error_is_shown_where_every_case_is_hidden(serve, doubling):
    require_language("perl")
    doubling.event("double", [PUBLIC | {"hidden": True}])
    entrant = serve(feedback="verdict").invite("entrant")
    for name, source in (("a.py", "print(2 *)"), ("a.pl", "print 2 * (;")):
        told = entrant.enter(source, name=name)
        assert told["verdict"] == "compile-error"
        assert "On stderr" in told["feedback"]
    early = "BEGIN { $n = <STDIN> or die 'no input' } print 2 * $n"
    assert entrant.enter(early, name="a.pl")["verdict"] == "accepted"


def test_no_lock_passes_from_one_sandbox_to_another(contest, sandbox):
    """The test stands for the hidden case, and holds the lock."""
    (shared := contest.root.parent / "shared.txt").touch()
    python = {"python": {"program": "python3", "readable": str(shared)}}
    contest.write("contest.yaml", {"languages": python})
    contest.event("peek", [{"name": "a", "expect": "free"}])
    peek = f"""
        import fcntl
        for lock in (fcntl.flock, fcntl.lockf):
            lock(open("{shared}"), fcntl.LOCK_SH | fcntl.LOCK_NB)
        print("free")
    """
    contest.entry("one", "peek.py", peek)
    with shared.open("w") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        fcntl.lockf(held, fcntl.LOCK_EX)
        assert contest.verdicts("--sandbox", sandbox) == {"one": "accepted"}


def test_gradescope_grades_one_entry_for_an_event(doubling):
    for second in range(4):
        doubling.entry("student", f"double@20260101T00000{second}Z.py", f"exit({second})")
    report = json.loads(doubling.grade("events/", "--format", "gradescope").stdout)
    assert [test["name"] for test in report["tests"]] == ["Double (double@20260101T000003Z.py)"]
    assert report["output"].count("only one entry for double is graded here") == 3


@pytest.mark.parametrize("key", [None, True])
def test_the_server_shows_references_only_when_it_is_told_to(serve, key):
    entrant = serve(end=at(minutes=-1), **{"publish-references": key}).invite("one").sign_in()
    assert ("Reference solutions" in entrant.get("/events/double").text) == bool(key)


JUDGE = """
    import json
    from pathlib import Path
    from grader import hookimpl

    @hookimpl
    def grader_generate(rng):
        return str(rng.randrange(10**9))  # CANARY

    @hookimpl
    def grader_judge(case, output):
        return output.strip() == json.loads(Path(__file__).with_name("answers.json").read_text())[0]
"""


def test_a_pack_holds_no_judge_and_calls_nothing_right_or_wrong(serve, doubling, tmp_path):
    doubling.event("judged", [PUBLIC], generate=[{"count": 1}], plugin=JUDGE)
    doubling.write("events/judged/answers.json", '["4", "CANARY"]')
    add_package(doubling, "checked", **CURRENT).validator("sys.exit(42)  # CANARY")
    talks = add_package(doubling, "talks", **CURRENT, type="interactive")
    talks.validator("print(1, flush=True); sys.exit(42)  # CANARY")
    talks.case("sample/1", "CANARY", "CANARY")
    talks.write("data/sample/1.yaml", {"output_validator_args": ["CANARY"]})
    talks.case("secret/CANARY/1", 1)
    disguised = add_package(doubling, "disguised", **CURRENT)
    disguised.case("sample/1", "CANARY", "2")
    disguised.write("data/sample/1.in.statement", "1\n")
    (zipped := tmp_path / "pack.zip").write_bytes(
        serve().invite("one").sign_in().get("/pack.zip").data
    )
    with zipfile.ZipFile(zipped) as archive:
        archive.extractall(tmp_path / "pack")
    packed = files(tmp_path / "pack")
    assert [name for name, data in packed.items() if b"CANARY" in name.encode() + data] == []

    pack = Contest(tmp_path / "pack")
    for event in ("judged", "checked", "disguised", "talks"):
        entry = pack.write(f"{event}.py", RIGHT)
        shown = " ".join(pack.grade("check", entry, status=1).stdout.split())
        assert "this pack cannot judge it" in shown
        assert not re.search("accepted|wrong|Failed|error", shown, re.IGNORECASE), shown
        assert bool(re.search(r"A sample answer (\d) Your output \1", shown)) == (event != "talks")
    assert "compile error" in pack.grade("check", pack.write("talks.py", "if"), status=1).stdout
    assert "accepted" in pack.grade("check", pack.write("double.py", RIGHT)).stdout


DRAWS = "from grader import hookimpl\n@hookimpl\ndef grader_generate(rng): return str(rng.random())"
NOTES = """
    from grader import hookimpl

    noted = {}

    @hookimpl
    def grader_generate(rng):
        noted["coin"] = rng.choice(["heads", "tails"])
        return "same"

    @hookimpl
    def grader_judge(output):
        return output.strip() == noted["coin"]
"""


def drawn(contest):
    return contest.results()["one"]["cases"][0]["message"]


@pytest.mark.parametrize("settings", ["", "seed: change this", "seed: any text"])
def test_each_contest_keeps_a_secret_seed_of_its_own(tmp_path, settings):
    one, two = Contest(tmp_path / "one"), Contest(tmp_path / "two")
    for contest in (one, two):
        contest.write("contest.yaml", settings)
        contest.event("echo", generate=[{"count": 1}], plugin=DRAWS, reference="print(input())")
        contest.entry("one", "echo.py", "print()")
        (contest.root / "seed.txt").unlink()
    first = drawn(one)
    (one.root / ".grade/cache.sqlite").unlink()
    assert first == drawn(one) != drawn(two)
    one.grade("pack", "pack.zip")
    seed = (one.root / "seed.txt").read_bytes().strip()
    with zipfile.ZipFile(one.root / "pack.zip") as pack:
        assert len(seed) == 32 and not any(seed in pack.read(name) for name in pack.namelist())


def test_init_writes_a_seed(tmp_path):
    for name in "ab":
        grade("init", tmp_path / name)
    assert (tmp_path / "a/seed.txt").read_text() != (tmp_path / "b/seed.txt").read_text()


def test_a_new_seed_is_judged_afresh_though_the_input_stays(contest):
    contest.event("coin", generate=[{"count": 8}], plugin=NOTES)
    contest.entry("one", "coin.py", "print('heads')")
    found = []
    for seed, options in (("first", ()), ("second", ()), ("second", ("--no-cache",))):
        contest.write("contest.yaml", {"seed": seed})
        found.append([case["verdict"] for case in contest.results(*options)["one"]["cases"]])
    assert found[0] != found[1] == found[2]
