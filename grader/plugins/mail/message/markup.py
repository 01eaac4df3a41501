"""The text that an HTML body shows."""

import re
from collections import Counter
from html.parser import HTMLParser

from grader.text import plain_text

_BLOCKS = {"p", "div", "pre", "blockquote", "li", "tr", "table", "hr", "h1", "h2", "h3", "h4"}
_UNSEEN = {"style", "script", "title", "xml"}
_VOID = {"br", "hr", "img", "meta", "link", "input", "wbr", "col"}
_KEEPS_SPACES = re.compile(r"white-space\s*:\s*(pre|break-spaces)", re.IGNORECASE)
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_LONGEST_UNFINISHED = 2048


def html_text(markup: str) -> str:
    """The text of an HTML part.

    Quoted mail gets `> `, as in plain text. Raises ValueError for markup past reading.
    """
    reader = _Reader()
    try:
        reader.feed(markup)
        # close() takes quadratic time over what an unfinished tag has left.
        unfinished = len(reader.rawdata) > _LONGEST_UNFINISHED
        if not unfinished:
            reader.close()
    except (AssertionError, ValueError) as error:  # an unknown <![section, or an endless &#number
        raise ValueError("its HTML is damaged") from error
    if unfinished:
        raise ValueError("its HTML has a tag or a comment that never ends")
    reader.end_line()
    return "\n".join(reader.lines)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._line: list[str] = []
        self._open: list[tuple[str, set[str]]] = []  # each tag, with the effects that it has
        self._tags: Counter[str] = Counter()
        self._effects: Counter[str] = Counter()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br" or tag in _BLOCKS:
            self.end_line(even_empty=tag == "br")
        if tag in _VOID:
            return
        given = {name: value or "" for name, value in attrs}
        cited = given.get("type") == "cite" or "gmail_quote" in given.get("class", "")
        applies = {
            "unseen": tag in _UNSEEN or _HIDDEN.search(given.get("style", "")),
            "verbatim": tag == "pre" or _KEEPS_SPACES.search(given.get("style", "")),
            "quoted": tag == "blockquote" and cited,
        }
        effects = {effect for effect in applies if applies[effect]}
        self._open.append((tag, effects))
        self._tags[tag] += 1
        self._effects.update(effects)

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.end_line()
        while self._tags[tag]:
            closed, effects = self._open.pop()
            self._tags[closed] -= 1
            self._effects.subtract(effects)
            if closed == tag:
                break

    def handle_data(self, data: str) -> None:
        if self._effects["unseen"]:
            return
        # Some programs write a line end as &#13; and a line feed, or as &#13;<br>.
        if self._effects["verbatim"]:
            data = plain_text(data.rstrip("\r"))
        else:
            data = re.sub(r"[ \t\r\n]+", " ", data)
            if not self._line or self._line[-1].endswith(" "):
                data = data.lstrip(" ")
        for index, piece in enumerate(data.split("\n")):
            if index:
                self.end_line(even_empty=True)
            if piece:
                self._line.append(piece)

    def end_line(self, *, even_empty: bool = False) -> None:
        if self._line or even_empty:
            line = "".join(self._line)
            if not self._effects["verbatim"] and line != "-- ":  # which marks a signature
                line = line.rstrip(" ")
            # A lone &nbsp; only holds an empty paragraph open.
            line = line if line.strip() else ""
            self.lines.append(f"> {line}" if self._effects["quoted"] else line)
        self._line = []
