"""No verdict that an entry can bring on itself is free, or makes the board provisional."""

import shutil
from contextlib import nullcontext

import pytest

from grader.core.loading import Plugins
from grader.core.sandbox.choice import choose_sandbox
from grader.core.scheduling.jobs import Job
from grader.core.scheduling.turns import Turns
from grader.core.scheduling.worker import Worker
from grader.model import Case, Limits, Program, Rules
from tests.contest.several import zipped
from tests.kit import require_language
from tests.packages.kit import RIGHT, add_package
from tests.safety.programs import DOUBLES, file_name
from tests.server.kit import at

ROUND = {"start": "2026-12-25 12:00 UTC", "end": "2026-12-25 17:00 UTC", "ranking": "icpc"}
FIRST, SECOND = "@20261225T120500Z", "@20261225T121000Z"
CARELESS = """
    from grader import hookimpl

    @hookimpl
    def grader_judge(case, output):
        return {"6": True}[output.strip()]
"""
# Each is wrong on the hidden case, and would rather have a verdict that costs nothing.
DODGES = [
    (".py", 'try: open("/tmp/debug.log", "w")\nexcept OSError: pass\nprint(4)'),
    (".py", "import socket\nif input() != '2': socket.socket(socket.AF_UNIX)\nprint(4)"),
    (".vbs", 'On Error Resume Next\nSet x = CreateObject("Excel.Application")\nWScript.Echo 4'),
    (".ps1", "New-Object -ComObject Excel.Application; 4"),
    (".pl", "BEGIN { die 'no' if $^C or <STDIN> != 2 } print 4"),
    (".sh", "read n; ((n == 2)) && echo 4 && exit\nif then"),
]


def tries(report):
    return {
        place["contestant"]: (each["judged"], each["waiting"])
        for place in report["standings"]
        for each in place["tries"].values()
    }


def test_in_every_language_a_judge_that_it_crashes_costs_a_try(contest, languages, sandbox):
    contest.write("contest.yaml", ROUND)
    contest.event("double", [{"name": "a", "input": 2}], reference="print(6)", plugin=CARELESS)
    for name in languages:
        contest.entry(name, file_name(name, f"double{FIRST}"), DOUBLES[name])
        contest.entry(name, f"double{SECOND}.py", "print(6)")
    report = contest.report("--sandbox", sandbox, status=1)
    assert tries(report) == dict.fromkeys(languages, (2, 0))
    assert {place["penalty"] for place in report["standings"]} == {30}
    assert not report["provisional"]


@pytest.mark.parametrize(
    ("reference", "slip"),
    [(None, ("{", "typo + {")), ("print(6)", ("{", "typo + {")), ("print(6)", ('"6"', "6"))],
)
def test_a_judge_that_fails_on_the_right_answer_too_costs_nobody(contest, reference, slip):
    contest.write("contest.yaml", ROUND)
    case = {"name": "a", "expect": 6}
    contest.event("double", [case], reference=reference, plugin=CARELESS.replace(*slip))
    contest.entry("one", f"double{FIRST}.py", "print(4)")
    report = contest.report(status=1)
    assert (tries(report), report["provisional"]) == ({"one": (0, 1)}, True)


# Each reads a number from the entry, in its own way, and fails if there is none.
READERS = {
    "output": "def grader_judge(output): return int(output) == 6",
    "file": "def grader_judge(files): return int(files['C:/Temp/a/out.txt']) == 6",
    "dialogue": "def grader_interact(case, dialogue):\n"
    "    dialogue.send(case.input)\n    return int(dialogue.finish()) == 6",
}


@pytest.mark.slow
@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("is_broken", [False, True])
def test_with_no_reference_only_a_broken_judge_costs_no_try(contest, reader, is_broken):
    contest.write("contest.yaml", ROUND)
    judge = READERS[reader].replace("int(", "typo(" if is_broken else "int(")
    answer = {"expect-files": {r"C:\Temp\a\out.txt": {"text": "6"}}} if reader == "file" else {}
    cases = [{"name": str(n), "input": n, "hidden": n == 2, **answer} for n in (1, 2)]
    contest.event("double", cases, plugin=f"from grader import hookimpl\n@hookimpl\n{judge}")
    writes = "import os; os.makedirs('C:/Temp/a'); out = open('C:/Temp/a/out.txt', 'w')"
    source = (
        f"{writes if reader == 'file' else 'out = None'}\nif input() == '1': print(6, file=out)"
    )
    contest.entry("one", f"double{FIRST}.py", source)
    report = contest.report(status=1)
    assert report["results"][0]["cases"][0]["verdict"] == (
        "judge-error" if is_broken else "accepted"
    )
    assert tries(report) == {"one": (0, 1) if is_broken else (1, 0)}
    assert report["provisional"] == is_broken


@pytest.mark.slow
@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("case", [{}, {"expect": "a note for the judge"}])
def test_with_no_reference_a_judge_that_it_crashes_on_every_case_costs_a_try(contest, reader, case):
    contest.write("contest.yaml", ROUND)
    plugin = f"from grader import hookimpl\n@hookimpl\n{READERS[reader]}"
    contest.event(
        "double", [{"name": "a", "input": 1, **case}], plugin=plugin, limits={"time": 0.3}
    )
    for who, output in (("one", "six"), ("two", "")):
        contest.entry(who, f"double{FIRST}.py", f"input(); print(end={output!r})")
    report = contest.report(status=1)
    assert report["results"][0]["verdict"] == "judge-error"
    assert (tries(report), report["provisional"]) == ({"one": (1, 0), "two": (1, 0)}, False)


@pytest.mark.parametrize(
    ("last", "source", "expected"),
    [
        ({"input": 3}, "print(2 * n if n < 3 else 'x')", (1, 0)),
        ({"input": 9, "expect": 18}, "print(2 * n)", (0, 1)),
    ],
)
def test_with_no_reference_a_judge_may_be_broken_on_one_case(contest, last, source, expected):
    contest.write("contest.yaml", ROUND)
    judge = "def grader_judge(case, output): return [0, 2, 4, 6][int(case.input)] == int(output)"
    cases = [{"input": 1}, {"input": 2, "expect": 4}, last | {"hidden": True}]
    cases = [each | {"name": f"n{each['input']}"} for each in cases]
    contest.event("double", cases, plugin=f"from grader import hookimpl\n@hookimpl\n{judge}")
    contest.entry("one", f"double{FIRST}.py", f"n = int(input())\n{source}")
    assert tries(contest.report(status=1)) == {"one": expected}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("validator", "expected"), [("typo(input)", (0, 1)), ("int(input()); sys.exit(42)", (1, 0))]
)
def test_a_validators_crashes_are_compared_though_its_folder_differs(contest, validator, expected):
    contest.write("contest.yaml", ROUND)
    package = add_package(contest, "double", validation="custom")
    shutil.rmtree(package.folder / "data/sample")
    package.validator(validator)
    contest.entry("one", f"double{FIRST}.py", "print('x')")
    assert tries(contest.report(status=1)) == {"one": expected}


def test_a_solve_shows_that_a_judge_taken_for_broken_is_not(contest):
    contest.write("contest.yaml", ROUND)
    judge = "def grader_judge(output): return output.split('=')[1].strip() == '6'"
    plugin = f"from grader import hookimpl\n@hookimpl\n{judge}"
    contest.event("double", [{"name": "a", "input": 3}, {"name": "b", "input": 4}], plugin=plugin)
    contest.entry("three", f"double{FIRST}.py", "print('x=6' if input() == '3' else 'x')")
    for who in ("one", "two"):
        contest.entry(who, f"double{FIRST}.py", "print('x')")
    contest.entry("one", f"double{SECOND}.py", "print('x=6')")
    report = contest.report(status=1)
    assert tries(report) == {"one": (2, 0), "two": (0, 1), "three": (1, 0)}
    assert report["standings"][0]["penalty"] == 30


def test_the_cache_follows_the_sample_on_which_a_compile_error_rests(contest):
    source = "read n; if ((n == {})); then echo $((2 * n)); exit; fi\nif ("
    cases = [{"name": str(n), "input": n, "expect": 2 * n} for n in (2, 5)]
    for n in (2, 5):
        contest.entry(str(n), "double.sh", source.format(n))
    contest.event("double", cases)
    assert contest.verdicts() == {"2": "runtime-error", "5": "compile-error"}
    contest.event("double", cases[::-1])
    assert contest.verdicts() == {"2": "compile-error", "5": "runtime-error"}


@pytest.mark.matrix
def test_a_missing_part_or_a_misleading_check_costs_a_try(doubling, sandbox):
    for name in ("powershell", "perl"):
        require_language(name)
    doubling.write("contest.yaml", ROUND)
    # Enough of them to be cut into pieces, of which one starts with a hidden case.
    hidden = [{"name": str(n), "input": 5, "expect": 10, "hidden": True} for n in range(12)]
    doubling.event("double", [{"name": "two", "input": 2, "expect": 4}, *hidden])
    for number, (ending, source) in enumerate(DODGES):
        doubling.entry(str(number), f"double{FIRST}{ending}", source)
    report = doubling.report("--sandbox", sandbox)
    assert set(tries(report).values()) == {(1, 0)}
    assert not report["provisional"]
    pleading = {each["contestant"] for each in report["results"] if each["plea"]}
    assert pleading == {"2", "3"} | ({"0", "1"} if sandbox == "landlock" else set())


def test_a_script_that_fails_its_check_and_runs_gets_no_free_look(doubling):
    """The run has a larger stack than the check. The sample's outcome comes from the cache."""
    require_language("javascript")
    nested = f"function f() {{ return {'[' * 6000}{']' * 6000} }}\n"
    probe = "if (require('fs').readFileSync(0, 'utf8') > 1000) process.exit(1); console.log(4)"
    doubling.entry("one", "double.js", nested + probe)
    sample = {"name": "two", "input": 2, "expect": 4}
    doubling.event("double", [sample])
    assert doubling.verdicts() == {"one": "accepted"}
    secret = {"name": "a", "input": 4242, "expect": 8484, "hidden": True}
    doubling.event("double", [sample, secret])
    assert doubling.verdicts() == {"one": "runtime-error"}


def test_a_script_that_one_piece_has_run_is_no_compile_error(contest, sandbox):
    """On the sample it prints too much. That is no crash, so the first piece skips the check."""
    require_language("perl")
    contest.write("contest.yaml", ROUND)
    # As the only program, it is cut into a piece for each job.
    hidden = [{"name": str(n), "input": 5, "expect": 10, "hidden": True} for n in range(30)]
    contest.event("double", [{"name": "two", "input": 2, "expect": 4}, *hidden])
    source = r"""
        BEGIN { $n = <STDIN>; print "x" x 9e6 if $n == 2 && !$^C; die "no" if $^C or $n == 2 }
        print 10;
    """
    contest.entry("one", f"double{FIRST}.pl", source)
    for _ in ("afresh", "from the cache"):
        report = contest.report("--sandbox", sandbox, "--jobs", 2)
        assert tries(report) == {"one": (1, 0)}
        verdicts = [case["verdict"] for case in report["results"][0]["cases"]]
        assert verdicts == ["output-limit", *["accepted"] * 30]


def test_in_every_language_a_clash_of_names_is_the_entrys_own(contest, languages, sandbox):
    contest.write("contest.yaml", ROUND)
    given = {"data.txt": {"text": "given"}}
    cases = [{"name": str(n), "input": 2, "expect": 4, "files": given} for n in range(3)]
    contest.event("double", cases)
    for name in languages:
        files = {file_name(name, "main"): DOUBLES[name], "data.txt/notes.txt": "mine"}
        contest.entry(name, f"double{FIRST}.zip", zipped(files))
    report = contest.report("--sandbox", sandbox)
    assert (tries(report), report["provisional"]) == (dict.fromkeys(languages, (1, 0)), False)
    assert {each["cases"][0]["message"] for each in report["results"]} == {
        "its file or folder data.txt is in the way of one of ours; rename it"
    }


def test_a_cases_files_take_the_place_of_an_entrys_own_copies(contest):
    given = {"near.txt": {"text": "a"}, r"C:\Scripts\Far.txt": {"text": "b"}}
    case = {"name": "only", "files": given, "expect-files": {"out.txt": {"text": "abc"}}}
    contest.event("join", [case])
    source = (
        "texts = [open(name).read() for name in ('near.txt', 'Far.txt', 'own.txt')]\n"
        "open('out.txt', 'w').writelines(texts)"
    )
    stale = dict.fromkeys(["near.txt", "Far.txt", "out.txt"], "stale")
    contest.entry("one", "join.zip", zipped({"main.py": source, "own.txt": "c", **stale}))
    assert contest.verdicts() == {"one": "accepted"}


def test_what_a_run_at_home_left_in_a_zip_does_no_harm(contest):
    judge = """
        from grader import hookimpl

        @hookimpl
        def grader_judge(files):
            return dict(files) == {"out.txt": b"1"}
    """
    cases = [
        {"name": name, "files": {f"logs/{name}.log": {"text": name}}, "hidden": name == "b"}
        for name in "ab"
    ]
    contest.event("count", cases, plugin=judge)
    source = "import os\nopen('out.txt', 'w').write(str(len(os.listdir('logs'))))"
    left = {"logs/a.log": "a", "out.txt": "1", "notes.txt": "mine"}
    contest.entry("one", "count.zip", zipped({"main.py": source, **left}))
    contest.entry("idle", "count.zip", zipped({"main.py": "pass", **left}))
    assert contest.verdicts() == {"one": "accepted", "idle": "wrong-answer"}


def test_no_odd_build_makes_the_board_provisional(doubling, sandbox):
    for name in ("rust", "java", "c"):
        require_language(name)
    doubling.write("contest.yaml", ROUND)
    java = "public class %s { public static void main(String[] a) {} }"
    renamed = {"Main.java": java % "Main", "x.java": "public class Y {}", "Y.java/z.txt": ""}
    entries = {
        "library": (".rs", '#![crate_type="lib"]\npub fn main() {}', "did not make a program"),
        "long-name": (".java", java % ("数" * 100), "should be declared in a file"),
        "renamed": (".zip", zipped(renamed), "Y.java is in the way"),
        "product": (".zip", zipped({"main.c": DOUBLES["c"], "entry/a.h": ""}), "entry is in the"),
    }
    for who, (ending, source, _) in entries.items():
        doubling.entry(who, f"double{FIRST}{ending}", source)
    report = doubling.report("--sandbox", sandbox)
    assert not report["provisional"]
    for result in report["results"]:
        assert entries[result["contestant"]][2] in result["cases"][0]["message"]
    assert tries(report)["library"] == (1, 0)


def test_a_judge_that_has_broken_since_the_reference_ran_costs_nobody(doubling, tmp_path):
    (needed := tmp_path / "needed").touch()
    plugin = f"from grader import hookimpl\n@hookimpl\ndef grader_judge(): open({str(needed)!r})"
    doubling.write("events/double/plugin.py", plugin)
    assert not doubling.report()["provisional"]
    needed.unlink()
    doubling.entry("one", "double.py", RIGHT)
    assert doubling.report(status=1)["provisional"]


def test_a_reference_that_lacks_a_part_is_only_unavailable(doubling):
    doubling.write("events/double/reference.vbs", 'CreateObject("Excel.Application")')
    report = doubling.report()
    assert [each["verdict"] for each in report["references"]] == ["accepted", "unavailable"]
    assert not report["provisional"]


def test_in_a_dialogue_the_side_that_fails_first_is_at_fault(contest, sandbox):
    contest.write("contest.yaml", ROUND | {"languages": {"python": {"program": "python3"}}})
    package = add_package(contest, "double", validation="custom interactive")
    package.settings(validation="custom interactive", limits={"time_limit": 0.3})
    careless = "print(given, flush=True)\nsys.exit(42 + (int(input()) != int(answer)))"
    package.validator(f"sys.tracebacklimit = 0\n{careless}")
    wanted = {
        RIGHT: "accepted",
        "input(); [][3]": "runtime-error",
        "while True: pass": "time-limit",
        "import time; time.sleep(60)": "time-limit",
        "print('word', flush=True); input(); input(); input()": "judge-error",
        "": "judge-error",
    }
    for number, source in enumerate(wanted):
        contest.entry(str(number), f"double{FIRST}.py", source)
    report = contest.report("--sandbox", sandbox, status=1)
    assert [each["verdict"] for each in report["results"]] == list(wanted.values())
    assert set(tries(report).values()) == {(1, 0)}
    assert not report["provisional"]


def test_the_server_takes_no_language_that_it_cannot_run(serve):
    absent = {"tcl": {"extensions": [".tcl"], "program": "no-such-tclsh"}}
    entrant = serve(start=at(minutes=-1), ranking="icpc", languages=absent).invite("entrant")
    reply = entrant.send("puts 4", name="mine.tcl")
    assert reply.status == 400
    assert "cannot run tcl" in reply.json["error"] and "python" in reply.json["error"]
    assert entrant.standings() == []


def test_an_entry_with_no_sure_time_is_undecided_and_the_organisers_time_wins(doubling):
    doubling.write("contest.yaml", ROUND)
    late = "received: {%s: 2026-12-27T10:00:00Z}"
    entries = {
        "honest": (f"double{FIRST}.py", "contestant.yaml", "name: Team: One", "accepted"),
        "named": (f"double{FIRST}.py", "contestant.yaml", late % f"double{FIRST}.py", "late"),
        "stray": (f"double{FIRST}.py", "env.yml", f"name: double{FIRST}.py", "accepted"),
        "other": (f"double{FIRST}.py", "contestant.yaml", late % f"double{FIRST}.c", "unavailable"),
        "at-the-end": ("double@20261225T170000Z.py", "contestant.yaml", "", "late"),
        "no-time": ("double.py", "contestant.yaml", "", "unavailable"),
        "typo": (
            f"double{FIRST}.py",
            "contestant.yaml",
            "name: Team: Two\n" + late % f"double{FIRST}.py",
            "unavailable",
        ),
        "misnamed": (
            f"double{FIRST}.py",
            "contestant.yaml.txt",
            late % f"double{FIRST}.py",
            "unavailable",
        ),
    }
    for who, (file, profile, text, _) in entries.items():
        doubling.entry(who, file, RIGHT)
        doubling.entry(who, profile, text)
    results = doubling.results()
    assert {who: results[who]["verdict"] for who in entries} == {
        who: each[-1] for who, each in entries.items()
    }
    assert "has no time" in results["no-time"]["note"]
    assert "its time may be in contestant.yaml" in results["typo"]["note"]


def test_what_was_void_before_the_freeze_stays_void(serve, doubling):
    doubling.entry("void", f"double{FIRST}.py", RIGHT)
    ruling = {"contestant": "void", "event": "double", "points": 0, "reason": "It was copied"}
    server = serve(start=ROUND["start"], freeze=at(minutes=-1), ranking="icpc", rulings=[ruling])
    team = server.invite("void")
    team.enter(RIGHT)
    (place,) = server.visitor().standings()
    assert (place["solved"], place["tries"]["double"]["first"]) == (0, False)
    assert "It was copied" not in server.visitor().get("/").text


# Really running out would harm the machine, so the kernel's count of kills is made to rise.
OUT_OF_MEMORY = """
import itertools
from grader.core.sandbox import box
box.out_of_memory_kills = itertools.count().__next__
"""


def test_whoever_exhausts_the_machines_memory_pays_for_it(contest, install, monkeypatch):
    for name, value in install(OUT_OF_MEMORY).items():
        monkeypatch.setenv(name, value)
    contest.event("e", [{"name": "a", "expect": 1}], limits={"memory": 64})
    killed = "import signal; taken = b'x' * ({} << 20); signal.raise_signal(signal.SIGKILL)"
    contest.entry("hog", "e.py", killed.format(66))
    contest.entry("bystander", "e.py", killed.format(1))
    assert contest.verdicts(status=1) == {"hog": "memory-limit", "bystander": "judge-error"}


def test_an_accomplices_loop_makes_no_time_out_free(monkeypatch):
    """The accomplice starts during the rerun, once the claim on the machine has run out."""
    monkeypatch.setattr("grader.core.sandbox.meter._BUSY_MACHINE", 0.001)
    monkeypatch.setattr("grader.core.checking.reruns.is_machine_busy", lambda: True)
    worker = Worker(Plugins(), choose_sandbox("auto", ()), cold=False, jobs=1)
    answers = iter([True, False])
    monkeypatch.setattr(Turns, "alone", lambda _: nullcontext(next(answers)))
    program = Program.of_source("spin.py", "python", "while True: pass")
    job = Job(Rules(limits=Limits(time=20)), program, (Case("only", "", "ok"),))
    assert worker.run(job).outcomes[0].verdict == "time-limit"
