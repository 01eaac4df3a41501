"""How the dispatcher cuts jobs up and builds programs. Its pool here runs nothing."""

from concurrent.futures import Future, wait
from contextlib import closing

import pytest

from grader.core.cache import Cache
from grader.core.loading import Plugins
from grader.core.running.building import Build
from grader.core.scheduling.dispatch import Dispatcher
from grader.core.scheduling.jobs import Job, JobDone
from grader.core.scheduling.turns import Owner, acting_for
from grader.errors import GradeError
from grader.model import Artifact, Case, Outcome, Program, Rules, Verdict, as_blob, failed

LANGUAGES = Plugins().languages


class ScriptedPool:
    """A case's input is its verdict, and a source that names a verdict fails to build with it."""

    sandbox, width = "none", 4

    def __init__(self, blank="fine"):
        self.built, self.pieces, self._blank = [], [], blank

    def stamp(self, language):
        return "scripted"

    def build(self, program):
        is_blank = program.main == "blank.c"
        self.built += [] if is_blank else [program.source]
        source = self._blank if is_blank else program.source
        if source in list(Verdict):
            return finished(Build(failure=failed(Verdict(source), "no", general=True)))
        return finished(Build(Artifact({"entry": as_blob(source * 1000)})))

    def run(self, job):
        self.pieces.append(job)
        if any(case.input == "raise" for case in job.cases):
            raise GradeError("the pool is gone")
        outcomes = [Outcome(Verdict(case.input), message=case.name) for case in job.cases]
        return finished(JobDone(outcomes, len(outcomes)))


def finished(result):
    future = Future()
    future.set_result(result)
    return future


def job(verdicts, source="fine", language="c", **settings):
    cases = tuple(Case(str(n), each, group="ab"[n % 2]) for n, each in enumerate(verdicts))
    return Job(Rules(), Program.of_source("task.c", language, source), cases, **settings)


def outcomes(pool, *jobs, cache_in=None):
    cache = cache_in and Cache(cache_in, "grader", pytest.fail)
    with closing(Dispatcher(pool, LANGUAGES, cache)) as dispatcher:
        found = [future.result(60) for future in [dispatcher.submit(each) for each in jobs]]
    if cache:
        cache.close()
    return found


def test_a_large_job_is_shared_out_and_comes_back_in_order():
    (found,) = outcomes(pool := ScriptedPool(), job(["accepted"] * 100))
    assert [each.message for each in found] == [str(n) for n in range(100)]
    assert [len(piece.cases) for piece in pool.pieces] == [25] * 4


def test_jobs_that_come_together_are_not_cut_up_needlessly():
    with closing(Dispatcher(pool := ScriptedPool(), LANGUAGES)) as dispatcher:
        with dispatcher.together():
            futures = [dispatcher.submit(job(["accepted"] * 50, language="perl")) for _ in range(4)]
        wait(futures, timeout=60)
    assert [len(piece.cases) for piece in pool.pieces] == [50] * 4


def test_a_program_is_built_once_however_it_is_cut_up_or_sent():
    outcomes(pool := ScriptedPool(), job(["accepted"] * 100), job(["accepted"]))
    assert pool.built == ["fine"]
    assert {piece.compiled.program.files["entry"].text() for piece in pool.pieces} == {
        "fine" * 1000
    }


@pytest.mark.parametrize(("source", "runs"), [("fine", 1), ("compile-error", 0)])
def test_a_new_case_costs_no_build(tmp_path, source, runs):
    outcomes(ScriptedPool(), job(["accepted"] * 2, source), cache_in=tmp_path)
    outcomes(pool := ScriptedPool(), job(["accepted"] * 3, source), cache_in=tmp_path)
    assert (pool.built, sum(len(piece.cases) for piece in pool.pieces)) == ([], runs)


def test_an_artifact_that_was_damaged_is_built_again(tmp_path):
    outcomes(ScriptedPool(), job(["accepted"]), cache_in=tmp_path)
    for path in tmp_path.glob(".grade/blobs/*"):
        path.write_text("damaged")
    outcomes(pool := ScriptedPool(), job(["accepted"] * 2), cache_in=tmp_path)
    assert pool.built == ["fine"]


def test_a_compiler_that_fails_on_nothing_is_never_held_against_an_entry(tmp_path):
    attempt = job(["accepted"], "compile-error")
    ((found,),) = outcomes(ScriptedPool(blank="compile-error"), attempt, cache_in=tmp_path)
    assert found.verdict == "unavailable"
    outcomes(pool := ScriptedPool(), attempt, cache_in=tmp_path)
    assert pool.built == ["compile-error"]


@pytest.mark.parametrize(
    ("should_pass", "again"),
    [
        (False, ["judge-error", "unavailable"]),
        (True, ["wrong-answer", "judge-error", "unavailable"]),
    ],
)
def test_only_a_programs_own_outcomes_are_cached(tmp_path, should_pass, again):
    mixed = job(["accepted", "wrong-answer", "judge-error", "unavailable"], should_pass=should_pass)
    outcomes(ScriptedPool(), mixed, cache_in=tmp_path)
    outcomes(pool := ScriptedPool(), mixed, cache_in=tmp_path)
    assert [case.input for piece in pool.pieces for case in piece.cases] == again


def test_a_timeout_ends_its_group_in_every_piece():
    (found,) = outcomes(ScriptedPool(), job(["time-limit", *["accepted"] * 59]))
    assert [each.verdict for each in found[::2]] == ["time-limit", *["not-run"] * 29]
    assert {each.verdict for each in found[1::2]} == {"accepted"}


def test_a_syntax_error_in_one_piece_is_the_whole_programs():
    (found,) = outcomes(ScriptedPool(), job([*["accepted"] * 59, "compile-error"], language="bash"))
    assert {each.verdict for each in found} == {"compile-error"}


def test_a_job_that_cannot_be_done_fails_alone():
    with closing(Dispatcher(ScriptedPool(), LANGUAGES)) as dispatcher:
        doomed, other = dispatcher.submit(job(["raise"] * 90)), dispatcher.submit(job(["accepted"]))
        assert str(doomed.exception(60)) == "the pool is gone"
        assert other.result(60)[0].verdict == "accepted"


class StuckPool(ScriptedPool):
    """It never ends the build of `slow`, nor a piece in Perl."""

    def build(self, program):
        return Future() if program.source.startswith("slow") else super().build(program)

    def run(self, job):
        done = super().run(job)
        return Future() if job.program.language == "perl" else done


@pytest.mark.parametrize("language", ["c", "perl"])
def test_one_owners_backlog_holds_up_no_other(language):
    """Not even where a build that the other needs is at the end of it."""
    with closing(Dispatcher(pool := StuckPool(), LANGUAGES)) as dispatcher:
        with acting_for(Owner()):
            for n in range(100):
                dispatcher.submit(job(["accepted"], f"slow {n}", language))
            dispatcher.submit(job(["accepted"] * 2))
        with acting_for(Owner()):
            assert dispatcher.submit(job(["accepted"])).result(60)[0].verdict == "accepted"
    assert len(pool.pieces) <= 2 * pool.width + 1
    assert pool.built == ["fine"]
