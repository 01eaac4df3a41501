"""Tells a note that happens to parse from a short program."""

import re
from collections.abc import Sequence

from grader.entries.mail.body.shapes import SENTENCE, leading_words
from grader.model import Event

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


def is_fragment(code: Sequence[str], around: Sequence[str], event: Event) -> bool:
    """Whether it is a line or two that reads nothing, as below "Sorry, the last line is"."""
    lines = [line.strip() for line in code if line.strip()]
    has_input = event.batches or any(case.data.size for case in event.cases)
    if len(lines) > _MOST_LINES or not has_input or event.rules.delivery.variable:
        return False
    if _READS.search(" ".join(lines)) or _PRINTS_A_CONSTANT.fullmatch(lines[-1]):
        return False
    only_words = all(line.replace(" ", "").isalpha() for line in lines)
    return only_words or any(map(_is_a_sentence, around))


def _is_a_sentence(line: str) -> bool:
    line = line.strip()
    return line.endswith(("?", ":", "？", "：")) or (
        len(line.split()) >= SENTENCE and leading_words(line) > 1
    )
