"""Sets a statement's Markdown for the terminal."""

from markdown_it.token import Token
from rich.console import RenderableType

from grader.core.reports.event.dialect import EMBEDDED_IMAGE, StatementParser
from grader.core.reports.event.elements import Statement
from grader.core.reports.event.marks import put_marks_in_words
from grader.text import as_written, as_written_lines, shorten

_LONGEST_DESCRIPTION = 100


def terminal_statement(markdown: str) -> RenderableType:
    """Maths is in plain characters, and an image is only mentioned."""
    without_images = EMBEDDED_IMAGE.sub("data:image/png;base64,", markdown)
    parser = StatementParser(html=True)
    tokens = [
        each
        for token in parser.parse(as_written_lines(without_images))
        for each in _opened(token, parser)
    ]
    put_marks_in_words(tokens)
    statement = Statement("", hyperlinks=False)
    # Rich's own parser cannot be extended, so it is handed tokens of the kinds that it knows.
    statement.parsed = [known for token in tokens for known in _block(token)]
    return statement


def _opened(token: Token, parser: StatementParser) -> list[Token]:
    """HTML is shown as it is written, unless it holds an image or maths, which the site shows."""
    if token.type == "html_block" and not _is_comment(token):
        (inline,) = parser.parseInline(token.content.strip())
        if any(child.type in ("image", "math_inline") for child in inline.children or ()):
            return _paragraph(inline)
    return [token]


def _is_comment(block: Token) -> bool:
    return block.content.lstrip().startswith("<!--")


def _block(token: Token) -> list[Token]:
    match token.type:
        case "math_block":
            lines = _maths(token.content, is_display=True).split("\n")
            return _paragraph(_text("\n".join(f"    {line}" for line in lines)))
        case "html_block" if not _is_comment(token):
            return _paragraph(_text(token.content.rstrip()))
        case "footnote_block_open":
            return [Token("hr", "hr", 0), Token("ordered_list_open", "ol", 1)]
        case "footnote_block_close":
            return [Token("ordered_list_close", "ol", -1)]
        case "footnote_open" | "footnote_close":
            return [Token(token.type.replace("footnote", "list_item"), "li", token.nesting)]
        case "footnote_anchor":
            return []
    if token.children:
        token.children = [_inline(child) for child in token.children]
    return [token]


def _paragraph(content: Token) -> list[Token]:
    return [Token("paragraph_open", "p", 1), content, Token("paragraph_close", "p", -1)]


def _inline(token: Token) -> Token:
    match token.type:
        case "math_inline":
            return _text(_maths(token.content, is_display=False))
        case "html_inline" if not token.content.startswith(("<!--", "<kbd>", "</kbd>")):
            return _text(token.content)  # as on the site; Rich would make x<sup>2</sup> read x2
        case "footnote_ref":
            return _text(f"[{token.meta['id'] + 1}]")
        case "image":
            words = "".join(_inline(child).content or " " for child in token.children or ())
            description = shorten(" ".join(words.split()), _LONGEST_DESCRIPTION)
            return _text(f"[Image: {as_written(description)}]" if description else "[Image]")
    return token


def _maths(tex: str, is_display: bool) -> str:
    from grader.core.reports.maths.unicode import as_unicode

    return as_written_lines(as_unicode(tex, is_display))


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)
