"""The cache stays within its bound, and what it drops costs only time."""

import json
import os
import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from grader.core.cache import Cache
from grader.core.cache.database import SCHEMA
from grader.core.running.building import Build
from grader.core.scheduling.jobs import Job
from grader.model import MIB, Artifact, Case, Outcome, Program, Rules, Verdict, as_blob
from tests.kit import GRADE, ROOT, wait_until
from tests.pinned.support import install

KIB = 1024
# A build takes 400 KiB, so two fit in 1 MiB. Each prints a word that no other build does.
PACKAGE = r"""
    from grader import Language, hookimpl

    BUILD = (
        'test -s "$0" || exec touch made; '
        '(echo "echo $(od -An -N8 -tx8 /dev/urandom); exit"; head -c 409600 /dev/zero) > made'
    )

    class Padded(Language):
        name = "padded"
        extensions = (".pad",)
        program = "sh"
        build = ("{program}", "-c", BUILD, "{source}")
        product = "made"
        run = ("{program}", "-c", 'eval "$(head -n 1 made)"')
        blank = ""

    @hookimpl
    def grader_languages():
        return [Padded()]
"""


@pytest.fixture(scope="module")
def padded(tmp_path_factory):
    """The environment in which this checkout's grader has the language."""
    site = install(tmp_path_factory.mktemp("site"), PACKAGE)["PYTHONPATH"]
    return {"PYTHONPATH": f"{ROOT}{os.pathsep}{site}"}


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """Opens the cache in `tmp_path`, with a bound in MiB."""

    def open_cache(bound=1):
        monkeypatch.setenv("GRADE_CACHE_MIB", str(bound))
        return closing(Cache(tmp_path, "grader", pytest.fail))

    return open_cache


def size(root):
    return sum(path.stat().st_size for path in (root / ".grade").rglob("*") if path.is_file())


def blob_files(root):
    return set(root.glob(".grade/blobs/*"))


def connected(root):
    return closing(sqlite3.connect(root / ".grade/cache.sqlite", isolation_level=None))


def program(name):
    return Program.of_source("task.c", "c", str(name))


def noise(seed, kib=300):
    return as_blob(Random(seed).randbytes(kib * KIB))


def keep(cache, name, kib=300):
    cache.keep_build(program(name), "", Build(Artifact({"entry": noise(name, kib)})))


def kept(cache, names):
    return "".join(name for name in names if cache.build(program(name), ""))


def job(name, cases=1):
    return Job(Rules(), program(name), tuple(Case(str(n), "") for n in range(cases)))


def keep_messages(cache, name):
    """About 100 KiB of rows, and no file."""
    cache.keep_outcomes(job(name, 200), "", [Outcome(Verdict.ACCEPTED, message="x" * 400)] * 200)


def enter(contest, entries, cases):
    contest.event("e", [{"name": str(n), "expect": "never"} for n in range(cases)])
    for number in range(entries):
        contest.entry(f"entry-{number}", "e.pad", f"entry {number}")


def builds_in(report):
    """Each wrong answer quotes the word of the build that gave it."""
    cases = [case for result in report["results"] for case in result["cases"]]
    assert {case["verdict"] for case in cases} == {"wrong-answer"}
    return {case["message"] for case in cases}


def test_a_new_case_causes_no_build(contest, padded):
    enter(contest, entries=5, cases=1)
    first = builds_in(contest.report(env=padded))
    enter(contest, entries=5, cases=2)
    report = contest.report(env=padded)
    assert report["runs"] == {"executed": 5, "cached": 5}
    assert len(first) == 5
    assert builds_in(report) == first


@pytest.mark.slow
def test_a_lower_bound_frees_the_disk_and_what_went_is_built_again(contest, padded):
    enter(contest, entries=5, cases=1)
    first = builds_in(contest.report(env=padded))
    assert size(contest.root) > MIB
    assert contest.report(env=padded | {"GRADE_CACHE_MIB": "1"})["runs"]["executed"] == 0
    assert size(contest.root) <= MIB
    enter(contest, entries=5, cases=2)
    assert len(builds_in(contest.report(env=padded)) - first) == 3


@pytest.mark.slow
def test_runs_that_each_need_more_than_the_bound_share_the_cache(contest, padded):
    enter(contest, entries=8, cases=1)
    contest.report(env=padded)
    enter(contest, entries=8, cases=12)
    env = padded | {"GRADE_CACHE_MIB": "1"}
    with ThreadPoolExecutor(3) as threads:
        runs = [threads.submit(contest.grade, "events/", "--format=json", env=env) for _ in "abc"]
    for run in runs:
        assert run.result().stderr == ""
        assert builds_in(json.loads(run.result().stdout))
    with connected(contest.root) as database:  # runs that end together may leave the log
        database.execute("PRAGMA wal_checkpoint")
    assert size(contest.root) <= MIB


@pytest.mark.slow
def test_it_carries_on_within_the_bound_after_being_killed(contest, padded, tmp_path):
    enter(contest, entries=12, cases=2)
    env = padded | {"GRADE_CACHE_MIB": "1", "TMPDIR": str(tmp_path)}
    with subprocess.Popen(
        [*GRADE, "events/"], cwd=contest.root, env=os.environ | env, stdout=subprocess.DEVNULL
    ) as grader:
        wait_until(lambda: len(blob_files(contest.root)) >= 2)
        grader.kill()
    done = contest.grade("events/", "--format=json", env=env)
    assert done.stderr == ""
    assert len(builds_in(json.loads(done.stdout))) >= 12
    assert size(contest.root) <= MIB


@pytest.mark.parametrize("value", ["2G", "1.5", "-1", "0", "²"])
def test_a_bad_bound_is_refused(doubling, value):
    said = doubling.error(env={"GRADE_CACHE_MIB": value})
    assert (
        f"GRADE_CACHE_MIB must be a whole number of MiB above 0, such as 2048, not '{value}'"
        in said
    )


def test_the_build_that_was_used_longest_ago_goes(opened):
    with opened() as cache:
        for name in "abc":
            keep(cache, name)
    with opened() as cache:
        assert kept(cache, "a") == "a"
    with opened() as cache:
        keep(cache, "d")
        assert kept(cache, "abcd") == "acd"


def test_so_do_outcomes_and_the_database_shrinks(opened, tmp_path):
    with opened(8) as cache:
        for name in range(30):
            keep_messages(cache, name)
    assert size(tmp_path) > 2 * MIB
    with opened() as cache:
        assert all(cache.outcomes(job(0), ""))
    assert MIB / 2 < size(tmp_path) <= MIB
    with opened() as cache:
        assert [name for name in (0, 1, 29) if all(cache.outcomes(job(name), ""))] == [0, 29]


def test_a_cache_that_is_never_closed_stays_bounded(opened, tmp_path):
    with opened() as cache:
        for name in range(120):
            keep(cache, name, kib=100)
            keep_messages(cache, name)
            assert size(tmp_path) < 6 * MIB  # with SQLite's log
            assert len(blob_files(tmp_path)) <= 10


def test_what_a_run_was_handed_outlives_its_file(opened, tmp_path):
    with opened() as cache:
        keep(cache, "a")
        cache.keep_outcomes(job("a"), "", [Outcome(Verdict.ACCEPTED, answer=noise("answer"))])
        build, (outcome,) = cache.build(program("a"), ""), cache.outcomes(job("a"), "")
        handed = blob_files(tmp_path)
        with opened() as other:
            for name in "bcd":
                keep(other, name)
        assert len(handed) == 2
        assert not handed & blob_files(tmp_path)
    assert build.artifact.files["entry"].read() == noise("a").read()
    assert outcome.answer.read() == noise("answer").read()


def test_copies_that_nobody_holds_are_freed(opened):
    with opened(16) as cache:
        keep(cache, "a", kib=8 * KIB)
        for _ in range(20):
            assert kept(cache, "a")
        files = [path.stat() for path in Path("/proc/self/fd").iterdir() if path.exists()]
        assert 0 < max(file.st_size for file in files if not file.st_nlink) < 100 * MIB


def test_a_shared_file_stays_until_its_last_build_goes(opened, tmp_path):
    with opened() as cache:
        for name in "abc":
            files = {"lib/shared.jar": noise("shared"), "deep/er/Main.class": noise(name)}
            cache.keep_build(program(name), "", Build(Artifact(files)))
        assert kept(cache, "abc") == "bc"
        assert cache.build(program("c"), "").artifact.files == files
    assert len(blob_files(tmp_path)) == 3


def test_a_build_that_could_never_fit_pushes_nothing_out(opened, tmp_path):
    with opened() as cache:
        keep(cache, "a")
        keep(cache, "b", kib=2 * KIB)
        assert kept(cache, "ab") == "a"
    assert len(blob_files(tmp_path)) == 1


def test_orphans_go_even_within_the_bound(opened, tmp_path):
    with opened() as cache:
        keep(cache, "a")
        cache.keep_outcomes(job("a"), "", [Outcome(Verdict.ACCEPTED, answer=noise("answer"))])
    wanted = blob_files(tmp_path)
    for name in ("0" * 64, ".0123456789ab.unfinished"):
        (tmp_path / ".grade/blobs" / name).write_text("left by a killed run")
    with opened():
        pass
    assert len(wanted) == 2
    assert blob_files(tmp_path) == wanted


def test_damaged_caches_count_and_go_first(opened, tmp_path):
    with opened() as cache:
        keep(cache, "a")
    for name in ("cache.damaged-1", "cache.damaged-2"):
        (tmp_path / ".grade" / name).write_bytes(bytes(400 * KIB))
    with opened() as cache:
        keep(cache, "b", kib=100)
        assert kept(cache, "ab") == "ab"
    assert [path.name for path in tmp_path.glob(".grade/*damaged*")] == ["cache.damaged-2"]


def test_reading_writes_nothing_until_the_end(opened, tmp_path):
    with opened() as cache:
        keep(cache, "a")
        keep_messages(cache, "a")
    with opened() as cache, connected(tmp_path) as database:
        before = database.execute("PRAGMA data_version").fetchone()
        assert kept(cache, "a") and all(cache.outcomes(job("a", 200), ""))
        assert database.execute("PRAGMA data_version").fetchone() == before


def test_an_older_cache_is_begun_afresh_and_gives_its_room_back(opened, tmp_path):
    """Several runs may come upon it at once, and none gives a notice."""
    (tmp_path / ".grade").mkdir()
    shutil.copy(ROOT / "tests/pinned/stored/cache.sqlite", tmp_path / ".grade")
    with connected(tmp_path) as database:
        database.execute("INSERT INTO outcomes VALUES (x'00', x'00', zeroblob(?))", [4 * MIB])

    def run(name):
        with opened() as cache:
            keep(cache, name, kib=1)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(run, "abcd"))
    with opened() as cache:
        assert kept(cache, "abcd") == "abcd"
    with connected(tmp_path) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (SCHEMA,)
    assert size(tmp_path) < 100 * KIB
