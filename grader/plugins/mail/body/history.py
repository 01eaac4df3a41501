"""Takes off what a mail's structure marks as not the sender's new text.

That is quoted mail, earlier mail below its headers, and a signature below `-- `. Headers and
attributions are known by their shape, in any human language.
"""

import re
from collections.abc import Sequence
from itertools import dropwhile

from msgspec import Struct

from grader.plugins.mail.body.lines import kinds_of
from grader.plugins.mail.body.literals import literal_lines
from grader.plugins.mail.body.shapes import LONGEST_LINE, Kind, places_of
from grader.plugins.mail.body.vocabulary import Vocabulary
from grader.plugins.mail.message.subjects import Subject
from grader.text import plural

_MOST_FORWARDS = 10
_LEAST_FIELDS = 3
_FIELD = re.compile(r"\*?(?![a-z])[^\W\d_][^\d:：=(){}$\"]{0,24}[:：]\*?(?![:=/\\])")
_TITLED_RULE = re.compile(r"-{2,} ?[^\W\d_][^-]{2,60}-{2,}")
_RULE = re.compile(r"[_-]{10,}")
_KNOWN_RULE = re.compile(r"-+ ?(original|forwarded) message ?-+|begin forwarded message:", re.I)
_ADDRESS = re.compile(r"\w@[\w-]+\.\w")
_TIME = re.compile(r"(?<!\d)(?:\d\d?[:h]\d\d|(?:19|20|25)\d\d)(?!\d)")
_FULL_TIME = re.compile(r"(?=.*(?:19|20|25)\d\d)(?=.*\d[:h]\d\d)|.*<\s*[^\s<>]+@")
_SIGNED, _SIGNATURE = "-----BEGIN PGP SIGNED MESSAGE-----", "-----BEGIN PGP SIGNATURE-----"
_OWN_FIELD = re.compile(r"(?:(?:nick ?)?name|country|(?:user ?)?group)\s*:", re.IGNORECASE)
_WROTE = re.compile(r"\b(?:wrote|writes):$")


class OwnText(Struct, frozen=True):
    """The sender's new text. `taken` has a phrase for each thing that was taken off.

    It is `borrowed` if it may be no more than an earlier mail, quoted below a note.
    """

    lines: Sequence[str]
    taken: Sequence[str]
    borrowed: bool


def own_text(body: Sequence[str], subject: Subject, vocabulary: Vocabulary) -> OwnText:
    lines = _without_armour(body)
    taken: list[str] = []
    borrowed = False
    while len(taken) < _MOST_FORWARDS and (block := _earlier_headers(lines, subject, vocabulary)):
        above, below = lines[: block.start], lines[block.stop :]
        answers = subject.reply and not subject.forward
        if answers or Kind.CODE in kinds_of(above, vocabulary):
            taken.append(f"an earlier mail ({plural(len(lines) - len(above), 'line')})")
            lines = above
        else:
            taken.append("the headers of a forwarded mail")
            has_note = any(line.strip() for line in above)
            borrowed = has_note and (subject.reply or not subject.forward)
            lines = [*_above_signature(above, vocabulary), *below]
    if quoted := _quoted(lines, subject.reply or subject.forward, vocabulary):
        lines = [line for index, line in enumerate(lines) if index not in quoted]
        taken.append(f"a quotation ({plural(len(quoted), 'line')})")
    unsigned = _above_signature(lines, vocabulary)
    if len(unsigned) < len(lines):
        signature = "\n".join(lines[len(unsigned) :]).strip().split("\n")
        taken.append(f"a signature ({plural(len(signature), 'line')})")
    return OwnText(unsigned, taken, borrowed)


def _without_armour(lines: Sequence[str]) -> list[str]:
    """The text of a mail that OpenPGP has signed inline."""
    if _SIGNED not in lines or _SIGNATURE not in lines[(start := lines.index(_SIGNED)) :]:
        return list(lines)
    signed = dropwhile(str.strip, lines[start : lines.index(_SIGNATURE, start)])
    return [line.removeprefix("- ") for line in signed]


def _above_signature(lines: Sequence[str], vocabulary: Vocabulary) -> Sequence[str]:
    """The lines above any signature.

    Only "-- " is a signature's mark for certain. Two bare dashes may be an operator.
    """
    marks = {index for index, line in enumerate(lines) if line == "-- "}
    marks -= literal_lines(lines, vocabulary.language.name)
    if marks and vocabulary.language.comment == "--":  # so with code below, it is an empty comment
        last_code = max(places_of(kinds_of(lines, vocabulary), Kind.CODE), default=-1)
        marks = {index for index in marks if index > last_code}
    return lines[: min(marks, default=len(lines))]


def _earlier_headers(
    lines: Sequence[str], subject: Subject, vocabulary: Vocabulary
) -> range | None:
    """The lines that introduce a mail within a mail, where that is not quoted with `>`."""
    literal, kinds = literal_lines(lines, vocabulary.language.name), kinds_of(lines, vocabulary)
    expected = subject.reply or subject.forward
    for start, line in enumerate(lines):
        text = line.strip()
        if start in literal or not text or text.startswith((">", vocabulary.language.comment)):
            continue
        titled = _TITLED_RULE.match(text)
        if titled or _RULE.fullmatch(text) or _KNOWN_RULE.fullmatch(text):
            run_together = titled and _FIELD.match(text, titled.end())
            fields = _fields(lines, start + 1)
            if run_together or _KNOWN_RULE.fullmatch(text) or _are_headers(lines, fields, True):
                return range(start, max(fields, default=start) + 1)
        elif _FIELD.match(text) and _are_headers(lines, fields := _fields(lines, start), expected):
            return range(start, fields[-1] + 1)
        if kinds[start] is not Kind.CODE and (end := _attribution_end(lines, start)):
            following = next((each for each in lines[end : end + 3] if each.strip()), ">")
            if not following.startswith(">"):
                return range(start, end)
        expected = expected or kinds[start] is Kind.CODE
    return None


def _fields(lines: Sequence[str], start: int) -> list[int]:
    """The places of a run of `Label: value` lines. One may be wrapped, or all double-spaced."""
    found: list[int] = []
    for index in range(start, min(len(lines), start + 20)):
        if _FIELD.match(lines[index].strip()):
            found.append(index)
        elif index > max(found, default=start - 1) + 1:
            break
    return found


def _are_headers(lines: Sequence[str], fields: Sequence[int], expected: bool) -> bool:
    """Whether these lines are an earlier mail's headers.

    Where no earlier mail is `expected`, a contestant's own Name and Country lines may stand.
    """
    if len(fields) < _LEAST_FIELDS:
        return False
    first, *others = (lines[index][:LONGEST_LINE].strip() for index in fields)
    if any(map(_OWN_FIELD.match, (first, *others))):
        return False
    if first.startswith(("From:", "*From:")):
        return True
    dated = any(map(_TIME.search, others[:4]))
    return dated and (expected or bool(_ADDRESS.search(first)))


def _attribution_end(lines: Sequence[str], start: int) -> int | None:
    """Where a line such as "On <date>, <address> wrote:" ends. It may be wrapped over three."""
    if not _TIME.search(lines[start][:LONGEST_LINE]):
        return None
    for end in range(start + 1, min(start + 3, len(lines)) + 1):
        if not lines[end - 1].strip():
            break
        text = " ".join(line[:LONGEST_LINE].strip() for line in lines[start:end])
        if text.rstrip("\u202c\u200f").endswith((":", "：", "--")) and _ADDRESS.search(text):
            # A cover note may hold an address and a year, too.
            return end if _FULL_TIME.match(text) else None
    return None


def _quoted(lines: Sequence[str], answering: bool, vocabulary: Vocabulary) -> set[int]:
    """The places of quoted lines.

    A `>` may be an operator, so a run of them needs more to show that it is a quotation.
    """
    if not any(line.startswith(">") for line in lines):
        return set()
    literal, kinds = literal_lines(lines, vocabulary.language.name), kinds_of(lines, vocabulary)
    quoted: set[int] = set()
    end = 0
    for start, line in enumerate(lines):
        if start < end or start in literal or not line.startswith(">"):
            continue
        end = next((i for i in range(start, len(lines)) if lines[i][:1] != ">"), len(lines))
        apart = start == 0 or not lines[start - 1].strip()
        alone = start == 0 or end - start > 1 or not any(lines[end : end + 3])
        lead = _introduction(lines, kinds, start, vocabulary)
        if lead < start or (answering and apart and alone):
            quoted.update(range(lead, end))
    return quoted


def _introduction(
    lines: Sequence[str], kinds: Sequence[Kind], quote: int, vocabulary: Vocabulary
) -> int:
    """Where the attribution above a quotation starts, or else the quotation itself."""
    last = quote - 1
    while last >= max(0, quote - 2) and kinds[last] is Kind.BLANK:
        last -= 1
    if last < 0 or lines[last].lstrip().startswith(vocabulary.language.comment):
        return quote
    for first in range(max(0, last - 2), last + 1):
        if kinds[first] is not Kind.CODE and _attribution_end(lines, first) == last + 1:
            return first
    text = lines[last].strip()
    addressed = _ADDRESS.search(text) and text.endswith(">:")
    spoken = kinds[last] is Kind.WORDS and text.endswith((":", "："))
    return last if addressed or spoken or _WROTE.search(text) else quote
