"""Python, on the grader's own interpreter and with its standard library alone."""

import re

from grader.hookspecs import hookimpl
from grader.languages.base import Fault, Language, Runtime, Setup
from grader.languages.binding import DOUBLE_QUOTED, ITEM, ITEMS, SINGLE_QUOTED, Arrays
from grader.model import Verdict
from grader.sandbox.paths import interpreter
from grader.sandbox.values import Command, Needs

# Importing these has no effect that a fork would share. `random` reseeds itself in each fork.
_PRELOADABLE = frozenset(
    """argparse bisect collections copy csv dataclasses datetime decimal enum fileinput fractions
    functools heapq itertools json math operator pathlib random re statistics string textwrap
    typing unicodedata""".split()  # noqa: SIM905
)
# A fork has the supervisor's frames beneath it, so a script that could notice starts cold.
_SEES_THE_STACK = re.compile(r"\b(inspect|traceback|_getframe|f_back|[gs]etrecursionlimit)\b")
_CHECK = b"""\
import sys
sys.tracebacklimit = 0
compile(open('entry.py', 'rb').read(), 'entry.py', 'exec', dont_inherit=True)
"""
_TRIPLE_QUOTED = "|".join(rf"{q}{{3}}(?:\\.?|(?!{q}{{3}}).)*+(?:{q}{{3}}|\Z)" for q in "'\"")


class Python(Language):
    name = "python"
    extensions = (".py",)
    program = "python3"

    _arrays = Arrays(
        noise=rf"""(?P<comment> \#[^\n]* | \\(?=\n) )
            | (?P<string> (?:\b[rRuU])? (?:{_TRIPLE_QUOTED}|{DOUBLE_QUOTED}|{SINGLE_QUOTED}) )""",
        assignment=rf"""(?:^|;) [ \t]*+ NAME [ \t]*+ (?::[^=\n]{{1,200}}+)? = \s*+
            (?P<literal> \[{ITEMS}\] | \({ITEMS}\) | {ITEM} (?:[ \t]*,\s*{ITEM})++ ,? )""",
        brackets={"[": ("[", "]"), "": ("(", ",)")},
        quote=repr,
        reads_input=r"\b(input|stdin|fileinput)\b|\b(open|read)\(\s*0",
    )

    def _locate(self) -> Runtime:
        return Runtime(interpreter())

    def _needs(self, setup: Setup, source: str) -> Needs:
        lines = re.findall(r"^(?:from (\w+) import|import ([\w ,]+)$)", source, re.MULTILINE)
        imported = {word for line in lines for word in re.findall(r"\w+", " ".join(line))}
        return Needs(preload=tuple(sorted(imported & _PRELOADABLE)))

    def _build(self, setup: Setup, source: str) -> Command:
        files = {setup.script: _as_utf8(source), "check.py": _CHECK}
        return Command((self.program, "check.py"), files=files, forked=not setup.cold)

    def _command(self, setup: Setup, source: str) -> Command:
        files = {setup.script: _as_utf8(source)}
        cold = setup.cold or _SEES_THE_STACK.search(source)
        return Command((self.program, setup.script), files=files, forked=not cold)

    def _diagnose(self, errors: str, status: int) -> Fault | None:
        if status and "_multiprocessing.SemLock(" in errors and "\nPermissionError" in errors:
            return Fault(Verdict.UNAVAILABLE, "multiprocessing's locks need the bubblewrap sandbox")
        return super()._diagnose(errors, status)

    def _summarise(self, errors: str) -> str:
        places = list(re.finditer(r'^  File "(?:.*/)?entry\.py", line (\d+)', errors, re.MULTILINE))
        what = places and re.search(r"\n(\S.*)", errors[places[-1].end() :])
        return f"line {places[-1][1]}: {what[1]}" if what else errors.strip().rpartition("\n")[2]


def _as_utf8(source: str) -> bytes:
    """The source is UTF-8 by now, whatever its first two lines declare."""
    declared = r"\A((?:[ \t]*(?:#.*)?\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+"
    return re.sub(declared, r"\1utf-8", source).encode()


@hookimpl
def grader_languages() -> list[Language]:
    return [Python()]
