"""C++, with `bits/stdc++.h` compiled once for all the entries that start with it."""

import re

from msgspec.structs import replace

from grader.languages import Command, Preparation, Setup
from grader.plugins.languages import signs, versions
from grader.plugins.languages.compiled.c import OWN_HEADERS, C

_HEADER = "all.h"
# A macro or a pragma above the header could change what it declares. So could a backslash that
# joins a comment to the next line.
_STARTS_WITH_THE_HEADER = re.compile(
    r"(?:\s|//(?:[^\n\\]|\\(?!\s))*+\n|/\*(?:[^*\\]|\\(?!\s)|\*(?!/))*+\*/)*+"
    r'#[ \t]*include[ \t]*[<"]bits/stdc\+\+\.h[>"]'
)


class Cpp(C):
    name = "cpp"
    title = "C++"
    extensions = (".cpp", ".cc", ".cxx", ".c++")
    program = "g++"
    signs = signs.CPP
    pitfalls = versions.CPP
    alternatives = ("c++", "clang++")
    build = (
        *("{program}", "-std=gnu++23", "-O2", "-DONLINE_JUDGE", "-pipe", "-pthread"),
        *(*OWN_HEADERS, "-o", "entry", "{sources}"),
    )
    aliases = ("c++",)
    install = "sudo apt install g++"
    error = (*C.error, r"^ +what\(\): +(?P<what>.*)")

    def preparation(self, setup: Setup, source: str) -> Preparation | None:
        """The header, compiled with the entries' own flags, whatever a contest has made them."""
        is_plain = self.build[0] == "{program}" and "-o" in self.build
        if not (is_plain and setup.files == (setup.script,)):
            return None
        if not _STARTS_WITH_THE_HEADER.match(source):
            return None
        output = self.build.index("-o")
        words = (*self.build[:output], *self.build[output + 2 :])
        flags = [word for word in words if word not in ("{source}", "{sources}")]
        template = (*flags, "-c", "-x", "c++-header", _HEADER, "-o", f"{_HEADER}.gch")
        command = self.filled_command(template, setup, "")
        files = {_HEADER: "#include <bits/stdc++.h>\n"}
        return Preparation(replace(command, files=files), optional=True)

    def build_command(self, setup: Setup, source: str) -> Command | None:
        command = super().build_command(setup, source)
        if command and setup.prepared:
            return replace(command, argv=(*command.argv, "-include", f"{setup.prepared}/{_HEADER}"))
        return command
