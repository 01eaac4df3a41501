"""Keeps LaTeX's counters, and writes their values in digits, letters or Roman numerals."""

import re
from string import ascii_lowercase

from grader.statements.latex.expansion import Expander
from grader.statements.latex.tokens import Reader, joined, spelt

# How the article class writes its counters. A statement may redefine any of them.
_DEFAULTS = r"""
    \def\theenumii{\alph{enumii}} \def\theenumiii{\roman{enumiii}} \def\theenumiv{\Alph{enumiv}}
    \def\labelenumi{\theenumi.} \def\labelenumii{(\theenumii)}
    \def\labelenumiii{\theenumiii.} \def\labelenumiv{\theenumiv.}
    \def\thesubsection{\thesection.\arabic{subsection}}
    \def\thesubsubsection{\thesubsection.\arabic{subsubsection}}
    \def\thesubfigure{\alph{subfigure}} \def\thesubtable{\alph{subtable}}
    \def\figurename{Figure} \def\tablename{Table}
"""
_UNNESTED = "enumi enumii enumiii enumiv section figure table equation footnote"
_PARENTS = {"subsection": "section", "subsubsection": "subsection"}
_PARENTS |= {"subfigure": "figure", "subtable": "table"}
_STYLES = (r"\arabic", r"\alph", r"\Alph", r"\roman", r"\Roman")
_NUMERALS = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_NUMERALS |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}
_MOST_COUNTERS = 100
_MOST_ADDED = 300_000  # characters, by all the numbers and labels of one statement


class Counters:
    def __init__(self, expander: Expander) -> None:
        self._expander = expander
        self._parents = dict(_PARENTS)
        self._allowance = _MOST_ADDED
        self.values = dict.fromkeys([*_UNNESTED.split(), *_PARENTS], 0)
        expander.expand(_DEFAULTS)

    def step(self, name: str) -> None:
        if name in self.values:
            self.values[name] += 1
            self.values |= {child: 0 for child, parent in self._parents.items() if parent == name}

    def expand(self, source: str) -> str:
        """The source with its macros and counters written out, as they are at this point."""
        self.spend(len(source))
        reader = Reader.of(source)
        followed = ((text, self.follow(text, reader)) for text in self._expander.stream(reader))
        expanded = joined(text if value is None else value for text, value in followed)
        self.spend(len(expanded))
        return expanded

    def spend(self, characters: int) -> None:
        self._allowance -= characters
        if self._allowance < 0:
            raise ValueError("its labels and references grow too large")

    def follow(self, command: str, reader: Reader) -> str | None:
        """What a command writes, if it is one that sets or shows a counter."""
        if command in _STYLES:
            return _written(self.values.get(reader.name(), 0), command)
        if command.startswith(r"\the") and command[4:] in self.values:
            return str(self.values[command[4:]])
        if command == r"\stepcounter":
            self.step(reader.name())
        elif command == r"\newcounter" and len(self.values) < _MOST_COUNTERS:
            name = reader.name()
            self.values[name], self._parents[name] = 0, spelt(reader.option() or ())
        elif command in (r"\setcounter", r"\addtocounter"):
            name, number = reader.name(), self.number(spelt(reader.argument()))
            if name in self.values:
                self.values[name] = number + (self.values[name] if "add" in command else 0)
        else:
            return None
        return ""

    def number(self, source: str) -> int:
        """The value of a sum of numbers and counters."""
        terms = re.sub(
            r"\\value\s*\{(\w+)\}",
            lambda match: str(self.values.get(match[1], 0)),
            self._expander.expand(source),
        )
        terms = re.sub(r"\\numexpr|\\relax|\s", "", terms)
        if not re.fullmatch(r"(?:[-+]?[0-9]{1,8}+){1,9}", terms):
            self._expander.unfollowed.add(f"the number {source}")
            return 0
        return sum(map(int, re.findall("-?[0-9]+", terms)))


def _written(number: int, style: str) -> str:
    """A number that a style cannot write stays in digits."""
    text = str(number)
    if style.lower() == r"\alph" and 1 <= number <= len(ascii_lowercase):
        text = ascii_lowercase[number - 1]
    elif style.lower() == r"\roman" and 1 <= number < 4000:
        text = ""
        for numeral, worth in _NUMERALS.items():
            times, number = divmod(number, worth)
            text += numeral * times
    return text if style.islower() else text.upper()
