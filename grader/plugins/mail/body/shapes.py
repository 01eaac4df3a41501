"""Sorts one line into code, words or doubtful, by its shape.

Nothing here depends on a human language. A sentence opens with a run of plain words, and code has
signs such as `=` and `$` near its start.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto

from grader.addresses import hide_addresses
from grader.plugins.mail.body.vocabulary import Vocabulary

LONGEST_LINE = 500


class Kind(Enum):
    BLANK = auto()
    WORDS = auto()
    DOUBT = auto()
    CODE = auto()


_LINK = re.compile(r"<?\b(?:https?://|www\.|mailto:|tel:|cid:)[^\s>\"']+>?|<?\[address\]>?")
_RULE = re.compile(r"[-_=*~+.][-_=*~+.,:^ ]+|```[\w+#]*|[:;]-?[)(DP]")
_PHONE = re.compile(r"[+(]\d[\d ()./-]{6,}(?![^,|])|\d[\d -]+\d{3,}[ -]\d{2,}")
_DECORATION = " []()<>*_~=!|+#-"
_ASSIGNMENT = re.compile(
    r"[(\[]?[\w.*]+(?:\[[^=]*\])?(?:, *[\w.*]+)*[)\]]? *[-+*/%|&.:]{0,2}=(?!=)"
)
_SIGN = re.compile(
    r"[\w\])] ?[-+*/.]?=[ ~]?[^\s=]|[A-Za-z_\d\])]\((?![a-z]{1,2}\)[ ,.])|\$[A-Za-z_{(]|[;{}]$|^{"
    r"|\w::\w|\w->\w|&&|<<|^\w+: ?(?:str|int|list)$",
)
_MEMBER = re.compile(r"(?![a-z.-]+\.[a-z]{2,3}$)[A-Za-z_]\w*\.[A-Za-z]\w+(?: |$|\.\w)", re.ASCII)
_PLAIN_WORDS = re.compile(r"(?:[^\W\d_][^\s=(){}\[\]<>$@\"|\\*;_]*+(?: +|$))*")
_SENTENCE_END = re.compile(r"[^\W\d_][)\"”]? ?[.?!]+\)?$|[。？！]$")
PRINTS = re.compile(r"(?:echo|printf?|puts|say|write(?:-\w+)?|msgbox|rem)\b", re.IGNORECASE)
_PIPES_TO = re.compile(r"[(|] ?([A-Za-z][\w-]+)")
# These have a sign of code by chance: "Regards;", "Sample(she/her)", "PS: it uses $x".
_ALL_BUT_WORDS = re.compile(
    r"[A-Z][a-z]+(?: [a-z]+)?;|[A-Z][a-z]+\.?\([\w/ .-]+\)[\d -]*|(?:P\.?)+S\.?:? .*|N\.?B\.?: .*"
)
STRING = re.compile(r"\"[^\"]*\"|'[^']*'")
_PATH = re.compile(r"\.{1,2}[ /\\]|/\w+/|[<>] ?[\w/.]+ \w")
SENTENCE = 4  # plain words in a row


def kind_of(text: str, vocabulary: Vocabulary) -> Kind:
    if not text:
        return Kind.BLANK
    if text.startswith("#!") or re.match(r"#(?:include|define|requires)\b|=[a-z]+\d?\b", text):
        return Kind.CODE
    if vocabulary.is_own_line(text):
        return Kind.CODE
    if text.startswith((vocabulary.language.comment, '"""', "'''")):
        return Kind.DOUBT
    bare = " ".join(_LINK.sub(" ", hide_addresses(text)).split())
    if not bare.strip("[]()<>|,. ") and bare != text:
        return Kind.WORDS
    if _RULE.fullmatch(bare) or _PHONE.match(bare):
        return Kind.WORDS
    if _is_sentence(bare, vocabulary):
        return Kind.WORDS
    if vocabulary.starts_statement(bare):
        certain = has_signs(bare, vocabulary) or PRINTS.match(bare) or leading_words(bare) < 3
        return Kind.CODE if certain else Kind.DOUBT
    miscased = bare.endswith(";") and vocabulary.starts_statement(bare.lower())
    if _ALL_BUT_WORDS.fullmatch(bare) and not miscased:
        return Kind.WORDS
    if _calls_a_method(bare, vocabulary):
        return Kind.CODE
    if has_signs(bare, vocabulary):
        return _kind_with_signs(bare)
    return _kind_without_signs(bare, vocabulary)


def places_of(kinds: Sequence[Kind], wanted: Kind) -> list[int]:
    return [index for index, kind in enumerate(kinds) if kind is wanted]


def _is_sentence(text: str, vocabulary: Vocabulary) -> bool:
    """Whether it is a sentence, even one that mentions code, as in "Is print(x) allowed?"."""
    if PRINTS.match(text) or _ASSIGNMENT.match(text) or without_comment(text, vocabulary) != text:
        return False
    opening = leading_words(text)
    if _SENTENCE_END.search(text):
        return opening > 1 or (opening == 1 and not text[0].islower())
    wordy = opening > SENTENCE + 1 and not text[0].islower()
    return wordy and not has_signs(text, vocabulary)


def _kind_with_signs(text: str) -> Kind:
    opening = leading_words(text.lstrip(_DECORATION))
    named = text[0].isupper() and text.split()[0].isalpha()  # as in "PGP key=0x12"
    if _ASSIGNMENT.match(text) or opening < (1 if named else 2):
        return Kind.CODE
    if opening >= SENTENCE:
        return Kind.WORDS
    return Kind.CODE if text[0].islower() or text.endswith((";", "{")) else Kind.DOUBT


def _kind_without_signs(text: str, vocabulary: Vocabulary) -> Kind:
    inner = text.strip(_DECORATION + "}")
    if not inner:
        return Kind.CODE if text[0] in ")]}" else Kind.DOUBT
    if inner[0].isdecimal():
        return Kind.WORDS if re.match(r"[\d.,/:-]+ [^\W\d_]{2}", inner) else Kind.DOUBT
    if STRING.fullmatch(text) or _PATH.match(text):
        return Kind.DOUBT
    inner = inner.lstrip("/@&:\"'") or inner
    if inner[0].isascii() and not inner[0].isalpha():
        return Kind.DOUBT
    if inner != text and vocabulary.starts_statement(inner) and leading_words(inner) < SENTENCE:
        return Kind.DOUBT
    # A command that we do not know, with its options or in a pipeline
    piped = any(map(vocabulary.starts_statement, _PIPES_TO.findall(text))) and "|" in text
    return Kind.DOUBT if piped or re.match(r"[a-z]\S* -\w", text) else Kind.WORDS


def has_signs(text: str, vocabulary: Vocabulary) -> bool:
    cmdlets = (word for word in _PIPES_TO.findall(text) if re.fullmatch(r"\w+-\w+", word))
    calls = _calls_a_method(text, vocabulary) or any(map(vocabulary.starts_statement, cmdlets))
    return bool(calls or _ASSIGNMENT.match(text) or _SIGN.search(text))


def _calls_a_method(text: str, vocabulary: Vocabulary) -> bool:
    """Whether it calls a method with no brackets.

    VBScript alone does so. Elsewhere that would be a domain's name.
    """
    return vocabulary.language.name == "vbscript" and bool(_MEMBER.match(text))


def leading_words(text: str) -> int:
    run = _PLAIN_WORDS.match(text)
    return len(run[0].split()) if run else 0


def without_comment(text: str, vocabulary: Vocabulary) -> str:
    return text.partition(f" {vocabulary.language.comment}")[0]
