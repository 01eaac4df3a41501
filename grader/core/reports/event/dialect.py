"""The Markdown that statements are in: CommonMark, with tables, footnotes, maths and spans."""

import re

from markdown_it import MarkdownIt
from markdown_it.common.normalize_url import normalizeLink, validateLink
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from grader.core.reports.event.dollars import maths_plugin
from grader.core.reports.event.spans import spans_plugin
lazy from grader.core.reports.maths.unicode import as_unicode

# `width` is a percentage of the page's, and `aside` lets the text flow around the image.
# Images that are `beside` each other share a row.
EMBEDDED_IMAGE = re.compile(
    r"(?P<uri>data:image/(?:png|jpeg|gif|webp|svg\+xml);base64,[A-Za-z0-9+/=]*+)"
    r"(?:#width=(?P<width>[0-9]{1,3})(?:(?P<aside>,aside)|(?P<beside>,beside))?)?"
)


class StatementParser(MarkdownIt):
    """Its tokens for maths are `math_inline` and `math_block`."""

    def __init__(self, *, html: bool) -> None:
        super().__init__("commonmark", {"html": html})
        self.enable(["table", "strikethrough"])
        self.use(footnote_plugin, inline=False)  # `^[a-z]` is a pattern, and no footnote
        self.use(spans_plugin)
        self.use(maths_plugin)

    @staticmethod
    def words(token: Token) -> str:
        """A heading or an image's description, for a place that takes no markup."""
        return "".join(
            as_unicode(each.content, is_display=False)
            if each.type == "math_inline"
            else each.content
            for each in token.children or ()
        )

    def normalizeLink(self, url: str) -> str:
        return url if EMBEDDED_IMAGE.fullmatch(url) else normalizeLink(url)

    def validateLink(self, url: str) -> bool:
        return bool(EMBEDDED_IMAGE.fullmatch(url)) or validateLink(url)
