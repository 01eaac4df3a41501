"""Turns text into HTML that runs nothing and fetches nothing."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from grader.text import printable

# Less than `printable` spells out: prose and code need their tabs and non-breaking spaces.
_HARMFUL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WEB_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)


def verbatim(text: str) -> Markup:
    """For the inside of a `pre`."""
    return escape(_harmless(text.rstrip("\n")))


def statement(markdown: str) -> tuple[str, Markup]:
    """A statement's opening heading, if it has one, and the rest of it."""
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    tokens, title = parser.parse(markdown), ""
    if tokens and tokens[0].tag == "h1":
        title, tokens = _words(tokens[1]), tokens[3:]
    for token in tokens:
        if token.tag == "h1":
            token.tag = "h2"
        for child in token.children or ():
            _keep_local(child)
    html = parser.renderer.render(tokens, parser.options, {})
    # What scrolls sideways must be within reach of the keyboard.
    html = re.sub(r"<(pre|table)>", r'<\1 tabindex="0">', html)
    return title, Markup(_harmless(html))


def _keep_local(token: Token) -> None:
    """An image gives way to its description, and a link to a file of the contest goes nowhere."""
    if token.type == "image":
        token.type, token.content = "text", _words(token)
    elif token.type == "link_open" and not _WEB_LINK.match(str(token.attrs["href"])):
        del token.attrs["href"]


def _words(token: Token) -> str:
    return "".join(child.content for child in token.children or ())


def _harmless(text: str) -> str:
    return _HARMFUL.sub(lambda match: printable(match[0]), text)
