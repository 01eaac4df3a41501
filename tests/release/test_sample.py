"""The sample contest shows what its folders' names say, and its events are sound."""

from tests.kit import ROOT, require_language

SHOWN = {
    "all-correct": ["accepted", "accepted", "accepted"],
    "classic-style": ["accepted", "accepted"],
    "crashes": ["runtime-error", "compile-error"],
    "drops-last-ball": ["wrong-answer"],
    "endless-loop": ["time-limit"],
    "ignores-input": ["wrong-answer"],
    "late-entry": ["accepted", "late"],
    "overwrites-input": ["rule-broken"],
    "partial-points": ["wrong-answer", "wrong-answer", "wrong-answer"],
}


def test_the_sample_grades_as_labelled(graded_sample):
    for language in ("perl", "powershell", "vbscript", "javascript"):
        require_language(language)
    _, report = graded_sample
    assert {each["verdict"] for each in report["references"]} == {"accepted"}
    verdicts = {}
    for result in report["results"]:
        verdicts.setdefault(result["contestant"], []).append(result["verdict"])
    assert verdicts == SHOWN
    assert report["standings"][0] == {"rank": 1, "contestant": "all-correct", "points": 28}


def test_init_overwrites_nothing(doubling):
    assert "already exists" in doubling.error("init", ".")
    assert [path.name for path in doubling.root.glob("events/*")] == ["double"]


def test_the_grader_names_none_of_its_events():
    for path in (ROOT / "grader").rglob("*.py"):
        for event in (ROOT / "events").iterdir():
            assert event.name not in path.read_text().lower(), path
