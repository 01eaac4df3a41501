"""JavaScript, on Node.js."""

import json
import re

from msgspec.structs import replace

from grader.hookspecs import hookimpl
from grader.languages.base import Language, Setup
from grader.languages.binding import DOUBLE_QUOTED, ITEMS, SINGLE_QUOTED, Arrays, quoted
from grader.sandbox.values import Command


class JavaScript(Language):
    name = "javascript"
    extensions = (".js", ".mjs", ".cjs")
    program = "node"
    build = ("{program}", "--check", "{source}")
    comment = "//"
    aliases = ("js", "node", "node.js")
    install = "sudo apt install nodejs"

    _arrays = Arrays(
        noise=rf"""(?P<comment> //[^\n]* | /\*.*?(?:\*/|\Z) )
            | (?: (?:[(,=:\[!&|?{{;>]|\breturn)\s*+(?=/[^/*]) | (?!/) )
              (?P<string> {DOUBLE_QUOTED} | {SINGLE_QUOTED} | {quoted("`")}
                | /(?:[^/\\\n\[]|\\.|\[(?:[^\]\\\n]|\\.){{0,200}}+\]){{1,500}}+/ )""",
        assignment=rf"""(?<![\w$.]) NAME \s*+=\s*+ (?P<literal> \[{ITEMS}\]
            | (?:new\s++)?Array(?:\.of)?\s*+\((?!\s*\d+\s*\)){ITEMS}\) )""",
        brackets={"": ("[", "]")},
        quote=json.dumps,
        reads_input=r"\b(stdin|readFileSync|readSync|readline)\b",
    )

    def _command(self, setup: Setup, source: str) -> Command:
        # Unless it knows the limit, the collector lets garbage pile up past it.
        heap = f"--max-old-space-size={max(16, int(setup.limits.memory))}"
        return replace(super()._command(setup, source), env={"NODE_OPTIONS": heap})

    def _summarise(self, errors: str) -> str:
        what = re.search(r"^\w*(?:Error|Exception)\b.*", errors, re.MULTILINE)
        line = re.search(r"entry\.[cm]?js:(\d+)", errors)
        if not line:
            return what[0] if what else super()._summarise(errors)
        return f"line {line[1]}: {what[0] if what else 'an uncaught throw'}"


@hookimpl
def grader_languages() -> list[Language]:
    return [JavaScript()]
