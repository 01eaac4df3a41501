"""Every shipped mistake earns its own hint, from the public cases alone."""

import pytest
import yaml

from grader.entries.programs import first_comment
from tests.kit import ROOT, require


@pytest.mark.parametrize("event", ["bingo", "bowling", "twist"])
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

    assert len(mistakes) >= 3
    for path in mistakes:
        verdicts = [case["verdict"] for case in results[path.stem]["cases"]]
        assert set(verdicts) <= {"accepted", "wrong-answer"}
        assert verdicts.count("wrong-answer") >= 2
        assert results[path.stem]["hint"] == first_comment(path.read_text(), "#")
