"""A real scheduler and real workers, all on 127.0.0.1."""

import json
import shutil
import socket
import subprocess

import pytest

from tests.kit import GRADE, ROOT, require_language
from tests.packages.kit import RIGHT, Package, enter, wrong_on
from tests.plugins.examples import add_pairs, example
from tests.scheduling.kit import open_cluster, wait_for_job
from tests.server.conftest import serve  # noqa: F401


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """That of a cluster of one worker, for the tests that do it no harm."""
    with open_cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.worker("only")
        yield cluster.address


def score_of(case):
    return case.get("score", case["verdict"] == "accepted")


def without_times(report):
    del report["made"]
    for result in report["references"] + report["results"]:
        for case in result["cases"]:
            del case["seconds"]
    return report


def test_results_equal_a_local_runs_although_a_worker_dies(cluster, contest):
    contest.borrow("bowling")
    contest.event("nap", [{"name": f"case-{n}", "expect": "ok"} for n in range(3)])
    shutil.copytree(ROOT / "submissions/partial-points", contest.root / "submissions/partial")
    for number in range(10):
        source = f"import time; time.sleep(0.1); print('ok')  # {number}"
        contest.entry(f"entry-{number}", "nap.py", source)
    contest.entry("peek", "nap.py", f"open('{contest.root}/expected/nap.yaml'); print('ok')")
    contest.entry("folder", "nap/main.py", "import lib.say")
    contest.entry("folder", "nap/lib/say.py", "print('ok')")
    local = without_times(contest.report("--no-cache"))
    cluster.worker("survivor")
    doomed, scratch = cluster.worker("doomed")
    argv = [*GRADE, "events/", "--format", "json", "--scheduler", cluster.address]
    with subprocess.Popen(argv, cwd=contest.root, stdout=subprocess.PIPE) as grader:
        wait_for_job(scratch)
        doomed.kill()
        remote = without_times(json.loads(grader.communicate(timeout=120)[0]))
    assert remote == local
    assert remote["results"][-1]["verdict"] == "runtime-error"
    assert contest.report("--scheduler", cluster.address)["runs"]["executed"] == 0


def test_a_worker_of_another_version_is_refused(cluster, doubling, tmp_path):
    other = shutil.copytree(ROOT / "grader", tmp_path / "other/grader")
    with (other / "__init__.py").open("a") as file:
        file.write("__version__ = '0.0.1'\n")
    cluster.worker("outdated", PYTHONPATH=str(other.parent))
    assert "its grader version is 0.0.1" in doubling.error("--scheduler", cluster.address)


@pytest.mark.matrix
def test_a_plugins_format_is_judged_there_until_the_plugin_changes(cluster, contest, install):
    add_pairs(contest)
    env = install(example("pairs"))
    cluster.worker("only", **env)
    verdicts = contest.verdicts("--scheduler", cluster.address, env=env)
    assert verdicts == {"right": "accepted", "wrong": "wrong-answer"}
    install(example("pairs") + "# The worker still runs the code from before.\n")
    assert "restart it" in contest.error("--scheduler", cluster.address, env=env)


def test_an_unreachable_scheduler_is_a_clear_error(doubling, install):
    hasty = install("from grader.plugins.dask import cluster\ncluster._CONNECT_SECONDS = 0.5")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        (told,) = doubling.error("--scheduler", address, env=hasty).splitlines()
    assert f"cannot reach a Dask scheduler at {address}" in told


@pytest.mark.slow
def test_jobs_go_only_to_workers_that_have_their_language(cluster, doubling):
    for language in ("javascript", "c"):
        require_language(language)
    cluster.worker("equipped")
    cluster.worker("without", PATH=cluster.bare_path())
    source = "console.log(2 * require('fs').readFileSync(0, 'utf8'))"
    for number in range(16):
        doubling.entry(f"entry-{number}", "double.js", f"{source} // {number}")
    built = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", 2 * n); }'
    doubling.entry("built", "double.c", built)
    doubling.write("contest.yaml", "languages: {shell: {extensions: .dash, program: sh}}")
    doubling.entry("the-contests-own", "double.dash", "read n; echo $((2 * n))")
    assert set(doubling.verdicts("--scheduler", cluster.address).values()) == {"accepted"}


@pytest.mark.slow
def test_workers_are_sent_the_data_and_the_judge(address, contest):
    for event in ("twist", "bingo"):
        contest.borrow(event)
    shutil.copytree(ROOT / "submissions/all-correct", contest.root / "submissions/right")
    report = contest.report("--scheduler", address.removeprefix("tcp://"))
    assert [result["verdict"] for result in report["results"]] == ["accepted"] * 2


@pytest.mark.slow
def test_a_server_judges_there_before_and_after_an_edit(address, serve, doubling):  # noqa: F811
    entrant = serve("--scheduler", address).invite("entrant")
    sent = entrant.enter("print(4)")
    assert sent["verdict"] == "wrong-answer"
    doubling.event("double", [{"name": "two", "input": "2", "expect": "4"}])
    doubling.grade("apply")
    assert entrant.verdict(sent["id"])["verdict"] == "accepted"


ERRAND_PLUGIN = """
    from grader import hookimpl

    @hookimpl
    def grader_generate(rng):
        return {"args": ["drawn.txt"], "files": {"drawn.txt": {"text": str(rng.randint(3, 99))}}}

    @hookimpl
    def grader_interact(case, dialogue):
        if not case.input:
            return None
        prompt = dialogue.wait()
        dialogue.send(case.input)
        return (prompt, dialogue.wait()) == ("Name? ", f"Hello, {case.input}\\n")
"""
ERRAND_MAIN = r"""
    import sys
    from errand import scale

    if "--greet" in sys.argv:
        print("Hello,", input("Name? "))
    number, factor = (int(open(name).read()) for name in (sys.argv[1], r"C:\Scripts\Factor.txt"))
    print(scale(number, factor), file=open(r"C:\Temp\Out.txt", "w"))
"""


def test_workers_are_sent_arguments_files_includes_and_a_terminal(address, contest):
    right = "def scale(number, factor): return number * factor"
    contest.event("errand", reference=right, plugin=ERRAND_PLUGIN, input={"terminal": True})
    contest.write("events/errand/include/python/main.py", ERRAND_MAIN)
    for name, number in {"factor.txt": "3", "tree/five.txt": "5", "fifteen.txt": "15"}.items():
        contest.write(f"expected/{name}", number)
    own = {"files": {"in": "tree"}, "expect-files": {r"C:\Temp\Out.txt": "fifteen.txt"}}
    fixtures = {
        "files": {r"C:\Scripts\Factor.txt": "factor.txt"},
        "cases": [
            {"name": "batch", "args": ["in/five.txt"], **own},
            {"name": "dialogue", "args": ["in/five.txt", "--greet"], "input": "Ada", **own},
        ],
        "generate": [{"count": 2}],
    }
    contest.write("expected/errand.yaml", fixtures)
    contest.fix_seed()
    contest.entry("right", "errand.py", f"{right}  # not the reference's text")
    contest.entry("adds", "errand.py", right.replace("*", "+"))
    contest.entry("chatty", "errand.py", f"print('Welcome')\n{right}")
    local = without_times(contest.report("--no-cache"))
    remote = without_times(contest.report("--no-cache", "--scheduler", address))
    assert remote == local
    scores = {r["contestant"]: list(map(score_of, r["cases"])) for r in remote["results"]}
    assert scores == {"right": [1, 1, 1, 1], "adds": [0, 0, 0, 0], "chatty": [1, 0, 1, 1]}


@pytest.mark.slow
def test_a_package_with_its_own_programs_scores_the_same_there(address, contest):
    require_language("c")
    package = Package(
        contest.root / "events/double", type="scoring", validation="custom interactive"
    )
    package.cases("sample", 1)
    package.cases("secret", 2, 3)
    package.write("graders/sums.sh", "awk '{ points += $2 } END { print \"AC\", points }'")
    package.write("output_validators/talks/build", "echo 'main() { return 43; }' | cc -xc -")
    talks = 'cat "$1"; read said; [ "$said" = "$(cat "$2")" ] && exit 42; exec ./a.out'
    package.write("output_validators/talks/run", talks)
    package.solution("accepted/right.py", RIGHT)
    package.write(
        "data/testdata.yaml", {"grading": "custom", "on_reject": "continue", "range": "0 3"}
    )
    enter(contest, right=RIGHT, most=wrong_on(2))
    local = without_times(contest.report("--no-cache"))
    remote = without_times(contest.report("--no-cache", "--scheduler", address))
    assert remote == local
    assert [(each["contestant"], each["points"]) for each in remote["results"]] == [
        ("most", 2),
        ("right", 3),
    ]
