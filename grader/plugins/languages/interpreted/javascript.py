"""JavaScript, on Node.js."""

import json
import re

from grader.languages import Command, Placeholders, Setup, abridged, with_place
from grader.plugins.languages import signs
from grader.plugins.languages.binding import (
    DOUBLE_QUOTED,
    ITEMS,
    SINGLE_QUOTED,
    Arrays,
    LanguageWithArrays,
    quoted,
)
from grader.plugins.languages.patterns import OWN_LINE

_LEAST_HEAP = 16  # MiB
_CATCHES = re.compile(r"\b(?:catch|finally|async|Promise|uncaughtException)\b")


class JavaScript(LanguageWithArrays):
    name = "javascript"
    title = "JavaScript"
    extensions = (".js", ".mjs", ".cjs")
    program = "node"
    signs = signs.JAVASCRIPT
    build = ("{program}", "--check", "{source}")
    run = ("{program}", "--stack-size={stack-in-kib}", "{source}")
    # Unless it knows the limit, the collector lets garbage pile up past it.
    environment = {"NODE_OPTIONS": "--max-old-space-size={heap}"}
    comment = "//"
    aliases = ("js", "node", "node.js")
    install = "sudo apt install nodejs"
    locator = ("--print", "process.execPath")
    missing_module = r"Cannot find (module|package) '[^./]"
    needs_no_terminal = True
    heap_error = "heap out of memory|Allocation failed"

    arrays = Arrays(
        noise=rf"""(?P<comment> //[^\n]* | /\*.*?(?:\*/|\Z) )
            | (?: (?:[(,=:\[!&|?{{;>]|\breturn)\s*+(?=/[^/*]) | (?!/) )
              (?P<string> {DOUBLE_QUOTED} | {SINGLE_QUOTED} | {quoted("`")}
                | /(?:[^/\\\n\[]|\\.|\[(?:[^\]\\\n]|\\.)*+\]?)++/? )""",
        assignment=rf"""(?<![\w$.]) NAME \s*+=\s*+ (?P<literal> \[{ITEMS}\]
            | (?:new\s++)?Array(?:\.of)?\s*+\((?!\s*\d+\s*\)){ITEMS}\) )""",
        brackets={"": ("[", "]")},
        quote=json.dumps,
        reads_input=r"\b(stdin|readFileSync|readSync|readline)\b",
    )

    def placeholders(self, setup: Setup) -> Placeholders:
        values = super().placeholders(setup)
        # Node's cap is on its old objects alone, so they may have all of the heap.
        heap = int(max(setup.heap, _LEAST_HEAP))
        stack = int(str(values["stack"]))
        return {**values, "heap": str(heap), "stack-in-kib": str(stack << 10)}

    def warm_command(self, setup: Setup, cold: Command, folder: str) -> Command | None:
        """With a limit on its stack or heap, Node compiles its own library again at each start.

        With neither, a script that needs the stack fails, unless it can carry on after that.
        """
        if _CATCHES.search(setup.text):
            return None
        if (self.run, self.environment) != (JavaScript.run, JavaScript.environment):
            return None
        env = {name: text for name, text in cold.env.items() if name != "NODE_OPTIONS"}
        return Command((cold.argv[0], cold.argv[-1]), env)

    def summarise_error(self, errors: str) -> str:
        errors = abridged(errors)
        what = re.search(r"^\w*(?:Error|Exception)\b.*", errors, re.MULTILINE)
        place = re.search(rf"(?:^|[( ]|file://){OWN_LINE}", errors, re.MULTILINE)
        if not place:
            return what[0] if what else super().summarise_error(errors)
        return with_place(what[0] if what else "an uncaught throw", place["file"], place["line"])
