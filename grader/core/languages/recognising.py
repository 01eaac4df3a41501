"""Recognises a source that is in another language than its name says."""

import re
from collections.abc import Iterable

from grader.core.languages.base import Language

_LONGEST = 32 << 10  # characters that are looked at
_STRING_OR_COMMENT = re.compile(
    r'''("""(?s:.*?)(?:"""|\Z)|'''
    r"'''(?s:.*?)(?:'''|\Z)|"
    r'"(?:[^"\\\n]|\\.)*+"?)|(?<![^\s;{}])(?://.*|/\*(?s:.*?)(?:\*/|\Z))'
)


def likelier_language(
    source: str, taken_for: Language, languages: Iterable[Language]
) -> Language | None:
    """The one that explains all that `taken_for` does and more. Of equals, it is the first."""
    if not taken_for.signs:  # nothing could speak for it
        return None
    code = _STRING_OR_COMMENT.sub(lambda found: '""' if found[1] else "", source[:_LONGEST])
    own = _signs_in(code, taken_for)
    better = [(each, signs) for each in languages if (signs := _signs_in(code, each)) > own]
    return max(better, key=lambda pair: len(pair[1]))[0] if better else None


def _signs_in(code: str, language: Language) -> set[str]:
    return {sign for sign in language.signs if re.search(sign, code, re.MULTILINE)}
