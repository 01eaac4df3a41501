"""`pytest events/` and `pytest submissions/<contestant>`."""

import subprocess
import sys

import pytest


def pytest_in(folder, *args):
    argv = [sys.executable, "-m", "pytest", "-v", *args]
    return subprocess.run(argv, cwd=folder, capture_output=True, text=True).stdout


def test_references_cases_are_items(doubling):
    shown = pytest_in(doubling.root, "events/")
    assert "events/double/reference.py::five PASSED" in shown
    assert "3 passed" in shown
    assert "1 passed, 2 deselected" in pytest_in(doubling.root, "events/", "-k", "five")


@pytest.mark.slow
def test_a_contestants_failures_keep_hidden_cases_hidden(doubling):
    doubling.entry("echo", "double.py", "print(input())")
    shown = pytest_in(doubling.root, "submissions/echo")
    assert "3 failed" in shown
    assert "expected '10', got '5'" in shown
    assert "4242" not in shown
    assert "1 failed" in pytest_in(doubling.root, "submissions/echo", "-x")


@pytest.mark.slow
def test_nothing_of_a_contestants_is_imported(doubling):
    mark = doubling.root / "imported"
    for name in ("conftest.py", "__init__.py", "test_mine.py", "double.py"):
        doubling.entry("sly", name, f"open('{mark}', 'w')")
    assert "3 failed" in pytest_in(doubling.root, "submissions/sly")
    assert "3 passed" in pytest_in(doubling.root)
    assert not mark.exists()


def test_a_bad_contest_is_a_collection_error(doubling):
    doubling.write("expected/double.yaml", "cases: []")
    assert "there are no cases" in pytest_in(doubling.root, "events/")


def test_it_is_inert_elsewhere(tmp_path):
    (tmp_path / "submissions").mkdir()
    (tmp_path / "submissions/test_other.py").write_text(
        "import sys\ndef test_loaded():\n"
        "    assert {m for m in sys.modules if 'grader' in m} == {'grader', 'grader.pytest_plugin'}"
    )
    assert "1 passed" in pytest_in(tmp_path)
