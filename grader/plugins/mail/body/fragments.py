"""Tells a whole program from a note or a correction that happens to parse."""

import re
from collections.abc import Sequence

from grader.model import Event
from grader.plugins.mail.body.shapes import SENTENCE, leading_words

_MOST_LINES = 2
_READS = re.compile(
    r"input|stdin|read|open|arg[sv]|scanf|get[sc-]|<>|\$[(1@*]|[`|]|date|time"
    r"|\b(?:interact|(?-i:getLine))\b"
    r"|\b(?:awk|sed|tr|cat|rev|tac|sort|uniq|wc|bc|cut|head|tail|grep|xargs|perl|gc)\b",
    re.IGNORECASE,
)
_PRINTS_A_CONSTANT = re.compile(
    r"""(?:echo|print|say|console\.log|write-\w+|wscript\.echo)(?:[\d\s();]|"[^"$]*"|'[^']*')+""",
    re.IGNORECASE,
)
_WRITES = re.compile(
    r"print|write|echo|\bsay\b|\bput|console|stdout|dump|msgbox|interact|\bmain\b|^#!"
    r"|system|exec|subprocess|copy|move|rename|mkdir|unlink|delete|create|save",
    re.IGNORECASE,
)
# In other languages, a bare value or command may print.
_PRINT_ONLY_BY_NAME = ("python", "perl", "javascript", "vbscript")
# `LC_ALL=C sort` is a command, although it starts as an assignment does.
_ASSIGNS = re.compile(r"(?!\w+=[\w.-]* +\w)(?:(?:my|local) )?[$@%]?\w+ *[-+*.]?=(?![=~])")
_PART = r"\b(?:lines?|loop|function|statement)\b"
_ANNOUNCES_A_PART = re.compile(
    rf"(?:{_PART}[^.,;!?]*\b(?:should|must|to) (?:be|read|say)(?: this| instead)?"
    rf"|(?:^|[.,;!?] |please )(?:add|insert|change|replace|swap)\b[^.,;!?]*{_PART}[^.,;!?]*"
    rf")[:.]?$",
    re.IGNORECASE,
)
_LONGEST_LEAD = 200  # characters


def is_fragment(
    code: Sequence[str], above: Sequence[str], below: Sequence[str], event: Event, language: str
) -> bool:
    """Whether the code may be only part of a program, or of the message around it."""
    lines = [line.strip() for line in code if line.strip()]
    among_sentences = any(map(_is_a_sentence, [*above, *below]))
    return (
        _announces_a_part(above)
        or (among_sentences and _writes_nothing(lines, language))
        or _reads_nothing(lines, event, among_sentences=among_sentences)
    )


def _announces_a_part(above: Sequence[str]) -> bool:
    """Whether the words end as "the first line should be:" or "please add this line:" do."""
    lead = next((line.strip() for line in reversed(above) if line.strip()), "")
    return bool(_ANNOUNCES_A_PART.search(lead[-_LONGEST_LEAD:]))


def _writes_nothing(lines: Sequence[str], language: str) -> bool:
    text = "\n".join(lines)
    if _WRITES.search(text):
        return False
    statements = filter(None, map(str.strip, re.split(r"[;\n]|&&", text)))
    return language in _PRINT_ONLY_BY_NAME or all(map(_ASSIGNS.match, statements))


def _reads_nothing(lines: Sequence[str], event: Event, *, among_sentences: bool) -> bool:
    """Whether it is a line or two, of words or among them, that ignores the event's input."""
    has_input = event.batches or any(case.data.size for case in event.cases)
    if len(lines) > _MOST_LINES or not has_input or event.rules.delivery.variable:
        return False
    if _READS.search(" ".join(lines)) or _PRINTS_A_CONSTANT.fullmatch(lines[-1]):
        return False
    only_words = all(line.replace(" ", "").isalpha() for line in lines)
    return only_words or among_sentences


def _is_a_sentence(line: str) -> bool:
    line = line.strip()
    return line.endswith(("?", ":", "？", "：")) or (
        len(line.split()) >= SENTENCE and leading_words(line) > 1
    )
