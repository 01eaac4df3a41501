"""`grader_generate` and `grader_validate`. A seed draws the same cases in every release."""

import hashlib
import json

import pytest

from tests.kit import Contest, grade
from tests.pinned.support import install

INPUTS = """
    import json
    from grader import hookimpl

    def inputs(report):
        return json.dumps({
            result.event: [[c.name, c.group, c.hidden, c.input] for c, _ in result.judged()]
            for result in report.references
        })

    @hookimpl
    def grader_reports():
        return {"inputs": inputs}
"""
DRAWS = """
    from random import Random
    from grader import hookimpl

    @hookimpl
    def grader_generate(rng, group):
        assert isinstance(rng, Random)
        return f"{group}:{rng.randrange(10**6)}:{rng.choice('abcdef')}"
"""
EVEN = """
    from grader import hookimpl

    @hookimpl
    def grader_generate():
        return "13"

    @hookimpl
    def grader_validate(text):
        if int(text) % 2:
            raise ValueError(f"{text} is odd")
"""
DRAWN = {
    None: ["low:257858:f", "high:99201:e", "low:561044:b", ":43734:d", ":495546:e"],
    "sample seed": ["low:389298:a", "high:847763:b", "low:48236:f", ":846284:a", ":172783:a"],
}
SAMPLE_GROUPS = {
    "bingo": ["cards", "draws", "play"],
    "bowling": ["open-tenth", "bonus-balls"],
    "twist": ["one-line", "many-lines"],
}
SAMPLE_DIGESTS = {
    "bingo": "f121e9f39a3bbf27e38c1b8aa2e9d4ba033d39b8a502a631ebda6079678a2aa9",
    "bowling": "8b295783f7d572bb025f3299f17c89c5d48eabed4e2ad0ad3db2f0300346bdca",
    "twist": "bbd495bda50ef616bf5258e1e41ac6b30bf80ecf57fbd5a9819fc96b9ad7d541",
}


@pytest.fixture
def inputs(tmp_path):
    env = install(tmp_path / "site", INPUTS)
    return lambda contest: json.loads(contest.grade("events/", "--format=inputs", env=env).stdout)


@pytest.mark.parametrize("seed", [None, "sample seed"])
def test_a_seed_draws_these_cases(contest, inputs, seed):
    echo = {"reference": "print(input())", "plugin": DRAWS}
    batches = [{"group": group, "count": 1} for group in ("low", "high", "low")]
    contest.event("grouped", generate=batches, points={"low": 1, "high": 1}, **echo)
    contest.event("plain", generate=[{"count": 2}], **echo)
    if seed:
        contest.write("contest.yaml", {"seed": seed})
    else:
        contest.write("seed.txt", "public")
    found = inputs(contest)
    cases = found["grouped"] + found["plain"]
    assert [case[:3] for case in cases] == [
        ["low-generated-1", "low", True],
        ["high-generated-1", "high", True],
        ["low-generated-2", "low", True],
        ["generated-1", "", True],
        ["generated-2", "", True],
    ]
    assert [case[3] for case in cases] == DRAWN[seed]


def test_the_sample_events_draw_these_cases(tmp_path, inputs):
    grade("init", tmp_path / "sample")
    contest = Contest(tmp_path / "sample")
    contest.write("seed.txt", "public")
    for path in [*contest.root.glob("submissions/*/*"), *contest.root.glob("events/*/reference*")]:
        if path.name != "reference.py":
            path.unlink()
    # The sample's fixtures may grow, so the numbers of cases are set here.
    for event, groups in SAMPLE_GROUPS.items():
        batches = [{"group": group, "count": 4} for group in groups]
        contest.write(f"expected/{event}.yaml", {"cases": [], "generate": batches})
    found = inputs(contest)
    digests = {
        event: hashlib.sha256(json.dumps(found[event]).encode()).hexdigest()
        for event in SAMPLE_GROUPS
    }
    assert digests == SAMPLE_DIGESTS


def test_validate_refuses_a_written_input(contest):
    cases = [{"name": f"case-{n}", "input": str(n), "expect": "1"} for n in (2, 7)]
    contest.event("even", cases, reference="print(1)", plugin=EVEN)
    said = contest.error()
    assert "7 is odd" in said
    assert "case-7" in said


def test_validate_refuses_a_generated_input(contest):
    contest.event("even", generate=[{"count": 1}], reference="print(1)", plugin=EVEN)
    assert "13 is odd" in contest.error()
