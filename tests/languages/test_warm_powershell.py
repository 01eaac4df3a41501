"""A warm pwsh gives what a cold one gives, or else leaves the case to a cold one."""

from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml
from msgspec.structs import replace

from grader.core.running.building import Compiled
from grader.core.running.host import Host
from grader.core.running.runner import open_runner
from grader.core.running.warm import open_warm_runner
from grader.core.sandbox.choice import choose_sandbox
from grader.core.sandbox.values import Exceeded
from grader.model import Case, Delivery, Environment, Limits, Program, Rules, as_blob
from grader.plugins.powershell.language import PowerShell
from tests.kit import ROOT, matrix, require_language, require_sandbox

SCRIPTS = yaml.safe_load(Path(__file__).with_name("warm_scripts.yaml").read_text())
# Both are roomy, so that a busy machine sends no case cold.
RULES = Rules(Delivery(file=r"C:\Scripts\Alice.txt", variable="arrFrames"), limits=Limits(time=20))
CASES = [
    Case("first", as_blob("X,7,/\n\nthé end"), environment=Environment(args=("a b", "", "3"))),
    Case("second", as_blob("1,2")),
]
GAMES = [Case(text, as_blob(text)) for text in ("X," * 11 + "X", "1," * 19 + "2")]
SAMPLES = sorted([*ROOT.glob("events/*/*.ps1"), *ROOT.glob("submissions/*/*.ps1")])
DOUBLES = [{"name": f"n{n}", "input": n, "expect": 2 * n} for n in range(1, 5)]


def host_in(sandbox="auto"):
    require_language("powershell")
    if sandbox != "auto":
        require_sandbox(sandbox)
    return Host({"powershell": PowerShell()}, choose_sandbox(sandbox, ()), cold=False)


def program(source):
    return Program.of_source("entry.ps1", "powershell", source)


@pytest.fixture(scope="module")
def host():
    return host_in()


@contextmanager
def one_pwsh(host):
    """A function that offers any source to the same pwsh. It gives None for a refusal."""
    language = host.languages["powershell"]
    with host.box_for(program(""), RULES) as (box, setup):
        warm_host = language.warm_host(setup)
        warm_host = replace(warm_host, env=language.run_command(setup, "").env)
        with box.keep_warm(warm_host, Limits(time=60)) as process:
            request = language.warm_request(setup, ())
            yield lambda source: box.run_warm(
                process, request, language.run_command(setup, source), RULES.limits, ()
            )


def assert_alike(host, source, cases):
    with open_runner(host, RULES, program(source), Compiled()) as cold:
        wanted = [cold.run(case).run for case in cases]
    assert_warm_runs_are(host, source, cases, wanted)


def assert_warm_runs_are(host, source, cases, wanted):
    """The first case comes again at the end, where it would show what the others left."""
    with open_warm_runner(host, RULES, program(source)) as warm:
        runs = [warm.run(case).run for case in (*cases, cases[0])]
    for run, other in zip(runs, [*wanted, wanted[0]], strict=True):
        assert (run.stdout, run.stderr, run.status) == (other.stdout, other.stderr, other.status)
        assert run.ended_well


@pytest.mark.parametrize("name", matrix(SCRIPTS["warm"], quick=["variables", "shadowing"]))
def test_a_warm_run_is_like_a_cold_one(host, name):
    """These read nothing of their case, so one cold run shows what every case must print."""
    source = SCRIPTS["warm"][name]
    with open_runner(host, RULES, program(source), Compiled()) as cold:
        wanted = cold.run(CASES[0]).run
    assert_warm_runs_are(host, source, CASES, [wanted] * len(CASES))


@pytest.mark.parametrize("name", matrix(SCRIPTS["reading"], quick=["files"]))
def test_a_warm_run_reads_its_case_as_a_cold_one_does(host, name):
    assert_alike(host, SCRIPTS["reading"][name], CASES)


@pytest.mark.slow
@pytest.mark.parametrize("sandbox", ["bubblewrap", "landlock"])
@pytest.mark.parametrize(
    "path", matrix(SAMPLES, quick=SAMPLES[:1]), ids=lambda path: path.parent.name
)
def test_the_samples_run_warm(path, sandbox):
    assert_alike(host_in(sandbox), path.read_text(), GAMES)


def test_what_could_leave_state_is_refused(host):
    with one_pwsh(host) as run:
        assert run("$a = @(1)").ended_well
        assert [source for source in SCRIPTS["cold"] if run(source)] == []
        assert run("1").stdout == b"1\n"


def test_a_run_with_any_error_does_not_count(host):
    with one_pwsh(host) as run:
        assert [name for name, source in SCRIPTS["failing"].items() if not run(source).status] == []
        assert run("1").ended_well


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "limits", "exceeded"),
    [
        ("while ($true) {}", Limits(time=1), Exceeded.CPU),
        ("$all = 1..100 | % { 'x' * (1e6 + $_) }", Limits(time=20), Exceeded.MEMORY),
        ("1..2 | % { 'x' * 6e5 }", Limits(time=20, output=1), Exceeded.OUTPUT),
        ("[IO.File]::ReadAllText('/p' + 'roc/self/fd/0')", Limits(time=1), Exceeded.IDLE),
    ],
)
def test_limits_hold_for_each_case(host, source, limits, exceeded):
    source = f"if (Read-Host) {{ {source} }}"
    with open_warm_runner(host, Rules(limits=limits), program(source)) as warm:
        assert warm.run(Case("much", as_blob("1"))).run.exceeded is exceeded
        assert warm.run(Case("little", as_blob(""))).run.exceeded is None


@pytest.mark.matrix
def test_verdicts_are_those_of_a_cold_start(contest):
    """Each that keeps a count would be right only if it could."""
    require_language("powershell")
    contest.event("double", DOUBLES)
    sources = {
        "right": "2 * [int](Read-Host)",
        "once-wrong": "$n = [int](Read-Host); if ($n -ne 2) { 2 * $n }",
        "crashes": "$n = [int](Read-Host); 2 * $n; if ($n -eq 3) { exit 1 }",
        "global": "$global:n += 2; $global:n",
        "environment": "$env:N = 2 + $env:N; $env:N",
        "static": "[regex]::CacheSize += 2; [regex]::CacheSize - 15",
    }
    for name, source in sources.items():
        contest.entry(name, "double.ps1", source)

    def told(*flags):
        results = contest.results("--no-cache", *flags)
        return {
            name: [(case["verdict"], case["message"]) for case in results[name]["cases"]]
            for name in sources
        }

    warm = told()
    assert warm == told("--cold")
    passed = {name: [each[0] for each in warm[name]].count("accepted") for name in sources}
    assert list(passed.values()) == [4, 3, 3, 1, 1, 1]


@pytest.mark.slow
@pytest.mark.parametrize(("flags", "starts"), [((), 1), (("--cold",), 1 + len(DOUBLES))])
def test_one_pwsh_serves_all_cases_unless_told_otherwise(contest, tmp_path, flags, starts):
    """With no sandbox, .NET's own trace can be written where the test counts it."""
    require_language("powershell")
    (traces := tmp_path / "traces").mkdir()
    variables = {"DOTNET_HOST_TRACE": "1", "DOTNET_HOST_TRACEFILE": str(traces)}
    variables |= {"DOTNET_HOST_TRACE_VERBOSITY": "1"}
    contest.write("contest.yaml", {"languages": {"powershell": {"environment": variables}}})
    contest.event("double", DOUBLES, limits={"time": 20})
    contest.entry("right", "double.ps1", "2 * [int](Read-Host)")
    assert contest.verdicts("--sandbox", "none", *flags) == {"right": "accepted"}
    assert len(list(traces.iterdir())) == starts
