"""What this suite does on a machine that lacks a runtime."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.kit import ROOT

NEEDY = """
import pytest
from tests.kit import require

@pytest.mark.parametrize("program", ["no-such-compiler", "no-such-compiler", "no-such-shell", "sh"])
def test_it(program):
    require(program)
"""


@pytest.fixture
def run_needy(tmp_path):
    shutil.copy(ROOT / "tests/conftest.py", tmp_path)
    (tmp_path / "test_needy.py").write_text(NEEDY)

    def run(ci):
        env = os.environ | {"CI": ci, "PYTHONPATH": str(ROOT)}
        argv = [sys.executable, "-m", "pytest"]
        return subprocess.run(argv, cwd=tmp_path, env=env, capture_output=True, text=True)

    return run


def test_a_user_is_told_what_was_skipped(run_needy):
    done = run_needy(ci="")
    assert done.returncode == 0
    assert "    2  no-such-compiler is missing\n    1  no-such-shell is missing\n" in done.stdout


def test_ci_skips_nothing(run_needy):
    done = run_needy(ci="true")
    assert (done.returncode, "3 failed, 1 passed" in done.stdout) == (1, True)
