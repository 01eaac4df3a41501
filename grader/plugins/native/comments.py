"""Finds a source's first comment, which is a mistake's hint."""

import re
from itertools import takewhile

_DIRECTIVE = re.compile(
    r"#!|#.*coding[:=]|#requires |#include|# *frozen_string_literal|\{-#|//go:", re.IGNORECASE
)
_OPENING_BLOCK = re.compile(r'\s*(?:"""(.*?)"""|/\*(.*?)\*/|<#(.*?)#>)', re.DOTALL)
# By what starts a comment of one line
_BLOCKS = {
    "//": re.compile(r"^(?:<\?php\s*)?/\*(.*?)\*/", re.DOTALL | re.MULTILINE),
    "--": re.compile(r"^(?:\{-\|?(.*?)-\}|--\[\[(.*?)(?:--)?\]\])", re.DOTALL | re.MULTILINE),
}
_DECORATION = re.compile(r"^(?:\*+|[/!|])(?=\s|$)")  # as in `/**`, `//!` and `-- |`


def first_comment(source: str, marker: str) -> str:
    """The first block or run of comment lines, or a docstring that opens the file, as one line."""
    text = source.encode(errors="replace").decode()  # a hint goes into JSON
    text = "\n".join(line.strip() for line in text.split("\n") if not _DIRECTIVE.match(line))
    first_line = re.search(f"^{re.escape(marker)}", text, re.MULTILINE)
    start = first_line.start() if first_line else len(text)
    block = _OPENING_BLOCK.match(text) or (marker in _BLOCKS and _BLOCKS[marker].search(text))
    if block and block.start() <= start:
        lines = "".join(block.groups("")).split("\n")
    else:
        run = takewhile(lambda line: line.startswith(marker), text[start:].split("\n"))
        lines = [line.removeprefix(marker) for line in run]
    if marker in _BLOCKS:
        lines = [_DECORATION.sub("", line.strip()) for line in lines]
    return " ".join(" ".join(lines).split())
