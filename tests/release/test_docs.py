"""Follows each page of the manual step by step, in a copy of the sample contest.

A `console` block holds commands after `$ `, each with its output; `...` stands for anything.
A block that comes after a line like `path`: is a file to write.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from grader.hookspecs import EventHooks, PackageHooks
from grader.model import Verdict
from tests.kit import ROOT, matrix, require_language

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
RECIPES = ROOT / "docs/recipes.md"  # tests/tasks/test_recipes.py follows each one by itself
FOLLOWED = [page for page in PAGES if "```console" in page.read_text() and page != RECIPES]
LONG = {"authors.md", "graders.md", "jury.md"}  # they grade the sample's languages over and over
BLOCK = re.compile(r"(?:^`(\S+)`:\n\n)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PRELUDE = 'pip() { command pip "$@" --target "$PYTHONPATH"; }; '  # not into the tests' own venv


def pattern(shown):
    lines = [
        r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + r"\n"
        for line in shown.splitlines()
    ]
    return "".join(lines)


def follow(page, folder):
    """Write a text's files and run its commands in a folder. Packages go beside that folder."""
    env = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        "PYTHONPATH": str(folder.parent / "installed"),
    }
    for file, kind, text in BLOCK.findall(page):
        if file:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(text)
        steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE)
        for command, shown in steps if kind == "console" else ():
            done = subprocess.run(
                ["bash", "-c", PRELUDE + command],
                cwd=folder,
                env=env,
                capture_output=True,
                text=True,
            )
            said = f"{command}\n{done.stdout}{done.stderr}"
            is_failed_check = "grade check" in command and "wrong answer  " in shown
            assert done.returncode == is_failed_check, said
            assert not shown or re.fullmatch(pattern(shown), done.stdout), said


@pytest.mark.parametrize(
    "page",
    matrix(FOLLOWED, quick=[page for page in FOLLOWED if page.name not in LONG]),
    ids=lambda page: page.name,
)
def test_the_commands_do_what_the_page_shows(page, sample):
    for language in ("perl", "powershell", "vbscript") if page.name == "README.md" else ():
        require_language(language)
    follow(page.read_text(), sample)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?ms)^```.*?^```$|`[^`\n]*`", "", page.read_text())
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_nothing_is_left_out():
    assert all(f"(docs/{page.name})" in PAGES[0].read_text() for page in PAGES[1:])
    hooks = [name for name in dir(EventHooks) + dir(PackageHooks) if name.startswith("grader_")]
    assert all(f"`{hook}(" in (ROOT / "docs/plugins.md").read_text() for hook in hooks)
    assert all(f"`{verdict}`" in (ROOT / "docs/graders.md").read_text() for verdict in Verdict)
