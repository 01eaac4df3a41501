"""Knows which words can start a statement in a language."""

import re

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, Keyword, Name, is_token_subtype
from pygments.util import ClassNotFound

from grader.languages import Language

_BEYOND_PYGMENTS = {
    "bash": r"mapfile|readarray|coproc|printf|rev|bc",
    "perl": r"say",
    "powershell": r"(?i:exit|pause|using|class|enum|throw|break)",
    "vbscript": r"(?i:option explicit|on error|stop|redim|elseif)",
}
# Those of POSIX, GNU and util-linux that a script may start a line with. The list is fixed, so that
# a mail reads alike whatever the organiser has installed.
_COMMANDS = frozenset(
    """
    awk base32 base64 basename bash cal cat chmod cksum clear cmp col column comm cp csplit cut date
    dc dd diff dirname du ed egrep env expand expr factor fgrep find fmt fold gawk grep gzip head
    hexdump iconv join ln ls mawk md5sum mkdir mkfifo mktemp mv nl numfmt od paste perl pr python
    python3 readlink realpath rm rmdir sed seq sh sha1sum sha256sum shuf sleep sort split stat
    stdbuf stty sum tac tail tar tee timeout touch tput tr truncate tsort unexpand uniq wc xargs xxd
    yes zcat
    """.split()  # noqa: SIM905
)
# Lines that are code for certain, although they have none of the usual signs, or too many words.
_OWN_LINES = {
    "cpp": r"#\s*(?:pragma|ifn?def|if|endif|undef)\b",
    "csharp": r"#(?:nullable|pragma|region|endregion|if|endif)\b",
    "haskell": r"{-|module [A-Z]|import (?:qualified )?[A-Z]|(?:data|newtype|type) [A-Z].* ="
    r"|(?:class|instance) .* where$|[a-z_][\w']*(?:, [\w']+)* ::|[a-z_][\w']* (?:.* )?=(?: |$)",
    "java": r"@[A-Z]\w+(?:\(|$)",
    "kotlin": r"@file:",
    "php": r"<\?|\?>$",
    "ruby": r"__END__$",
    "rust": r"#!?\[",
}
_DEFINITION = re.compile(
    r"\b(?:sub|def|class|function|filter|alias|goto|next|last|redo)[ \t]+([\w-]+)"
    r"|^[ \t]*([\w-]+) ?\(\)",
    re.IGNORECASE | re.MULTILINE,
)


class Vocabulary:
    """The language's own words, and the names of the routines that one text defines."""

    def __init__(self, language: Language, text: str) -> None:
        self.language = language
        self._lexer = _lexer_for(language)
        self._defined = {(named or shell).lower() for named, shell in _DEFINITION.findall(text)}
        self._known: dict[str, bool] = {}

    def defines(self, line: str) -> bool:
        """Whether the line starts with the name of a routine or a label."""
        return _first_word(line).lower() in self._defined

    def is_own_line(self, line: str) -> bool:
        """Whether the line has a shape that only this language's code has."""
        shape = _OWN_LINES.get(self.language.name)
        return bool(shape and re.match(shape, line))

    def starts_statement(self, line: str) -> bool:
        more = _BEYOND_PYGMENTS.get(self.language.name)
        if self.defines(line) or (more and re.match(rf"(?:{more})(?![\w'’-])", line)):
            return True
        word = _first_word(line)
        if word not in self._known:
            self._known[word] = bool(word) and self._is_own(word)
        return self._known[word]

    def _is_own(self, word: str) -> bool:
        if self._lexer is None:
            return word.islower()
        if self.language.name == "bash" and word in _COMMANDS:
            return True
        if self.language.name == "haskell" and word[0].isupper():
            return False  # Pygments takes any such word for a type
        token, _ = next(iter(self._lexer.get_tokens(f"{word} x\n")))
        return any(is_token_subtype(token, kind) for kind in (Keyword, Name.Builtin, Comment))


def _first_word(line: str) -> str:
    word = re.match(r"[A-Za-z_][\w-]*+(?!['’])", line)
    return word[0] if word else ""


def _lexer_for(language: Language) -> Lexer | None:
    try:
        return get_lexer_by_name(language.name)
    except ClassNotFound:
        try:
            return get_lexer_for_filename(f"entry{language.extensions[0]}")
        except ClassNotFound:
            return None
