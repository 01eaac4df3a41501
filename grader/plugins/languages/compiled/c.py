"""C, on the system's compiler."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path, PurePath

from msgspec.structs import replace

from grader.languages import Placeholders, Runtime, Setup
from grader.plugins.languages import signs, versions
from grader.plugins.languages.patterns import OWN_LINE, SOME_LINES
from grader.plugins.languages.pitfalls import LanguageWithPitfalls, Pitfall

# These come last, so that no header of an entry's hides one of the system's.
OWN_HEADERS = ("-idirafter", ".", "-idirafter", "include")
_INCLUDED = re.compile(r'^[ \t]*#[ \t]*include[ \t]*"(?:[^"\n]*/)?([^"/\n]+)"', re.MULTILINE)


class C(LanguageWithPitfalls):
    name = "c"
    title = "C"
    extensions: tuple[str, ...] = (".c",)
    program = "cc"
    signs: tuple[str, ...] = signs.C
    pitfalls: Sequence[Pitfall] = versions.C
    toolchain = "GCC"
    alternatives = ("gcc", "clang")  # the only `cc` may be a link to ccache
    build: tuple[str, ...] = (
        *("{program}", "-O2", "-DONLINE_JUDGE", "-pipe", "-pthread", *OWN_HEADERS),
        *("-o", "entry", "{sources}", "-lm"),
    )
    product = "entry"
    run = ("./entry",)
    blank = "int main(void) { return 0; }"
    comment = "//"
    install = "sudo apt install gcc libc6-dev"
    entry_point = r"(?:^|[;}])[ \t]*(?:(?:int|void|signed|int32_t|auto)\s+)?main\s*\("
    error: tuple[str, ...] = (
        rf"^{OWN_LINE}:\d+: (?:fatal )?error: (?P<what>.*)",
        # A template that is misused fails within the library's own header.
        rf"^{OWN_LINE}:\d+: +required from .*\n{SOME_LINES}.*?: error: (?P<what>.*)",
        r"(?P<what>(?:undefined ref|multiple def)(?:(?!; /).)*)",  # less the temporary files
        r"^(?:\S+:)? (?:fatal )?error: (?P<what>.*)",
        rf"^entry: {OWN_LINE}: .*?(?P<what>Assertion .*)",
    )
    missing_module = r"line \d+: (\S+: No such file|'\S+' file not found)"

    def placeholders(self, setup: Setup) -> Placeholders:
        """A source that another one includes must not be compiled a second time."""
        included = set(_INCLUDED.findall(setup.text)) if len(setup.sources) > 1 else ()
        apart = [name for name in setup.sources[1:] if PurePath(name).name not in included]
        return super().placeholders(replace(setup, sources=(setup.script, *apart)))

    def hidden_cause(
        self, source: str, errors: str, runtime: Runtime, version: Callable[[], str]
    ) -> str:
        if "clang" in Path(runtime.program).resolve().name:  # its versions are not GCC's
            return ""
        return super().hidden_cause(source, errors, runtime, version)

    def summarise_error(self, errors: str) -> str:
        if "relocation truncated to fit" in errors:
            return "its static arrays take over 2 GiB, which cannot be linked"
        return super().summarise_error(errors)
