"""The judge as a long-lived service, as a server would use it."""

from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from grader.core.contest.reading import read_contest
from grader.core.judging.opening import Options, open_judge
from grader.core.loading import Plugins
from grader.model import Attempt, Program, as_blob
from tests.kit import require_language


@contextmanager
def judging(contest, **options):
    plugins = Plugins()
    with open_judge(
        read_contest(contest.root, plugins), plugins, Options(**options), print
    ) as judge:
        yield judge


def attempt(source):
    return Attempt("sample", "double", Program.of_source("double.py", "python", source))


def test_any_thread_may_submit_at_any_time(doubling):
    def verdict(factor):
        return judge.submit(attempt(f"print({factor} * int(input()))")).result(120).verdict

    with judging(doubling, cache=True) as judge, ThreadPoolExecutor(6) as threads:
        for _ in range(2):
            verdicts = list(threads.map(verdict, range(8)))
            assert verdicts == ["wrong-answer"] * 2 + ["accepted"] + ["wrong-answer"] * 5
        assert (judge.dispatcher.executed, judge.dispatcher.cached) == (24, 24)


def test_a_slow_attempt_holds_up_no_other_and_is_cancelled_at_the_end(doubling):
    doubling.write("events/double/event.yaml", {"title": "Double", "limits": {"time": 300}})
    with judging(doubling, jobs=2) as judge:
        slow = judge.submit(attempt("import time; time.sleep(500)"))
        assert judge.submit(attempt("print(2 * int(input()))")).result(120).points == 1
        assert not slow.done()
    with pytest.raises(CancelledError):
        slow.result(0)


@pytest.mark.parametrize(
    ("language", "files"),
    [
        (
            "python",
            {
                "main.py": "from parts.twice import twice\nprint(twice(int(input())))",
                "parts/twice.py": "def twice(n): return 2 * n",
            },
        ),
        (
            "c",
            {
                "main.c": '#include <stdio.h>\n#include "twice.h"\n'
                'int main() { int n; scanf("%d", &n); printf("%d", twice(n)); }',
                "twice.h": "int twice(int);",
                "twice.c": "int twice(int n) { return 2 * n; }",
            },
        ),
    ],
)
def test_a_program_may_be_several_files(doubling, language, files):
    require_language(language)
    blobs = {name: as_blob(text) for name, text in files.items()}
    program = Program("double", language, blobs, main=next(iter(files)))
    with judging(doubling) as judge:
        assert judge.submit(Attempt("sample", "double", program)).result(120).verdict == "accepted"
