"""The default report, in a pipe and on a terminal."""

import os
import pty
import subprocess
from contextlib import suppress

import pytest
from tabulate import tabulate_formats
from wcwidth import wcswidth

from tests.kit import GRADE, matrix


def on_a_terminal(contest, *args, **env):
    ours, theirs = pty.openpty()
    plain = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    env = {**plain, "TERM": "xterm", **env}
    shown = b""
    with subprocess.Popen([*GRADE, *args], cwd=contest.root, env=env, stdout=theirs, stderr=theirs):
        os.close(theirs)
        with suppress(OSError):
            while data := os.read(ours, 4096):
                shown += data
    os.close(ours)
    return shown.decode()


def test_it_fits_80_columns_and_loses_no_event(contest):
    names = [f"event-with-a-long-name-{n}" for n in range(8)]
    for name in names:
        contest.event(name, [{"name": "only", "expect": "1"}])
    contest.entry("見本" * 30, f"{names[0]}.py", "print('x' * 500)")
    shown = contest.grade("events/").stdout
    assert max(map(wcswidth, shown.splitlines())) <= 80
    assert all(name in shown.partition("Standings")[2] for name in names)


def test_colour_and_progress_are_for_terminals(doubling):
    doubling.entry("wrong", "double.py", "print(0)")
    piped = doubling.grade("events/", "--no-cache")
    assert (piped.stderr, "\x1b" in piped.stdout) == ("", False)
    shown = on_a_terminal(doubling, "events/")
    assert "Running cases" in shown
    assert "\x1b[36mwrong/double.py" in shown
    assert "\x1b" not in on_a_terminal(doubling, "events/", NO_COLOR="1")


def test_a_name_cannot_drive_the_terminal(doubling):
    doubling.entry("sly", "double.py", "")
    doubling.entry("sly", "contestant.yaml", r'name: "\e[2Ja\nb"')
    assert r"\x1b[2Ja\nb" in on_a_terminal(doubling, "events/")


# How each markup spells the name <b>. In a style for terminals, it stands as it is.
ESCAPED = {
    **dict.fromkeys(["html", "unsafehtml"], "&lt;b&gt;"),
    **dict.fromkeys(["github", "pipe"], r"\<b\>"),
    **dict.fromkeys(["asciidoc", "jira", "mediawiki", "moinmoin", "textile"], "&#60;b&#62;"),
    **dict.fromkeys([s for s in tabulate_formats if "latex" in s], r"{<}b\ensuremath{>}"),
    "youtrack": "&#60;b&#62;",
}


STYLES = [s for s in tabulate_formats if "grid" not in s]


@pytest.mark.parametrize(
    "style", matrix(STYLES, quick=["plain", "html", "github", "jira", "latex"])
)
def test_tabulate_styles(contest, style):
    contest.event("say", [{"name": "only", "expect": "1"}], points=7654)
    contest.entry("<b>", "say.py", "print(1)")
    shown = contest.grade("events/", "--format", style).stdout
    (row,) = [line for line in shown.splitlines() if "7654" in line]
    assert ESCAPED.get(style, "<b>") in row
    assert ("<b>" in shown) == (style not in ESCAPED)


def test_a_statement_is_not_pushed_off_the_screen_by_the_languages(doubling):
    _, languages = on_a_terminal(doubling, "show", "double", NO_COLOR="1").split("Languages")
    assert len(languages.splitlines()) < 6
    assert "grade show double | less" in languages
