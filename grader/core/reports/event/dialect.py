"""The Markdown that statements are in: CommonMark, with tables, footnotes, maths and spans.

Maths is $`x`$ within a line, or a fence marked `math`. Plain dollars stay text, because statements
about Perl and PowerShell are full of them.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.common.normalize_url import normalizeLink, validateLink
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote import footnote_plugin

from grader.core.reports.event.spans import spans_plugin

# `width` is a percentage of the page's, and `aside` lets the text flow around the image.
# Images that are `beside` each other share a row.
EMBEDDED_IMAGE = re.compile(
    r"(?P<uri>data:image/(?:png|jpeg|gif|webp|svg\+xml);base64,[A-Za-z0-9+/=]*+)"
    r"(?:#width=(?P<width>[0-9]{1,3})(?:(?P<aside>,aside)|(?P<beside>,beside))?)?"
)

_INLINE_MATHS = re.compile(r"\$`(?!\s)([^`]+)(?<!\s)`\$")


class StatementParser(MarkdownIt):
    """Its tokens for maths are `math_inline` and `math_block`."""

    def __init__(self, *, html: bool) -> None:
        super().__init__("commonmark", {"html": html})
        self.enable(["table", "strikethrough"])
        self.use(footnote_plugin, inline=False)  # `^[a-z]` is a pattern, and no footnote
        self.use(spans_plugin)
        self.inline.ruler.before("backticks", "math_inline", _inline_maths)
        self.core.ruler.push("math_block", _block_maths)

    def normalizeLink(self, url: str) -> str:
        return url if EMBEDDED_IMAGE.fullmatch(url) else normalizeLink(url)

    def validateLink(self, url: str) -> bool:
        return bool(EMBEDDED_IMAGE.fullmatch(url)) or validateLink(url)


def _inline_maths(state: StateInline, silent: bool) -> bool:
    match = _INLINE_MATHS.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.push("math_inline", "math", 0).content = match[1]
    state.pos = match.end()
    return True


def _block_maths(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "fence" and token.info.strip() == "math":
            token.type = "math_block"
