"""What users' programs and shells rely on."""

import subprocess
import sys

import pytest

import grader
from tests.kit import grade

COMMANDS = [
    *("", "run", "check", "show", "new", "verify", "init", "pack", "intake", "doctor"),
    *("serve", "invite", "submit", "explain", "audit"),
    *("bowling", "twist", "bingo", "bingo card", "bingo call", "bingo play"),
]


def test_the_exports():
    exported = {name: getattr(grader, name) for name in grader.__all__}
    assert exported.keys() == {
        *("Case", "Dialogue", "Language", "Report", "WrongAnswer"),
        *("decode", "hookimpl", "printable"),
    }


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(command, tmp_path):
    shown = grade(*command.split(), "--help", cwd=tmp_path).stdout
    assert "grade " in shown.partition("Example")[2]
    assert max(map(len, shown.splitlines())) <= 80


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("ch", "plain,check"),
        ("bi", "plain,bingo"),
        ("eve", "dir,eve"),
        ("--no-c", "plain,--no-cache"),
        ("events/ --sandbox l", "plain,landlock"),
        ("check --w", "plain,--watch"),
    ],
)
def test_shell_completion(doubling, typed, offered):
    words = {"COMP_WORDS": f"grade {typed}", "COMP_CWORD": str(len(typed.split()))}
    done = doubling.grade(env={"_GRADE_COMPLETE": "bash_complete", **words})
    assert done.stdout.split() == [offered]


def test_native_windows_is_pointed_to_wsl():
    """Windows lacks these modules, so nothing may import them before the message."""
    script = (
        "import click, sys\nsys.platform = 'win32'\n"
        "sys.modules.update(fcntl=None, resource=None, termios=None)\n"
        "from grader.cli.main import main\nmain()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, "WSL" in done.stderr) == (2, True)
