"""Go, with the usual part of its standard library compiled once for all entries."""

from collections.abc import Mapping
from pathlib import Path, PurePath

from msgspec.structs import replace

from grader.languages import Command, Placeholders, Preparation, Setup
from grader.plugins.languages import signs, versions
from grader.plugins.languages.patterns import OWN_LINE, SOME_LINES
from grader.plugins.languages.pitfalls import LanguageWithPitfalls

# A build compiles any other package for itself.
_USUAL = """bufio bytes container/heap container/list fmt io/ioutil log math/big math/bits
    math/cmplx math/rand os regexp runtime/debug sort strconv strings text/scanner time"""
_CACHE = ".gocache"


class Go(LanguageWithPitfalls):
    name = "go"
    title = "Go"
    extensions = (".go",)
    program = "go"
    signs = signs.GO
    pitfalls = versions.GO
    readable = ("src", "pkg", "VERSION", "go.env")
    build = (
        *("{program}", "build", "-tags", "ONLINE_JUDGE", "-ldflags", "-s -w"),
        *("-o", "entry", "{sources}"),
    )
    product = "entry"
    run = ("./entry",)
    environment = {
        "GOCACHE": f"{{folder}}/{_CACHE}",
        "GOTOOLCHAIN": "local",
        "GOPROXY": "off",
        "CGO_ENABLED": "0",
        "GOMEMLIMIT": "{heap}MiB",
        "GOMAXPROCS": "1",  # or its collector's CPU time would grow with the machine's cores
    }
    blank = "package main\nfunc main() {}"
    comment = "//"
    aliases = ("golang",)
    install = "sudo apt install golang-go"
    version_flag = "version"
    entry_point = r"\bfunc\s+main\s*\("
    error = (
        rf"^(?P<what>(?:panic|fatal error): .*)\n{SOME_LINES}\t{OWN_LINE}",
        rf"^{OWN_LINE}:(?:\d+:)? (?P<what>.*)",
        r"^(?P<what>[^#\s].*)",
    )
    missing_module = "no required module provides package|is not in (std|GOROOT)"

    def placeholders(self, setup: Setup) -> Placeholders:
        """A package is one folder. Go finds the others by the entry's own `go.mod`."""
        package = [
            f"./{name}"
            for name in setup.sources
            if PurePath(name).parent == PurePath(setup.script).parent
            and not name.endswith("_test.go")
        ]
        return {**super().placeholders(setup), "sources": tuple(package)}

    def preparation(self, setup: Setup, source: str) -> Preparation:
        command = self.filled_command(("{program}", "build", *_USUAL.split()), setup, "")
        return Preparation(replace(command, files={}))

    def build_command(self, setup: Setup, source: str) -> Command | None:
        """Go must be able to write to its cache, so each build has its own, full of links."""
        command = super().build_command(setup, source)
        if not (command and setup.prepared):
            return command
        shared = Path(setup.prepared, _CACHE).glob("??/*")
        links = {str(path.relative_to(setup.prepared)): str(path) for path in shared}
        folders = {str(PurePath(name).parent) for name in links}
        return replace(command, folders=tuple(folders), links=links)

    def finish_build(self, setup: Setup, files: Mapping[str, bytes]) -> Mapping[str, bytes]:
        if any(data.startswith(b"!<arch>") for data in files.values()):
            raise ValueError("it must start with `package main`")
        return files
