"""Says in words what a statement's spans and cells show, since a terminal may show no colour."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from markdown_it.token import Token

from grader.core.reports.event.colour_names import colour_name

_COLOURS = {"color": "{}", "background": "on {}", "fill": "on {}"}
_MARKS = {"underline": "underlined", "box": "boxed"}
_ARROWS = {"left": "(←)", "above": "(↑)"}


def put_marks_in_words(tokens: list[Token]) -> None:
    """Red text becomes `[red: text]`, and a merged cell's other places point to it."""
    names = _names(tokens)
    for before, token in pairwise(tokens):
        if token.type != "inline":
            continue
        content = token.children or []
        if covered := before.meta.get("covered"):
            content = [_text(_ARROWS[covered])]
        elif "fill" in before.meta:
            opening = Token("span_open", "span", 1, meta=before.meta)
            content = [opening, *content, Token("span_close", "span", -1)]
        token.children = list(_in_words(content, names))


def _names(tokens: list[Token]) -> dict[str, str]:
    """Two colours that would share a name are told apart by their numbers."""
    every = [each for token in tokens for each in (token, *(token.children or ()))]
    colours = {each.meta[key] for each in every for key in _COLOURS if key in each.meta}
    names = {colour: colour_name(colour) for colour in colours}
    uses = Counter(names.values())
    return {each: f"{name} {each}" if uses[name] > 1 else name for each, name in names.items()}


def _in_words(tokens: list[Token], names: dict[str, str]) -> Iterator[Token]:
    opened: list[tuple[Token, int]] = []  # each with how much text came before it
    texts = 0
    for token in tokens:
        if token.type == "span_open":
            words = [word for key, word in _MARKS.items() if key in token.meta]
            words += [
                _COLOURS[key].format(names[token.meta[key]])
                for key in _COLOURS
                if key in token.meta
            ]
            opened.append((_text(f"[{' '.join(words)}: " if words else ""), texts))
            yield opened[-1][0]
        elif token.type == "span_close":
            opening, texts_before = opened.pop()
            if texts == texts_before:
                opening.content = opening.content.removesuffix(": ")
            yield _text("]" if opening.content else "")
        else:
            texts += bool(token.content)
            yield token


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)
