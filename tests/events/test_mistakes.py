"""Every shipped mistake earns its own hint, from the public cases alone."""

import pytest
import yaml

from tests.kit import ROOT, matrix, require

HINTS = {
    "bingo": {
        "accepts-i15": "I15 is taken for a call",
        "fixed-seed": "the random generator starts from the same seed",
        "free-spaces-overlap": "each free space is placed without regard",
        "letter-by-letter": "each letter's calls are shuffled apart",
        "no-diagonals": "only rows and columns are checked",
        "range-stops-short": "a column's range is off by one",
    },
    "bowling": {
        "bonus-balls-added-again": "the balls left after ten frames are added",
        "bonus-balls-twice": "a bonus ball in the tenth frame is counted twice",
        "gutter-spare-as-strike": "ten pins on a frame's second ball",
        "last-ball-dropped": "the last ball of the game is never counted",
        "spare-as-ten-pins": "in a strike's bonus, a spare counts as ten",
    },
    "twist": {
        "first-line-only": "only the first line of the file is read",
        "punctuation-stays": "only the letters are reversed",
        "spaces-only": "words are split at spaces only",
        "whole-text-reversed": "the whole text is reversed",
    },
}


@pytest.mark.parametrize("event", matrix(HINTS, quick=["bowling", "twist"]))
def test_each_mistake_gets_its_own_hint_from_public_cases(contest, event):
    require("perl")
    contest.borrow(event)
    fixtures = yaml.load((ROOT / "expected" / f"{event}.yaml").read_text(), yaml.BaseLoader)
    public = [case for case in fixtures["cases"] if "hidden" not in case]
    contest.write(f"expected/{event}.yaml", {"cases": public})
    mistakes = [path for path in (ROOT / "events" / event / "mistakes").iterdir() if path.is_file()]
    for path in mistakes:
        contest.entry(path.stem, event + path.suffix, path.read_bytes())

    results = contest.results()

    assert results.keys() == HINTS[event].keys()
    for path in mistakes:
        verdicts = [case["verdict"] for case in results[path.stem]["cases"]]
        assert set(verdicts) <= {"accepted", "wrong-answer"}
        assert verdicts.count("wrong-answer") >= 2
        assert results[path.stem]["hint"].startswith(HINTS[event][path.stem])
