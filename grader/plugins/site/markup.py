"""Turns text into HTML that runs nothing and fetches nothing."""

import re
from itertools import pairwise, takewhile

from markdown_it.token import Token
from markupsafe import Markup, escape

from grader.plugins.site.spans import style_spans
from grader.reports import EMBEDDED_IMAGE, StatementParser
from grader.text import printable

# Less than `printable` spells out: prose and code need their tabs and non-breaking spaces.
_HARMFUL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WEB_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
_PUNCTUATED = re.compile(
    r'\(?(?:<span class="long"><math>.*?</math></span>|<math>.*?</math>)[).,;:]*'
)
_WIDE = re.compile(r'<(pre|table)\b.*?</\1>|<div class="formula">.*?</div>', re.DOTALL)
_SIDE_BY_SIDE = re.compile(r'(?:<p class="figure beside".*?</p>\n)+', re.DOTALL)
_WIDEST_ASIDE = 60  # per cent of the page; any more leaves no room for the text


def verbatim(text: str) -> Markup:
    """For the inside of a `pre`."""
    return exactly(text.rstrip("\n"))


def exactly(text: str) -> Markup:
    """For part of a `pre`, whose line ends must stay."""
    return escape(_harmless(text))


def statement(markdown: str) -> tuple[str, Markup]:
    """A statement's opening heading, if it has one, and the rest of it."""
    parser = StatementParser(html=False)
    tokens, title = parser.parse(markdown), ""
    if tokens and tokens[0].tag == "h1":
        title, tokens = parser.words(tokens[1]), tokens[3:]
    for before, token in pairwise(tokens):
        if before.type == "paragraph_open" and token.children:
            _mark_figure(before, token.children)
    style_spans(tokens)
    for token in tokens:
        if token.tag == "h1":
            token.tag = "h2"
        for each in (token, *(token.children or ())):
            _keep_local(each)
            _set_maths(each)
    html = parser.renderer.render(tokens, parser.options, {})
    # What scrolls sideways must be within reach of the keyboard.
    html = _WIDE.sub(r'<div class="sideways" tabindex="0"><div>\g<0></div></div>', html)
    html = _SIDE_BY_SIDE.sub(r'<div class="figures">\g<0></div>', html)
    # Browsers would break a line between a formula and the punctuation around it.
    html = _PUNCTUATED.sub(r'<span class="unbroken">\g<0></span>', html)
    return title, Markup(_harmless(html))


def _mark_figure(paragraph: Token, children: list[Token]) -> None:
    """A paragraph whose first line has only images is a figure, and the rest is its caption."""
    line = takewhile(lambda child: child.type != "hardbreak", children)
    images = [_embedded(child) for child in line if child.type == "image" or child.content.strip()]
    if not (images and all(images) and (first := images[0])):
        return
    paragraph.attrs["class"] = "figure"
    if first["aside"] and int(first["width"]) <= _WIDEST_ASIDE:
        paragraph.attrs |= {"class": "figure aside-text", "style": _width(first)}
    elif first["beside"] and len(images) == 1 and not paragraph.hidden:
        paragraph.attrs |= {"class": "figure beside", "style": _width(first)}


def _keep_local(token: Token) -> None:
    """An image from elsewhere gives way to its description, and a link to a file goes nowhere."""
    if image := _embedded(token):
        token.attrs["src"] = image["uri"]
        token.children = [Token("text", "", 0, content=StatementParser.words(token))]
        if image["width"]:
            token.attrs["style"] = _width(image)
    elif token.type == "image":
        token.type, token.content = "text", StatementParser.words(token)
    elif token.type == "link_open" and not _WEB_LINK.match(str(token.attrs["href"])):
        del token.attrs["href"]


def _embedded(token: Token) -> re.Match[str] | None:
    return EMBEDDED_IMAGE.fullmatch(str(token.attrs["src"])) if token.type == "image" else None


def _width(image: re.Match[str]) -> str:
    return f"--width: {image['width']}%"


def _set_maths(token: Token) -> None:
    if token.type not in ("math_inline", "math_block"):
        return
    from grader.plugins.site.mathml import as_mathml

    is_display = token.type == "math_block"
    html = as_mathml(token.content, is_display, token.meta.get("behind", ""))
    token.type = "html_inline"
    token.content = f'<div class="formula">{html}</div>\n' if is_display else html


def _harmless(text: str) -> str:
    if not _HARMFUL.search(text):
        return text
    # A stranger's text may have a million of them, so no step in Python is taken for each.
    return text.translate({ord(c): printable(c) if _HARMFUL.match(c) else c for c in set(text)})
