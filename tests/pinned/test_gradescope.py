"""`--format gradescope`."""

import json

from tests.pinned.matching import TEXT, assert_holds
from tests.pinned.support import RULING


def results(done, score, tests):
    found = json.loads(done.stdout)
    wanted = {
        "score": score,
        "output": TEXT,
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": [
            {"name": TEXT, "score": earned, "max_score": worth, "status": status, "output": TEXT}
            for earned, worth, status in tests
        ],
    }
    assert_holds(found, wanted)
    return found["tests"]


def test_a_test_for_each_group(known):
    done = known.grade("events/", "--format", "gradescope", "--contestant", "sample-mistaken")
    small, large, _ = results(done, 2, [(0, 3, "failed"), (2, 2, "passed"), (0, 4, "failed")])
    assert "small" in small["name"]
    assert "large" in large["name"]
    assert "the sign is dropped" in small["output"]
    assert "hidden case 1" in small["output"]
    assert "1554" not in done.stdout


def test_a_ruling_is_a_test_and_the_entry_scores_0_of_0(known):
    done = known.grade("events/double", "--format", "gradescope", "--contestant", "sample-late")
    ruling, *_ = results(done, 2, [(2, 5, "failed"), (0, 0, "failed"), (0, 0, "failed")])
    assert RULING["reason"] in ruling["output"]


def test_from_check(known):
    done = known.grade("check", "submissions/sample-right/double.py", "--format", "gradescope")
    results(done, 5, [(3, 3, "passed"), (2, 2, "passed")])
