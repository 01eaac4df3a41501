"""What a Python entry's interpreter is to change as it starts, for some kinds of case.

Each text becomes part of a `sitecustomize` module.
"""

import re

from grader.languages import Setup

# On a terminal, input() would write its prompt to stderr.
_PROMPTS_ON_STDOUT = """\
import builtins
def input(prompt="", /, read=builtins.input):
    print(prompt, end="", flush=True)
    return read()
builtins.input = input
"""
# libfaketime 0.9.10 shifts the deadline that time.sleep() gives it, though that clock is left real.
_SLEEP = """\
import select, time
def sleep(seconds, /):
    select.select([], [], [], seconds)
time.sleep = sleep
"""
# Here a backslash would be a plain character, which `*` matches.
_GLOB = """\
import glob, os
def iglob(pathname, iglob=glob.iglob, **options):
    return iglob(os.fsdecode(pathname).replace("\\\\", "/"), **options)
glob.iglob = iglob
"""
# These work on a path's text, in which a backslash would be no separator.
_PATH_PARTS = """\
import os
def with_slashes(function):
    return lambda path: function(os.fsdecode(path).replace("\\\\", "/"))
for name in ("basename", "dirname"):
    setattr(os.path, name, with_slashes(getattr(os.path, name)))
"""
_NO_PACKAGES = """\
import sys
sys.path[:] = [path for path in sys.path if not path.endswith(("site-packages", "dist-packages"))]
"""
_TAKES_PATHS_APART = re.compile(r"\b(?:base|dir)name\b")
_GLOBS_BY_BACKSLASH = re.compile(r"\\\*")


def patches_for(setup: Setup, *, hide_packages: bool) -> str:
    """The source of that module, or nothing if this entry needs no patch in this case."""
    needed = {
        _NO_PACKAGES: hide_packages,
        _PROMPTS_ON_STDOUT: setup.delivery.terminal,
        _SLEEP: setup.own_clock,
        _GLOB: "glob" in setup.text and _GLOBS_BY_BACKSLASH.search(setup.text),
        _PATH_PARTS: setup.drives and _TAKES_PATHS_APART.search(setup.text),
    }
    return "".join(patch for patch, is_needed in needed.items() if is_needed)
