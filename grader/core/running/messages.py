"""Puts what a compiler or a runtime said into the contestant's own terms."""

import re
from pathlib import PurePath

from msgspec.structs import replace

from grader.core.languages.base import Language
from grader.core.languages.errors import ends
from grader.core.languages.values import Unavailable
from grader.core.loading import describe
from grader.core.running.sources import Sources
from grader.core.sandbox.values import Run, SandboxError
from grader.core.sandbox.workspace import without_work_folders
from grader.model import Evidence, Outcome, Program, Verdict, failed
from grader.text import shorten

ONLY_STANDARD = "; only the standard library is here"
_LONGEST_ERRORS = 100_000  # characters of a compiler's; a server keeps them for every attempt


class Messages:
    """Words the errors of one program, some of whose files go by names of ours.

    A language knows the contestant's main file as `entry`, so that is what it is shown. Where the
    event's own main file runs, the lines that matter are still in the contestant's.
    """

    def __init__(self, language: Language, program: Program) -> None:
        self._language = language
        sources = Sources(language, program)
        self._usual, self._theirs = sources.usual_name, program.own or program.main
        main = self._theirs if language.imports_files else program.main
        # A stack trace may leave out the folder. Only the main file ever changes its own.
        self._shown = {
            PurePath(ours).name: PurePath(theirs).name
            for theirs, ours in sources.names.items()
            if ours != theirs
        }
        if (ours := sources.names[main]) != self._usual:
            self._shown[ours] = self._shown[PurePath(ours).name] = self._usual
        else:
            self._shown.pop(ours, None)
        self._namesakes = tuple(
            ours
            for theirs, ours in sources.names.items()
            if ours == theirs != main and PurePath(ours).name in self._shown
        )

    def errors(self, run: Run) -> str:
        """All of a run's stderr that is worth reading."""
        return self._renamed(self._language.clean_errors(self._text(run.stderr)))

    def summary(self, said: bytes) -> str:
        """The error in one line."""
        line = self._renamed(self._language.summarise_error(self._text(said)))
        if self._language.missing_module and re.search(self._language.missing_module, line):
            return line.rstrip(".:") + ONLY_STANDARD
        return line

    def compile_error(self, run: Run) -> Outcome:
        if run.machine_trouble:
            return failed(Verdict.JUDGE_ERROR, run.machine_trouble, general=True)
        silent = f"{self._language.program} exited with status {run.status}, and gave no reason"
        reason = self.summary(run.stderr + run.stdout) or silent
        outcome = failed(Verdict.COMPILE_ERROR, reason, general=True)
        # Some compilers print their errors on stdout.
        said = self.errors(replace(run, stderr=run.stderr or run.stdout))
        return replace(outcome, evidence=Evidence("", shorten(said, _LONGEST_ERRORS)))

    def _text(self, said: bytes) -> str:
        text = ends(self._language.decode_output(said), _LONGEST_ERRORS, "\n...\n")
        if not self._shown:
            return text

        def shown(name: re.Match[str]) -> str:
            return (
                name[0] if text.endswith(self._namesakes, 0, name.end()) else self._shown[name[1]]
            )

        # An entry chooses its files' names, and a pattern of them all could be made very slow.
        names = "|".join(map(re.escape, sorted(self._shown, key=len, reverse=True)))
        return re.sub(rf"(?<![\w$.-])(?:\./)?({names})(?!\w)", shown, text)

    def _renamed(self, text: str) -> str:
        return without_work_folders(text).replace(self._usual, self._theirs)


def our_failure(error: Exception) -> Outcome:
    """The outcome for a program that we could not run, through no fault of its own."""
    if isinstance(error, Unavailable):
        return failed(Verdict.UNAVAILABLE, str(error), general=True)
    if isinstance(error, SandboxError):
        return failed(Verdict.JUDGE_ERROR, f"it could not be run: {error}", general=True)
    return failed(Verdict.JUDGE_ERROR, f"grading failed: {describe(error)}")
