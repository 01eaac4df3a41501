"""An honest program prints the same when graded as when run bare, however the grader is run."""

import json
import os
import resource
import subprocess
from pathlib import Path

import pytest

from tests.honest import kept_builds
from tests.honest.corpus import BARE, COMPILERS, programs, write_contest
from tests.kit import GRADE, busy_loops, lacking, require_language, require_sandbox

# What Landlock cannot give safely, as docs/sandboxes.md lists it.
NEED_BUBBLEWRAP = {
    *("multiprocessing-pool", "multiprocessing-manager", "multiprocessing-queue"),
    *("process-pool-executor", "fixed-name-under-tmp", "change-to-var-tmp"),
    "multiprocessing-pipe",
}
# A hard limit on the stack, soft ones on all else, and a mask and signals as nobody would set them.
MEAN_SHELL = (
    "ulimit -s 1024; ulimit -S -n 200 -t 600 -f 200 -v 8000000 -d 4000000 -i 0;"
    " umask 077; trap '' HUP TERM ALRM USR1"
)


def not_accepted(contest, sandbox, jobs, shell=":"):
    options = ["--no-cache", "--format", "json", "--sandbox", sandbox, "--jobs", str(jobs)]
    argv = ["bash", "-c", f'{shell}; exec "$@"', "bash", *GRADE, "events/", *options]
    done = subprocess.run(argv, cwd=contest.root, capture_output=True, text=True, timeout=900)
    results = json.loads(done.stdout or pytest.fail(done.stderr))["results"]
    assert len(results) == len(list(contest.root.glob("events/*")))
    return {
        (result["event"].partition("-")[2], case["verdict"]): case["message"]
        for result in results
        for case in result["cases"]
        if case["verdict"] != "accepted"
    }


@pytest.fixture
def builds(install, tmp_path, monkeypatch):
    """The folder in which each run of `grade` leaves its builds for the next."""
    (folder := tmp_path / "builds").mkdir()
    env = install(Path(kept_builds.__file__).read_text()) | {"KEPT_BUILDS": str(folder)}
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    return folder


def test_the_corpus_is_broad():
    assert sum(len(programs(language)) for language in BARE) >= 100


def test_one_language_as_bare_on_a_quiet_machine(contest):
    require_language("perl")
    require_sandbox("bubblewrap")
    write_contest(contest, programs("perl")[:4])
    assert not_accepted(contest, "bubblewrap", jobs=2, shell=MEAN_SHELL) == {}


# One test a language, so that each program is run bare only once.
@pytest.mark.alone
@pytest.mark.parametrize("language", BARE)
def test_graded_as_bare(language, contest, builds):
    require_language(language)
    require_language("c")  # for the stack, under a hard limit
    for sandbox in ("bubblewrap", "landlock"):
        require_sandbox(sandbox)
    if resource.getrlimit(resource.RLIMIT_STACK)[1] != resource.RLIM_INFINITY:
        lacking("a stack that bare programs may enlarge")
    honest = programs(language)
    write_contest(contest, honest)
    excused = {(each.name, "runtime-error") for each in honest if each.name in NEED_BUBBLEWRAP}

    def drop_one_build():
        """Have the compiler, too, work under the next conditions."""
        if language in COMPILERS:
            kept_builds.kept_build(builds, honest[0].source).unlink()

    assert not_accepted(contest, "bubblewrap", jobs=1) == {}
    drop_one_build()
    assert not_accepted(contest, "bubblewrap", jobs=2, shell=MEAN_SHELL) == {}
    drop_one_build()
    with busy_loops(os.sched_getaffinity(0)):
        under_landlock = not_accepted(contest, "landlock", jobs=8)
    assert under_landlock.keys() == excused, under_landlock
    assert all("needs the bubblewrap sandbox" in each for each in under_landlock.values())
