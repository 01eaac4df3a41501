"""Python: on the grader's own interpreter, unless a contest names another, such as PyPy."""

import codecs
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader.languages import (
    Command,
    Language,
    Needs,
    Placeholders,
    Runtime,
    Setup,
    interpreter,
    with_place,
)
from grader.plugins.languages import signs, versions
from grader.plugins.languages.binding import (
    DOUBLE_QUOTED,
    ITEM,
    ITEMS,
    SINGLE_QUOTED,
    Arrays,
    LanguageWithArrays,
)
from grader.plugins.languages.interpreted.python_patches import patches_for
from grader.plugins.languages.patterns import OWN_FILE
from grader.plugins.languages.pitfalls import LanguageWithPitfalls
from grader.text import plain_text

# Importing these has no effect that a fork would share. `random` reseeds itself in each fork.
_PRELOADABLE = frozenset(
    """argparse bisect collections copy csv dataclasses datetime decimal enum fileinput fractions
    functools heapq itertools json math operator pathlib random re statistics string textwrap
    typing unicodedata""".split()  # noqa: SIM905
)
# A fork has the supervisor's frames beneath it, so a script that could notice starts cold.
_SEES_THE_STACK = re.compile(r"\b(inspect|traceback|_getframe|f_back|[gs]etrecursionlimit)\b")
_CHECK = """\
import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec', dont_inherit=True)
"""
_DECLARATION = r"\A((?:[ \t]*(?:#.*)?\r?\n)??[ \t]*#.*?coding[:=][ \t]*)([-\w.]+)"
# These are for host names, and take quadratic time on a long text.
_NOT_FOR_SOURCES = ("idna", "punycode")
_OWN_FRAME = re.compile(rf'^  File "{OWN_FILE}", line (?P<line>\d+)', re.MULTILINE)
_TRIPLE_QUOTED = "|".join(rf"{q}{{3}}(?:\\.?|(?!{q}{{3}}).)*+(?:{q}{{3}}|\Z)" for q in "'\"")


class AnyPython(LanguageWithArrays, LanguageWithPitfalls):
    """Python on an interpreter that a contest names, which the supervisor cannot fork."""

    name = "python"
    title = "Python"
    extensions = (".py",)
    program = "python3"
    signs = signs.PYTHON
    pitfalls = versions.PYTHON
    build = ("{program}", ".check.py", "{source}")
    # PyPy would size its nursery by the CPU's cache, and let garbage pile up past the limit.
    environment: Mapping[str, str] = {
        "PYPY_GC_NURSERY": "4MB",
        "PYPY_GC_MAX": "{heap}MB",
    }
    locator = ("-c", "import sys; print(sys.executable)")
    missing_module = "ModuleNotFoundError"
    heap_error = "MemoryError|Using too much memory"
    hides_packages = False  # whoever names an interpreter may want what is installed for it
    fork_server = Path(__file__).with_name("fork_servers") / "sitecustomize.py"

    arrays = Arrays(
        noise=rf"""(?P<comment> \#[^\n]* | \\(?=\n) )
            | (?P<string> (?:\b[rRuU])? (?:{_TRIPLE_QUOTED}|{DOUBLE_QUOTED}|{SINGLE_QUOTED}) )""",
        assignment=rf"""(?:^|;) [ \t]*+ NAME [ \t]*+ (?::[^=\n]{{1,200}}+)? = \s*+
            (?P<literal> \[{ITEMS}\] | \({ITEMS}\) | {ITEM} (?:[ \t]*,\s*{ITEM})++ ,? )""",
        brackets={"[": ("[", "]"), "": ("(", ",)")},
        quote=repr,
        reads_input=r"\b(input|stdin|fileinput)\b|\b(open|read)\(\s*0",
    )

    def decode_source(self, data: bytes) -> str:
        """By the encoding that it declares, unless an editor or a mail has since made it UTF-8."""
        with suppress(ValueError, LookupError):
            if encoding := _declared_encoding(data[:1000].decode("latin-1")):
                declared = data.decode(encoding)
                if not _is_rather_utf8(data, declared):
                    return plain_text(declared)
        return super().decode_source(data)

    def adjusted(self, attributes: Mapping[str, Any]) -> Language:
        if "pypy" in attributes.get("program", ""):
            attributes = {"install": "sudo apt install pypy3", **attributes}
        return super().adjusted(attributes)

    def build_command(self, setup: Setup, source: str) -> Command:
        command = self.filled_command(self.build, setup, source)
        return replace(command, files={setup.script: _as_declared(source), ".check.py": _CHECK})

    def run_command(self, setup: Setup, source: str) -> Command:
        command = self.filled_command(self.run, setup, source)
        variables = dict(command.env)
        files: dict[str, str | bytes] = {setup.script: _as_declared(source)}
        if patches := patches_for(setup, hide_packages=self.hides_packages):
            unbuffered = "1" if setup.delivery.terminal else ""
            variables |= {"PYTHONPATH": ".site", "PYTHONUNBUFFERED": unbuffered}
            files[".site/sitecustomize.py"] = patches
        return Command(command.argv, variables, files)

    def warm_command(self, setup: Setup, cold: Command, folder: str) -> Command | None:
        if self.run != Language.run:
            return None
        path = ":".join(filter(None, (folder, cold.env.get("PYTHONPATH"))))
        ours = self.run_command(setup, "").files
        return Command(cold.argv, {**cold.env, "PYTHONPATH": path}, ours)

    def reports_error(self, errors: str) -> bool:
        # Many run in a thread of their own for its stack, and its death leaves the status at 0.
        return "Exception in thread" in errors

    def summarise_error(self, errors: str) -> str:
        places = list(_OWN_FRAME.finditer(errors))
        what = places and re.search(r"\n(\S.*)", errors[places[-1].end() :])
        if not what:
            return errors.strip().rpartition("\n")[2]
        return with_place(what[1], places[-1]["file"], places[-1]["line"])


class Python(AnyPython):
    """The grader's own interpreter with its standard library alone. A case is a fork of it."""

    environment: Mapping[str, str] = {}
    heap_error = ""

    def find_runtime(self) -> Runtime:
        return Runtime(interpreter())

    def adjusted(self, attributes: Mapping[str, Any]) -> Language:
        if attributes.keys() & {"program", "build", "run", "environment"}:
            return AnyPython().adjusted(attributes)
        return super().adjusted(attributes)

    def placeholders(self, setup: Setup) -> Placeholders:
        # By this name, the sandbox's PATH leads to an environment with no packages.
        return {**super().placeholders(setup), "program": self.program}

    def sandbox_needs(self, setup: Setup, source: str) -> Needs:
        lines = re.findall(r"^(?:from (\w+) import|import ([\w ,]+)$)", source, re.MULTILINE)
        imported = {word for line in lines for word in re.findall(r"\w+", " ".join(line))}
        own = {part.removesuffix(".py") for name in setup.sources for part in name.split("/")}
        return Needs(preload=tuple(sorted((imported & _PRELOADABLE) - own)))

    def build_command(self, setup: Setup, source: str) -> Command:
        return replace(super().build_command(setup, source), forked=not setup.cold)

    def run_command(self, setup: Setup, source: str) -> Command:
        command = super().run_command(setup, source)
        # Patches come with variables, and only an interpreter that is starting would load them.
        cold = setup.cold or command.env or _SEES_THE_STACK.search(setup.text)
        return replace(command, forked=not cold)


def _declared_encoding(source: str) -> str:
    """Empty if it declares none that is fit for a source. Raises LookupError for an unknown one."""
    declaration = re.match(_DECLARATION, source)
    encoding = codecs.lookup(declaration[2]).name if declaration else ""
    return "" if encoding in _NOT_FOR_SOURCES else encoding


def _is_rather_utf8(data: bytes, declared: str) -> bool:
    """Whether it is valid UTF-8, and the declared encoding splits its characters in pieces."""
    try:
        return len(data.decode()) < len(declared)
    except UnicodeError:
        return False


def _as_declared(source: str) -> str | bytes:
    """The source in the encoding that it declares. Where that cannot hold it, it declares UTF-8."""
    with suppress(ValueError, LookupError):
        if encoding := _declared_encoding(source):
            return source.encode(encoding, "surrogateescape")
    return re.sub(_DECLARATION, r"\1utf-8", source)
