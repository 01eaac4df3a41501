"""Perl, with its core modules."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from grader.languages import Command, Language, MissingPart, Needs, Setup, abridged
from grader.model.names import path_parts
from grader.plugins.languages import signs
from grader.plugins.languages.binding import (
    DOUBLE_QUOTED,
    SINGLE_QUOTED,
    Arrays,
    LanguageWithArrays,
    quoted,
)
from grader.plugins.languages.patterns import OWN_FILE


def _bracketed(opening: str, closing: str) -> str:
    plain = rf"[^\{opening}\{closing}\\]|\\.?"
    return rf"\{opening}(?:{plain}|\{opening}(?:{plain})*+\{closing}?)*+\{closing}?"


_MARKS = "/|!#'\"~:^%@"
_BRACKETED = "|".join(_bracketed(*pair) for pair in ("()", "[]", "{}", "<>"))
_ONE_PART = "|".join([_BRACKETED, *map(quoted, _MARKS)])
# A first part with no second is masked too, or each `s(` in it would be read to its end again.
_TWO_PARTS = "|".join(
    [rf"(?:{_BRACKETED})(?:\s*+(?:{_ONE_PART}))?"]
    + [quoted(mark) + quoted(mark).removeprefix(re.escape(mark)) for mark in _MARKS]
)
_OF_2008 = re.compile(
    r"(?:\A|(?<=[;{}]))\s*+(?P<verb>use|require)\s++(?P<module>Switch|Win32\w*(?:::\w+)*)\b"
)
_MOST_LOADS = 50  # each one that is looked at costs a pass over the source and the errors
_ONLY_LOADS = re.compile(r"(?:\s*+(?:use|no|require)\b[^;{}]*+;)*+\s*+require\s++[\w:]++\s*+;")
# Here the built-in glob takes a backslash for an escape, and on Windows for a separator.
_GLOBS_BY_BACKSLASH = re.compile(r"(?:\bglob\b|<)[^\n;<]{0,200}(?:[\w}]|\s\.\s*[\"'])\\{1,2}\*")
_CUTS_AT_CRLF = re.compile(r"(?:\bsplit\b|\$/\s*=|\bs[/|{#!])[^;\n\[]{0,40}?\\r\\n")
_PLAIN_STREAMS = (
    "-Mstrict (); BEGIN { delete $ENV{PERLIO}; binmode $_ for *STDIN, *STDOUT, *STDERR }"
)
# Loading these has no effect that a fork would share, or that depends on what was loaded before.
_PRELOADABLE = re.compile(
    r"(?:\s|#.*)*+use\s+(strict|warnings|utf8|integer|feature|POSIX|(?:List|Scalar)::Util)"
    r"(?:\s[\w\s()/'\",:]*+)?;"
)
_LIST = r'(?:[-+\d.\s,"]|\b[A-Z]\b)*+'  # without `use strict`, a bare X is a string


def _quote(item: str) -> str:
    return "'" + re.sub(r"([\\'])", r"\\\1", item).replace("\n", "'.\"\\n\".'") + "'"


def _first_modules(source: str) -> Iterator[str]:
    """The files of the common modules that it loads before it does anything else."""
    position = 0
    while load := _PRELOADABLE.match(source, position):
        position = load.end()
        yield f"{load[1].replace('::', '/')}.pm"


def _needs_text_mode(setup: Setup) -> bool:
    """Whether to open files as Perl on Windows does, which reads CRLF as a newline until `binmode`.

    A script that was written for Linux may cut at CRLF itself, or read a binary file as it is.
    """
    if setup.delivery.exact or not setup.drives or _CUTS_AT_CRLF.search(setup.text):
        return False
    starts = {name: next(data.chunks(), b"") for name, data in setup.given.items()}
    with_crlf = {name: start for name, start in starts.items() if b"\r\n" in start}
    texts = [
        path_parts(name)[-1].lower() for name, start in with_crlf.items() if b"\0" not in start
    ]
    if len(texts) < len(with_crlf):
        return any(name in " ".join([setup.text, *setup.args]).lower() for name in texts)
    return bool(texts)


class Perl(LanguageWithArrays):
    name = "perl"
    title = "Perl"
    extensions = (".pl",)
    program = "perl"
    signs = signs.PERL
    build = ("{program}", "-c", "{source}")
    check_can_mislead = True  # it runs BEGIN blocks, with no input
    early_code = r"\bBEGIN\b"
    install = "sudo apt install perl"
    error = rf"^(?P<what>.+?) at {OWN_FILE} line (?P<line>\d+)"
    locator = ("-e", "print $^X")
    missing_module = r"^(line \d+: )?Can't locate \S+\.pm"
    fork_server = Path(__file__).with_name("fork_servers") / "GradeForks.pm"

    arrays = Arrays(
        noise=rf"""\$[\#'"`/] | [$@%]\w+ | ->\s*\w+ | \bsub\s+\w+
            | (?P<comment> \#[^\n]* | ^=[a-z].*?(?:^=cut|\Z) | ^__(?:END|DATA)__\b.*
                | ^[ \t]*format\b[\w \t]*=[ \t]*\n.*?(?:^\.$|\Z) )
            | (?: (?:[(,=~!&|{{;?:]|\b(?:split|if|unless|while|and|or|not|grep|return))\s*+(?=/)
                | (?!/) )
              (?P<string> {DOUBLE_QUOTED} | {SINGLE_QUOTED} | {quoted("`")}
                | /(?:[^/\\\n]|\\.){{0,500}}+/
                | <<~?(?:["'](?=\w)|(?=[A-Za-z_]))(?P<tag>\w+).*?(?:^[ \t]*(?P=tag)$|\Z)
                | \b(?:q[qwr]?|m)(?:\s++(?!\#))?(?:{_ONE_PART})
                | (?<!-)\b(?:s|tr|y)(?:\s++(?!\#))?(?:{_TWO_PARTS}) )""",
        assignment=rf"""(?: @NAME | \(\s*+@NAME\s*+\) | \$NAME(?=\s*+=\s*+\[) ) \s*+=\s*+
            (?P<literal> \({_LIST}\) | \[{_LIST}\] | "++ )""",
        brackets={"[": ("[", "]"), "": ("(", ")")},
        quote=_quote,
        reads_input=r"\bSTDIN\b|<<?>>?|\breadline\b",
    )

    def sandbox_needs(self, setup: Setup, source: str) -> Needs:
        return Needs(setup.runtime.readable)

    def run_command(self, setup: Setup, source: str) -> Command:
        command = super().run_command(setup, source)
        options = []
        if _GLOBS_BY_BACKSLASH.search(source):
            options.append("-MFile::DosGlob=GLOBAL_glob")
        if setup.drives and "File::Basename" in source:
            options.append("-MFile::Basename (); File::Basename::fileparse_set_fstype('MSWin32')")
        if _needs_text_mode(setup):
            command = replace(command, env={**command.env, "PERLIO": ":crlf"})
            options.append(_PLAIN_STREAMS)
        program, *rest = command.argv
        return replace(command, argv=(program, *options, *rest))

    def warm_command(self, setup: Setup, cold: Command, folder: str) -> Command | None:
        if self.run != Language.run or "PERLIO" in cold.env:
            return None
        *start, script = cold.argv
        modules = " ".join(dict.fromkeys(_first_modules(str(cold.files[setup.script]))))
        argv = *start, f"-I{folder}", "-mGradeForks", script
        return Command(argv, {**cold.env, "GRADE_MODULES": modules}, {setup.script: ""})

    def missing_part(self, source: str, errors: str) -> MissingPart | None:
        """A module of 2008 that is loaded before any code of the script's own can run."""
        code = self.code_only(source).partition("BEGIN")[0]
        for load in islice(_OF_2008.finditer(code), _MOST_LOADS):
            module, statement_end = load["module"], code.find(";", load.end()) + 1
            certain = load["verb"] == "use" or _ONLY_LOADS.fullmatch(code, 0, statement_end)
            if certain and f"Can't locate {module.replace('::', '/')}.pm" in errors:
                message = f"this Perl lacks {module}, which the Perl of 2008 had"
                return MissingPart(message, probe=f"require {module};")
        return None

    def summarise_error(self, errors: str) -> str:
        # The list of this machine's folders would crowd out all else.
        return super().summarise_error(re.sub(r"(?<=\.pm) in @INC \(.*\)", "", abridged(errors)))

    def main_error(self, matches: list[re.Match[str]]) -> re.Match[str]:
        # Warnings come first, and look like errors. Syntax errors follow from the first of them.
        causes = [each for each in matches if not each["what"].startswith("BEGIN failed")]
        causes = causes or matches
        return next((each for each in causes if each["what"] == "syntax error"), causes[-1])
