"""Haskell, on GHC."""

import re

from msgspec.structs import replace

from grader.languages import Command, Language, Setup
from grader.plugins.languages import signs
from grader.plugins.languages.patterns import OWN_FILE, OWN_LINE, SOME_LINES

_MODULE = re.compile(r"(?:\s|--.*|\{-(?s:.*?)-\})*+module\s+([\w.']+)")


class Haskell(Language):
    name = "haskell"
    title = "Haskell"
    extensions = (".hs",)
    program = "ghc"
    signs = signs.HASKELL
    readable = ("/var/lib/ghc",)  # Debian's list of packages
    # With `ignore`, the runtime takes options from GHCRTS, and none from a case's arguments.
    build = (
        *("{program}", "-O2", "-DONLINE_JUDGE", "-v0", "-w", "-rtsopts=ignore", "-optl-s"),
        *("-i.:src:app", "-o", "entry", "{source}"),
    )
    product = "entry"
    run = ("./entry",)
    environment = {"GHCRTS": "-M{heap}m -A4m"}
    blank = "main = return ()"
    comment = "--"
    install = "sudo apt install ghc"
    entry_point = r"^main\s*(?:::|=)"
    error = (
        rf"^{OWN_LINE}:[\d-]+: error:(?: \[.*\])?\s+(?:• )?(?P<what>.*)",
        rf"^entry: {OWN_FILE}:\(?(?P<line>\d+)\S* (?P<what>.*)",
        rf"^entry: (?P<what>.*)\n{SOME_LINES} .*called at {OWN_LINE}\S* in main",
        rf"^entry: user error \((?P<what>.*) at {OWN_LINE}",
        r"^(?:entry: |<no location info>: error:\s+)(?P<what>.*)",
    )
    missing_module = "Could not (find|load) module"
    heap_error = "Heap exhausted"

    def build_command(self, setup: Setup, source: str) -> Command | None:
        """GHC links nothing for a module that is not named Main, unless it is told to."""
        command, module = super().build_command(setup, source), _MODULE.match(source)
        if command and module and module[1] != "Main":
            return replace(command, argv=(*command.argv, "-main-is", module[1]))
        return command
