"""The quick way through many numbers gives what the exact rule does, to the letter."""

from decimal import Decimal
from random import Random

import pytest

from grader.checkers import surely_close
from grader.core.checking import many_numbers
from grader.errors import WrongAnswer
from grader.model import Leniency
from grader.plugins.comparisons import comparing
from grader.plugins.kattis.checkers import default
from grader.plugins.kattis.flags import TokenFlags

ODD = [
    *("Case", "#1:", "nan", "inf", "e", "-", "+1", ".5", "1.", "01", "1,2", "1_0", "-0", "", "\t1"),
    *("1e400", "1e-400", "0e-99999", "0." + "0" * 1200, "1" * 500, "true", "null", "[1]", '"1"'),
]


def pair(rng, tolerance):
    """Two texts whose numbers differ by about the tolerance, often by just that."""
    wanted, got = [], []
    for _ in range(rng.randint(1, 6)):
        value = Decimal(rng.randint(-(10**9), 10**9)).scaleb(rng.choice([-12, -9, -6, 0, 9]))
        scale = rng.choice([1, abs(value)]) * rng.choice([1, -1]) * tolerance
        share = rng.choice([0, 0, Decimal("0.5"), Decimal("0.5"), 1, 1 + Decimal("1e-17"), 2])
        left, right = str(value), format(value + scale * share, rng.choice("fe"))
        if rng.random() < 0.15:
            left = rng.choice(ODD)
            right = rng.choice([left, left, "0", rng.choice(ODD)])
        gap = rng.choice(" \n")
        wanted += [left, gap]
        got += [right, gap if rng.random() < 0.97 else rng.choice([" ", "\n", "  ", "\r\n", ""])]
    return "".join(wanted), "".join(got)


def every_verdict(wanted, got, absolute, relative):
    said = []
    for compare in (comparing.compare_lines, comparing.compare_tokens, comparing.compare_exact):
        try:
            said.append(compare(wanted, got, Leniency(absolute=absolute, relative=relative)))
        except WrongAnswer as error:
            said.append(str(error))
    flags = TokenFlags(absolute=absolute and float(absolute), relative=relative and float(relative))
    return [*said, default.first_fault(wanted.encode(), got.encode(), flags)]


@pytest.mark.parametrize("seed", range(3))
def test_it_changes_no_verdict_and_no_message(seed, monkeypatch):
    rng, trials = Random(seed), []
    for _ in range(2000):
        tolerance = Decimal(rng.choice(["1e-6", "0.01", "1e-12", "1e-16"]))
        kinds = rng.choice([(tolerance, None), (None, tolerance), (tolerance, tolerance)])
        trials.append((*pair(rng, tolerance), *kinds))
    quick = [every_verdict(*trial) for trial in trials]
    for module in (comparing, default, many_numbers):
        monkeypatch.setattr(module, "surely_close", lambda *_: False)
    assert quick == [every_verdict(*trial) for trial in trials]
    confirmed = [
        surely_close(
            wanted.rstrip().encode(), got.rstrip().encode(), *(float(t or 0) for t in both)
        )
        for wanted, got, *both in trials
    ]
    assert 50 < sum(confirmed) < len(trials) / 2


def test_one_wrong_number_among_many_is_named(contest):
    contest.write("expected/thirds.txt", "".join(f"{n / 3:.9f}\n" for n in range(5000)))
    contest.event("thirds", [{"name": "all", "expect-file": "thirds.txt"}], tolerance=1e-6)
    printer = "for n in range(5000): print(f'{n / 3 + (n == %d):.7f}')"
    contest.entry("right", "thirds.py", printer % -1)
    contest.entry("wrong", "thirds.py", printer % 4321)
    results = contest.results()
    assert results["right"]["verdict"] == "accepted"
    assert results["wrong"]["cases"][0]["message"].startswith(
        "line 4322: expected '1440.333333333'"
    )
