import os
import shutil
import signal
from collections import Counter

import pytest
from hypothesis import settings

from grader.core.sandbox.resources import usable_cores
from tests import forking
from tests.kit import ROOT, Contest, lacking, require, require_sandbox

_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=300
)
settings.load_profile("seeded")


def pytest_configure():
    # A shell ignores SIGINT in a background job, and the commands under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Outside the sandboxes' own tests, a repeat in the second sandbox is part of the matrix."""
    second = "landlock" if shutil.which("bwrap") else "bubblewrap"
    for item in items:
        is_repeat = hasattr(item, "callspec") and item.callspec.params.get("sandbox") == second
        if is_repeat and not item.path.is_relative_to(ROOT / "tests/sandbox"):
            item.add_marker("matrix")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """The pinned tests start `grade` as a user does, so they also show that its imports work."""
    with pytest.MonkeyPatch.context() as patch:
        if item.path.is_relative_to(ROOT / "tests/pinned"):
            patch.setattr(forking, "can_fork", lambda _: False)
        return (yield)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a quarter of the tests' time is spent waiting."""
    return usable_cores() + 1


def pytest_terminal_summary(terminalreporter):
    """Says what was skipped, since a run that passes without a runtime shows nothing about it."""
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    if reasons:
        terminalreporter.section("what was skipped")
        for reason, count in reasons.most_common():
            terminalreporter.line(f"{count:5}  {reason}")
        terminalreporter.line("`grade doctor` says how to install a language. CI skips nothing.")


@pytest.fixture(scope="session", autouse=True)
def no_inherited_pytest_options():
    """Keeps this run's options from a pytest that a test starts.

    It is a fixture because xdist's workers, which start after `pytest_configure`, need them.
    """
    os.environ.pop("PYTEST_ADDOPTS", None)


@pytest.fixture(params=["bubblewrap", "landlock"])
def sandbox(request):
    require_sandbox(request.param)
    return request.param


@pytest.fixture
def contest(tmp_path):
    """An empty contest in a folder of its own."""
    return Contest(tmp_path / "contest")


@pytest.fixture
def doubling(contest):
    """A contest with the event `double`: read a number, and print twice that."""
    contest.event(
        "double",
        cases=[
            {"name": "two", "input": "2", "expect": "4"},
            {"name": "five", "input": "5", "expect": "10"},
            {"name": "secret", "input": "4242", "expect": "8484", "hidden": True},
        ],
        reference="print(2 * int(input()))",
    )
    return contest


@pytest.fixture
def install(tmp_path):
    """Puts a module where Python finds it, with the metadata that pip would write."""

    def install(code):
        (info := tmp_path / "site/extra-1.0.dist-info").mkdir(parents=True, exist_ok=True)
        (info / "METADATA").write_text("Name: extra\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text("[grader]\nextra = extra\n")
        (info.parent / "extra.py").write_text(code)
        return {"PYTHONPATH": str(info.parent)}

    return install


# Playwright keeps an event loop running, which must be gone before other modules' tests start.
@pytest.fixture(scope="module")
def browser():
    require("chromium")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        lacking("playwright")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=_OFFLINE
        )
        yield chromium
        chromium.close()
