"""Labels the items of lists, by the options of the packages enumerate and enumitem."""

import re
from dataclasses import dataclass

from grader.statements.latex.counters import Counters
from grader.statements.latex.tokens import Reader, Token, spelt

_COUNTERS = ("enumi", "enumii", "enumiii", "enumiv")
# What a reference to an item has before the item's own number, at each depth.
_PREFIXES = ("", r"\theenumi", r"\theenumi(\theenumii)", r"\theenumi(\theenumii)\theenumiii")
_SHORT = {"1": r"\arabic*", "a": r"\alph*", "A": r"\Alph*", "i": r"\roman*", "I": r"\Roman*"}
_FLAGS = ("resume", "resume*", "nosep", "noitemsep", "nolistsep", "wide", "fullwidth")
_KINDS = {
    **dict.fromkeys(("enumerate", "compactenum", "inparaenum", "asparaenum"), "enumerate"),
    **dict.fromkeys(("itemize", "compactitem", "inparaitem", "asparaitem"), "itemize"),
    **dict.fromkeys(("description", "compactdesc"), "description"),
}


@dataclass(frozen=True)
class Labels:
    """How a list's items are labelled and referred to, in LaTeX that is expanded for each."""

    label: str = ""
    reference: str = ""
    counter: str = ""
    series: str = ""


class Lists:
    def __init__(self, counters: Counters) -> None:
        self._counters = counters
        self._settings: dict[str, dict[str, str]] = {}  # by "name", or by "name,depth"
        self._options: dict[str, dict[str, str]] = {}  # of the latest list of each series
        self._reached: dict[str, int] = {}
        self.kinds = dict(_KINDS)

    def follow(self, command: str, reader: Reader) -> bool:
        """Carries out a command, if it is one that sets lists up."""
        if command == r"\newlist":
            name, kind, _ = reader.name(), reader.name(), reader.name()
            self.kinds[name] = _KINDS.get(kind.removesuffix("*"), "itemize")
        elif command == r"\setlist":
            reader.skip("*")
            which = spelt(reader.option() or ()).replace(" ", "")
            self._settings.setdefault(which, {}).update(_options(reader.argument()))
        else:
            return False
        return True

    def open(self, name: str, given: list[Token], outer: list[Labels]) -> Labels:
        """`outer` has the numbered lists that this one is in."""
        depth = len(outer)
        options = self._settings.get(name, {}) | self._settings.get(f"{name},{depth + 1}", {})
        options |= _options(given)
        if self.kinds[name] != "enumerate":
            return Labels(options.get("label", options.get("short", "")))
        if depth >= len(_COUNTERS):
            raise ValueError("its lists are nested deeper than LaTeX allows")
        counter = _COUNTERS[depth]
        named = options.get("series") or options.get("resume") or options.get("resume*")
        series = named or f"{name},{depth}"
        if "resume*" in options:
            options = self._options.get(series, {}) | {"start": ""} | options
        self._options[series] = options
        self._counters.values[counter] = self._before_first(options, series)
        label, reference = _formats(options, outer)
        starred = r"(\\(?:arabic|[aA]lph|[rR]oman))\s*\*", rf"\1{{{counter}}}"
        self._counters.spend(len(label) + len(reference))
        return Labels(re.sub(*starred, label), re.sub(*starred, reference), counter, series)

    def close(self, labels: Labels) -> None:
        if labels.counter:
            self._reached[labels.series] = self._counters.values[labels.counter]

    def _before_first(self, options: dict[str, str], series: str) -> int:
        if start := options.get("start"):
            return self._counters.number(start) - 1
        return self._reached.get(series, 0) if {"resume", "resume*"} & set(options) else 0


def _formats(options: dict[str, str], outer: list[Labels]) -> tuple[str, str]:
    counter, prefix = _COUNTERS[len(outer)], _PREFIXES[len(outer)]
    if outer and not outer[-1].label.startswith(r"\labelenum"):
        prefix = outer[-1].reference
    if "label*" in options:
        label = reference = (outer[-1].label if outer else "") + "{}" + options["label*"]
    elif "label" in options:
        label = reference = options["label"]
    elif "short" in options:
        label, style = _short_label(options["short"])
        reference = prefix + style if style else label
    else:
        label, reference = rf"\label{counter}", rf"{prefix}\the{counter}"
    return label, options.get("ref", reference)


def _short_label(source: str) -> tuple[str, str]:
    """A label such as `(a)` or `Step 1:` as enumitem would spell it, and its counter's style."""
    bare = re.sub(r"\\[a-zA-Z]+|\{[^{}]*\}", lambda match: " " * len(match[0]), source)
    if not (mark := re.search(r"\b[1aAiI]\b", bare) or re.search("[1aAiI]", bare)):
        return source, ""
    style = _SHORT[mark[0]]
    return source[: mark.start()] + style + source[mark.end() :], style


def _options(tokens: list[Token]) -> dict[str, str]:
    """The value of each key. What is no key is a label, under `short`."""
    reader, options = Reader(), {}
    reader.push(tokens)
    while reader:
        part = spelt(reader.until(",")).strip()
        if keyed := re.fullmatch(r"([a-z ]++\*?)\s*=(.*)", part, re.DOTALL):
            options[keyed[1].strip()] = keyed[2].strip()
        elif part in _FLAGS:
            options[part] = ""
        elif part:
            options["short"] = part
    return options
