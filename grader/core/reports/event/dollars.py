"""Reads maths in GitHub's four spellings: $x$, $$x$$, $`x`$ and a fence marked `math`.

Statements about Perl, PowerShell, Bash and PHP are full of dollars. GitHub's rules for what may
stand beside a dollar keep most of those as text. The rest are told by what is between them.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

_TICKED = re.compile(r"\$`(?!\s)(?P<tex>[^`]+)(?<!\s)`\$")
_TEX = r"(?P<tex>(?:\\[^`]|[^\\$`])++)"
_PLAIN = re.compile(
    rf"""
    (?<! [^\s(\[*_~>\-\x80-\U0010ffff] )        # at the start of a word
    \$ (?: (?P<double>\$) | (?!\s) ) {_TEX} (?(double) \$ | (?<!\s) ) \$
    (?! [A-Za-z0-9_{{($@\#] )                   # or else this dollar opens a variable
    """,
    re.VERBOSE,
)
_DISPLAY = re.compile(r"\$\$(?P<tex>(?:\\.|[^\\$]|\$(?!\$))++)\$\$", re.DOTALL)

_ARGUMENT = re.compile(r"\\[A-Za-z]++\*?\s*+\{[^{}]*+\}")  # as in \text{any words}
_SIGN_OF_A_SCRIPT = re.compile(
    r"""
      \A (?: [,;:@\#?!&%)] | \.(?!\d) | _(?!\{) )          # $_ and $?
    | \A [\w:]++ \) | \w-> (?:[{\[]|\w\w)                  # /($x)$/ and $x->name
    | \A \w{3,}+ \\ (?i: [a-z]\b | (?:admin|ipc|print)\Z ) # $host\c$ and $word\d+$
    | \.[*+] \Z | \( [A-Z]{1,3} \Z                         # $start.*$ and $5 (US$)
    | [=!]~ | (?<!\\)" | \s' | [\s/]\^\S                   # $s =~ /^a$/
    | \]\(\w++[:.]                                         # [$x](x.html) and y$
    """,
    re.VERBOSE,
)
_SIGN_OF_A_SENTENCE = re.compile(
    r"""
      \A [\d.,]++ \s++ (?:a\s)? [^\W\d_]{2,}+ \s           # $5 or 6$
    | \A [A-Za-z_]\w*+ ,? \s++ (?:and|or|is|matches) \s    # $x or Left$
    | (?<![\w\\]) [^\W\d_]{2,}+ [,.]? \s++ [^\W\d_]{3}     # two words
    | (?<![\w\\]) [^\W\d_]{3,}+ [,.]? \s++ [^\W\d_]{2}
    """,
    re.VERBOSE,
)
_COMMAND = re.compile(r"(?<!\S)\\[a-z]{2,}+(?![\\.\w])")  # and no part of a path
_TUPLE = re.compile(r"\(\w++(?:, ?\w++)++\)")
_LACKS_AN_OPERAND = re.compile(r"[^\\^_][-+*/=,:;<>&({]\Z|[^\\.]\.\Z")  # as in $x=$?
_WORD = re.compile(r"(?<!\S)[^\W\d_]{2,}+[,.]?\s")
_SIGN_OF_TEX = re.compile(r"[\\^_=+<>]")
# GitHub takes Markdown's escapes out first, so those who write for it double these backslashes.
_DOUBLY_ESCAPED = re.compile(r"(?<!\\)\\(?=\\[{}])")


def maths_plugin(parser: MarkdownIt) -> None:
    """Its tokens are `math_inline` and `math_block`."""
    parser.inline.ruler.before("backticks", "math_inline", _inline)
    parser.block.ruler.before("fence", "math_block", _block, {"alt": ["paragraph", "blockquote"]})
    parser.core.ruler.push("math_fences", _fences)


def _inline(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "$":
        return False
    if match := _TICKED.match(state.src, state.pos, state.posMax):
        tex = match["tex"]
    elif (match := _PLAIN.match(state.src, state.pos, state.posMax)) and _is_formula(match):
        tex = match["tex"].strip()
        tex = tex if r"\begin" in tex else _DOUBLY_ESCAPED.sub("", tex)
    else:
        return False
    if not silent:
        state.push("math_inline", "math", 0).content = tex
    state.pos = match.end()
    return True


def _is_formula(match: re.Match[str]) -> bool:
    tex = _TUPLE.sub("(x)", _ARGUMENT.sub("x", match["tex"]))
    is_joined = match.string[match.end() : match.end() + 1].strip()
    return not (
        _SIGN_OF_A_SCRIPT.search(tex.strip())
        or (_SIGN_OF_A_SENTENCE.search(tex.strip()) and not _COMMAND.search(tex))
        or tex.count("{") - tex.count(r"\{") != tex.count("}") - tex.count(r"\}")
        or (is_joined and _LACKS_AN_OPERAND.search(tex))
        or (match["double"] and _is_prose(match["tex"]))
    )


def _is_prose(tex: str) -> bool:
    """Of what is between two `$$`, each of which may be a shell's process number."""
    has_words = _WORD.search(tex) and not _SIGN_OF_TEX.search(tex)
    return tex.isspace() or bool(has_words and tex != tex.strip() and tex[0] != "\n")


def _block(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """A formula with lines of its own, some of which may look like a list or a heading."""
    lines = [_line(state, first)]
    if state.is_code_block(first) or not lines[0].startswith("$$"):
        return False
    rest = lines[0][2:]
    while "$$" not in rest:
        number = first + len(lines)
        if number >= end or state.isEmpty(number) or state.sCount[number] < state.blkIndent:
            return False
        lines.append(rest := _line(state, number))
    match = _DISPLAY.fullmatch("\n".join(lines))
    if not match or _is_prose(match["tex"]):
        return False
    if not silent:
        state.line = first + len(lines)
        state.push("math_block", "math", 0).content = match["tex"].strip()
    return True


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] : state.eMarks[number]].strip()


def _fences(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "fence" and token.info.strip() == "math":
            token.type = "math_block"
