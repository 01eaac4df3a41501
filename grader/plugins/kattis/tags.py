"""Reads `@EXPECTED_RESULTS@`, by which a jury's solution tells DOMjudge what it may get."""

import re
from contextlib import suppress
from pathlib import Path

from grader.errors import GradeError
from grader.model import Verdict
from grader.plugins.kattis.languages import language_of
from grader.plugins.kattis.package import MAX_SOURCES
from grader.plugins.kattis.programs import Programs

TAG = "@EXPECTED_RESULTS@"
_TAGGED = re.compile(rf"{TAG}: (.*)", re.IGNORECASE)
_END_OF_COMMENT = re.compile(r"\*[/)]|-\}|#>|\]\]|['\"]{3}")
_RESULTS = {
    **dict.fromkeys(("CORRECT", "ACCEPTED"), Verdict.ACCEPTED),
    **dict.fromkeys(("WRONG-ANSWER", "NO-OUTPUT"), Verdict.WRONG_ANSWER),
    **dict.fromkeys(("TIMELIMIT", "TIME-LIMIT-EXCEEDED"), Verdict.TIME_LIMIT),
    **dict.fromkeys(("RUN-ERROR", "RUN-TIME-ERROR"), Verdict.RUNTIME_ERROR),
    "MEMORY-LIMIT": Verdict.MEMORY_LIMIT,
    "OUTPUT-LIMIT": Verdict.OUTPUT_LIMIT,
    "COMPILER-ERROR": Verdict.COMPILE_ERROR,
}


def tagged_verdicts(programs: Programs, path: Path) -> list[Verdict]:
    """Those that a solution's tag holds it to. There are none if its folder decides alone."""
    package, folder = programs.package, path.parent.name
    verdicts = _listed(programs, path)
    own = _verdict(folder)
    if verdicts and own and own not in verdicts:
        package.note(path, f"is held to its {TAG}, which does not list {folder}")
    return verdicts


def _listed(programs: Programs, path: Path) -> list[Verdict]:
    tags = _tags(programs, path)
    if len(tags) > 1:
        programs.package.note(path, f"has {TAG} more than once, so none counts")
    if len(tags) != 1:
        return []
    names = [name.strip() for name in _END_OF_COMMENT.split(tags[0])[0].split(",")]
    if unknown := [name for name in names if not _verdict(name)]:
        usual = "the usual ones are CORRECT, WRONG-ANSWER, TIMELIMIT and RUN-ERROR"
        programs.package.note(path, f"has the unknown result {unknown[0][:40]!r} in {TAG}; {usual}")
    return list(dict.fromkeys(filter(None, map(_verdict, names))))


def _tags(programs: Programs, path: Path) -> list[str]:
    """Those of the first source that has any."""
    with suppress(GradeError):  # reading it as a program will say what is wrong
        for name, data in programs.files(path).items():
            is_read = data.size <= MAX_SOURCES and language_of(name, data, programs.plugins)
            if is_read and (tags := _TAGGED.findall(data.text())):
                return tags
    return []


def _verdict(name: str) -> Verdict | None:
    return _RESULTS.get(name.upper().replace("_", "-"))
