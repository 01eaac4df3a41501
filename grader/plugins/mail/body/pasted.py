"""Chooses the code in a mail's body: of the likely cuts, the first that its language accepts."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from grader.core.languages.values import Unavailable
from grader.plugins.mail.body.cuts import cuts
from grader.plugins.mail.body.fragments import is_fragment
from grader.plugins.mail.body.history import own_text
from grader.plugins.mail.body.lines import kinds_of
from grader.plugins.mail.body.preamble import Preambles
from grader.plugins.mail.body.readings import readings
from grader.plugins.mail.body.repairs import repairs, single_spaced
from grader.plugins.mail.body.shapes import Kind
from grader.plugins.mail.body.vocabulary import Vocabulary
from grader.plugins.mail.message.languages import Language
from grader.plugins.mail.message.mime import Mail
from grader.plugins.mail.message.subjects import Subject
from grader.plugins.mail.syntax import SyntaxCheck

MOST_LINES = 50_000
MOST_CHECKS = 12
MOST_BUILDS = 3  # a build may take seconds

# Enough for a program of one line, such as `sed s/a/b/`, or PowerShell's `"Hello"`.
_NOT_WORDS = re.compile(r"""[|<>"`/\\{}$]|^\d+$|^'.*'$""")
_SPACES = str.maketrans("\u00a0\u2007\u202f", "   ", "\u200b\ufeff")


class Cut(Struct, frozen=True):
    """One way to part a body. It is `wordy` if its code may be only part of a message."""

    above: Sequence[str]
    code: Sequence[str]
    below: Sequence[str]
    wordy: bool = False
    repair: str = ""

    @property
    def source(self) -> str:
        return "".join(f"{line}\n" for line in self.code)


class Pasted(Struct, frozen=True):
    """The code chosen from a body.

    `doubt` is why the code may be no entry, and `unchecked` why its syntax was not checked.
    """

    cut: Cut
    taken: Sequence[str] = ()
    doubt: str = ""
    unchecked: str = ""


class Body:
    """A mail's text, in which to find code of one language."""

    def __init__(
        self, mail: Mail, subject: Subject, language: Language, preambles: Preambles
    ) -> None:
        """Raises ValueError for a body that is too long."""
        texts = [text.translate(_SPACES) for text in (mail.plain, mail.rich)]
        if texts[0].count("\n") > MOST_LINES:
            raise ValueError(f"its body is longer than the limit of {MOST_LINES:,} lines")
        self._language, self._preambles, self._event = language.name, preambles, subject.event
        # An established language keeps all its tries, since a stored mail may rest on the last.
        slow = language.compiled and not language.established
        self._most_checks = MOST_BUILDS if slow else MOST_CHECKS
        self._vocabulary = Vocabulary(language, "\n".join(texts))
        own = [
            own_text(text.split("\n")[: MOST_LINES + 1], subject, self._vocabulary)
            for text in dict.fromkeys(texts)
        ]
        self._plain = own[0]
        self._readings = readings(own[0].lines, own[-1].lines, self._vocabulary)

    def unchecked(self) -> Pasted:
        """The likeliest cut by the text's shape alone."""
        return self._pasted(next(self._cuts(), Cut(self._readings[0], [], [])))

    def checked(self, check: SyntaxCheck) -> Pasted:
        """The first cut that parses. With none, it is the likeliest, and says what is amiss."""
        failures = []
        likeliest = self.unchecked()
        for cut in islice(self._distinct_cuts(), self._most_checks):
            try:
                error = check(self._language, cut.source)
            except Unavailable as obstacle:
                failures.append(replace(likeliest, unchecked=str(obstacle)))
                continue
            if not error:
                return self._pasted(cut)
            doubt = f"it does not parse as {self._language}: {error}"
            failures.append(replace(likeliest, doubt=doubt))
        return failures[0] if failures else likeliest

    def _pasted(self, cut: Cut) -> Pasted:
        doubt = ""
        if self._plain.borrowed:
            doubt = "its code may be only a quotation of an earlier mail"
        elif cut.wordy:
            doubt = "it may be a message or a correction, and no whole program"
        return Pasted(cut, self._plain.taken, doubt)

    def _distinct_cuts(self) -> Iterator[Cut]:
        seen = set()
        for cut in self._cuts():
            if cut.source not in seen:
                seen.add(cut.source)
                yield cut

    def _cuts(self) -> Iterator[Cut]:
        """The best of each reading and its repairs come before the less likely ones."""
        found = self._found
        yield from (first for first, *_ in found)
        for first, *_ in found[:1]:
            for code, repair in repairs(first.code):
                yield replace(first, code=code, repair=repair)
        for _, *others in found:
            yield from others

    @cached_property
    def _found(self) -> list[list[Cut]]:
        return [cuts for lines in self._readings if (cuts := self._cuts_of(lines))]

    def _cuts_of(self, lines: Sequence[str]) -> list[Cut]:
        kinds = kinds_of(lines, self._vocabulary)
        kinds = self._preambles.marked(lines, kinds, self._vocabulary)
        found = []
        for span in cuts(kinds):
            code = single_spaced(lines[span.start : span.stop])
            wordy = Kind.CODE not in kinds and not _NOT_WORDS.search(code[-1])
            above, below = lines[: span.start], lines[span.stop :]
            wordy = wordy or is_fragment(code, above, below, self._event, self._language)
            found.append(Cut(above, code, below, wordy))
        return found
