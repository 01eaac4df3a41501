"""What users' programs and shells rely on."""

import re
import subprocess
import sys

import pytest

import grader
from tests.kit import ROOT, grade

COMMANDS = [
    *("", "run", "check", "show", "new", "verify", "init", "pack", "intake", "doctor"),
    *("serve", "invite", "submit", "explain", "audit", "rejudge", "apply", "log"),
    *("bowling", "twist", "bingo", "bingo card", "bingo call", "bingo play"),
]


def test_the_exports_are_documented_and_none_that_was_released_is_gone():
    exported = {name: getattr(grader, name) for name in grader.__all__}
    manual = (ROOT / "docs/plugins.md").read_text()
    assert [name for name in exported if not re.search(rf"`{name}\b", manual)] == []
    assert exported.keys() >= {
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


def help_sections(shown):
    """The first word of each line in each section of a help text, by the section's title."""
    sections = re.findall(r"^(\S.*):\n((?:  .*\n)+)", shown, re.MULTILINE)
    return {title: re.findall(r"^  (\S+)", body, re.MULTILINE) for title, body in sections}


PAGES = {
    "For organisers": ["graders.md", "server.md"],
    "For the jury": ["jury.md"],
    "For contestants": ["contestants.md"],
    "For authors": ["authors.md"],
    "From events and plugins": ["events.md"],
}


def test_help_lists_each_command_once_for_those_whose_pages_teach_it(tmp_path):
    shown = grade("--help", cwd=tmp_path).stdout
    sections = help_sections(shown)
    assert list(sections)[:5] == list(PAGES)
    listed = [command for title in PAGES for command in sections[title]]
    assert sorted(listed) == sorted({each.split()[0] for each in COMMANDS if each})
    assert listed[0] == "init"  # where a newcomer starts
    for title, pages in PAGES.items():
        text = "".join((ROOT / "docs" / page).read_text() for page in pages)
        taught = re.findall(r"grade (\w+)", text.replace("grade events/", "grade run"))
        assert set(sections[title]) <= set(taught), title
    assert "...\n" not in shown.partition("For organisers")[2]  # no summary is cut short


def test_help_lists_a_replaced_command_as_the_plugins(tmp_path, install):
    env = install(
        "import click\nfrom grader import hookimpl\n@hookimpl\ndef grader_commands():\n"
        "    return [click.Command('audit'), click.Command('secret', hidden=True)]"
    )
    sections = help_sections(grade("--help", cwd=tmp_path, env=env).stdout)
    assert sections["For the jury"] == ["rejudge", "apply", "log", "explain"]
    assert sections["From events and plugins"] == ["audit", "bingo", "bowling", "twist"]


def test_help_imports_nothing_heavy(tmp_path):
    script = (
        "import atexit, sys\natexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
        "from grader.cli.main import main\nmain()"
    )
    argv = [sys.executable, "-c", script, "--help"]
    done = subprocess.run(argv, capture_output=True, text=True, cwd=tmp_path, check=True)
    imported = set(done.stderr.split())
    assert "grader.plugins.server.commands.serve" in imported
    assert not imported & {"flask", "jinja2", "hypothesis", "rich", "yaml", "grader.core.judging"}
    assert "grader.checkers" not in imported  # which plugins name in their hooks' annotations
