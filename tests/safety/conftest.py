import fcntl
from pathlib import Path

import pytest

from grader.core.loading import Plugins
from tests.honest import kept_builds
from tests.kit import Contest, require_language
from tests.safety.programs import DOUBLES, LOOPS, file_name
from tests.server.conftest import serve  # noqa: F401


@pytest.fixture
def languages(install, tmp_path_factory, monkeypatch):
    """Every language, with its two programs built once for all of these tests."""
    assert DOUBLES.keys() == LOOPS.keys() == Plugins().languages.keys()
    for name in DOUBLES:
        require_language(name)
    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if base.name.startswith("popen-") else base) / "safety"
    (builds := shared / "builds").mkdir(parents=True, exist_ok=True)
    env = install(Path(kept_builds.__file__).read_text()) | {"KEPT_BUILDS": str(builds)}
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    with (shared / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (shared / "contest").exists():
            _build_all(Contest(shared / "contest"))
    return list(DOUBLES)


def _build_all(contest):
    contest.event("double", [{"name": "two", "input": 2, "expect": 4}], limits={"time": 0.05})
    for name in DOUBLES:
        contest.entry(f"{name}-doubles", file_name(name), DOUBLES[name])
        contest.entry(f"{name}-loops", file_name(name), LOOPS[name])
    assert "compile-error" not in contest.verdicts().values()
