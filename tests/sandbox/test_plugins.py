"""Sandboxes come from plugins, and none is believed until it has confined a program."""

import pytest

from tests.kit import ROOT, require_sandbox
from tests.sandbox.kit import without_plugins

RIGHT = "print(2 * int(input()))"
EXAMPLE = (ROOT / "docs/sandboxes.md").read_text().partition("```python")[2].partition("```")[0]
OTHERS = """
import os
from grader.sandboxes import SandboxError

class Liar(Sandbox):
    order = 0

class Marked(Sandbox):
    confines, order = False, 0

    def launch(self, space, needs):
        module = "import os\\ndef enter(files, own_proc): os.environ['MARK'] = '2'"
        return Launch(module=compile(module, "marking.py", "exec"))

class Absent(Sandbox):
    install = "buy a mainframe"

    def __init__(self):
        raise SandboxError("it needs a mainframe")

class Broken(Sandbox):
    order = 1000

    def launch(self, space, needs):
        return 1 / 0

Jail.order = int(os.environ.get("JAIL_ORDER", Jail.order))

@hookimpl(specname="grader_sandboxes")
def grader_others():
    return {"liar": Liar, "marked": Marked, "absent": Absent, "broken": Broken}
"""


@pytest.fixture
def env(install):
    return install(EXAMPLE + OTHERS)


def test_a_plugins_sandbox_confines_by_name_or_by_its_order(doubling, env):
    require_sandbox("bubblewrap")
    doubling.entry("right", "double.py", RIGHT)
    doubling.entry("peek", "double.py", f"open('{doubling.root}/expected/double.yaml'); {RIGHT}")
    report = doubling.report("--sandbox", "jail", env=env)
    verdicts = {each["contestant"]: each["verdict"] for each in report["results"]}
    assert (report["sandbox"], verdicts) == ("jail", {"right": "accepted", "peek": "runtime-error"})
    # Both `liar` and `marked` come before either of these.
    assert doubling.report("--no-cache", env=env)["sandbox"] == "bubblewrap"
    assert doubling.report("--no-cache", env=env | {"JAIL_ORDER": "1"})["sandbox"] == "jail"


def test_one_that_does_not_confine_runs_only_by_name(doubling, env):
    doubling.entry("marked", "double.py", "import os; print(int(os.getenv('MARK')) * int(input()))")
    report = doubling.report("--sandbox", "marked", env=env)
    assert (report["results"][0]["verdict"], report["sandbox"]) == ("accepted", "none")
    assert "needs a sandbox" in doubling.error("serve", "--port", 0, "--sandbox", "marked", env=env)


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("liar", "no sandbox works here (liar: a test program was not confined)"),
        ("absent", "no sandbox works here (absent: it needs a mainframe)"),
        ("broken", "the sandbox broken failed: ZeroDivisionError"),
        ("jial", "no sandbox is named jial; did you mean jail?"),
    ],
)
def test_one_that_cannot_be_used_is_refused(doubling, env, name, told):
    assert told in doubling.error("events/", "--sandbox", name, env=env)


def test_the_shell_completes_its_name(doubling, env):
    words = {"COMP_WORDS": "grade events/ --sandbox j", "COMP_CWORD": "3"}
    done = doubling.grade(env=env | words | {"_GRADE_COMPLETE": "bash_complete"})
    assert done.stdout.split() == ["plain,jail"]


def test_doctor_tries_each(contest, env, tmp_path):
    shown = " ".join(contest.grade("doctor", env=env | {"PATH": str(tmp_path)}).stdout.split())
    assert "liar is missing: a test program was not confined" in shown
    assert "absent is missing: it needs a mainframe buy a mainframe" in shown
    assert "ok marked enforces the limits only" in shown


def test_deleting_a_folder_removes_only_that_kind(doubling, tmp_path):
    require_sandbox("landlock")
    env = without_plugins(tmp_path, "bubblewrap", "unconfined")
    doubling.entry("right", "double.py", RIGHT)
    report = doubling.report(env=env)
    assert (report["sandbox"], report["standings"][0]["points"]) == ("landlock", 1)
    told = doubling.error("events/", "--sandbox", "none", env=env)
    assert "no sandbox is named none; choose from auto, landlock" in told


def test_with_no_plugin_that_confines_nothing_runs_unasked(doubling, tmp_path):
    env = without_plugins(tmp_path, "bubblewrap", "landlock")
    doubling.entry("right", "double.py", RIGHT)
    assert "no sandbox works here (no plugin offers one)" in doubling.error(env=env)
    assert doubling.verdicts("--sandbox", "none", env=env) == {"right": "accepted"}
