import fcntl
from pathlib import Path

import pytest

from grader.core.loading import Plugins
from tests.honest import kept_builds
from tests.kit import Contest, matrix, require_language
from tests.safety.programs import DOUBLES, LOOPS, file_name
from tests.server.conftest import serve  # noqa: F401

QUICK = ["python", "bash", "c"]  # one that is forked, one that is started and one that is built
LANGUAGES = {"quick": QUICK, "others": [name for name in DOUBLES if name not in QUICK]}


@pytest.fixture(params=matrix(LANGUAGES, quick=["quick"]))
def languages(request, install, tmp_path_factory, monkeypatch):
    """Every language, in two lots, with its two programs built once for all of these tests."""
    assert DOUBLES.keys() == LOOPS.keys() == Plugins().languages.keys()
    names = LANGUAGES[request.param]
    for name in names:
        require_language(name)
    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if base.name.startswith("popen-") else base) / f"safety-{request.param}"
    (builds := shared / "builds").mkdir(parents=True, exist_ok=True)
    env = install(Path(kept_builds.__file__).read_text()) | {"KEPT_BUILDS": str(builds)}
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    with (shared / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (shared / "contest").exists():
            _build_all(Contest(shared / "contest"), names)
    return names


def _build_all(contest, names):
    contest.event("double", [{"name": "two", "input": 2, "expect": 4}], limits={"time": 0.05})
    for name in names:
        contest.entry(f"{name}-doubles", file_name(name), DOUBLES[name])
        contest.entry(f"{name}-loops", file_name(name), LOOPS[name])
    assert "compile-error" not in contest.verdicts().values()
