"""The contest, the cache and the pack that release 1.0.0 left in `stored/`."""

import json
import shutil
import zipfile

import pytest

from tests.kit import Contest, require
from tests.pinned.matching import NUMBER, TEXT, WHOLE, assert_holds, by
from tests.pinned.support import STORED


def stored_report():
    """With all that may vary or be reworded left open."""
    report = json.loads((STORED / "report.json").read_bytes())
    report |= {"sandbox": TEXT, "runs": {"executed": WHOLE, "cached": WHOLE}}
    for result in report["results"] + report["references"]:
        del result["note"]
        for case in result["cases"]:
            case |= {"seconds": NUMBER, "message": TEXT}
    for skipped in report["skipped"]:
        skipped["reason"] = TEXT
    return report


@pytest.mark.parametrize("cached", [False, True], ids=["afresh", "with the stored cache"])
def test_the_contest_gives_the_stored_report(stored, cached):
    if cached:
        (stored.root / ".grade").mkdir()
        shutil.copy(STORED / "cache.sqlite", stored.root / ".grade")
    done = stored.grade("events/", "--format", "json")
    assert done.stderr == ""
    assert not list(stored.root.glob(".grade/*damaged*"))
    found, wanted = json.loads(done.stdout), stored_report()
    for key, name in (("results", "file"), ("references", "file"), ("contestants", "contestant")):
        found[key], wanted[key] = by(name, found[key]), by(name, wanted[key])
        assert found[key].keys() == wanted[key].keys()
    assert_holds(found, wanted)


@pytest.mark.parametrize(
    ("entry", "verdict", "hint", "withheld"),
    [
        ("sample-right/double.py", "accepted", None, ["small", "large"]),
        ("sample-mistaken/double.pl", "wrong-answer", "the sign is dropped", ["small", "large"]),
        ("sample-mistaken/factors.py", "wrong-answer", "not every number is even", [""]),
    ],
)
def test_check_works_in_the_pack(tmp_path, entry, verdict, hint, withheld):
    require("perl")
    with zipfile.ZipFile(STORED / "pack.zip") as archive:
        archive.extractall(tmp_path)
    file = shutil.copy(STORED / "contest/submissions" / entry, tmp_path)
    status = 0 if verdict == "accepted" else 1
    done = Contest(tmp_path).grade("check", file, "--format", "json", status=status)
    wanted = {
        "results": [{"verdict": verdict, "hint": hint, "cases": [{"hidden": False}] * 3}],
        "withheld": withheld,
        "provisional": True,
        "smallest": None,
    }
    assert_holds(json.loads(done.stdout), wanted)
