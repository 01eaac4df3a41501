"""Keeps the names of what the conversion did not follow, so that the statement can say so."""

from grader.statements.syntax import escaped
from grader.text import shorten

_MOST_NAMES, _LONGEST_NAME = 30, 60


class Unfollowed:
    def __init__(self) -> None:
        self._names: dict[str, None] = {}

    def add(self, name: str) -> None:
        self._names[shorten(" ".join(name.split()), _LONGEST_NAME)] = None

    def notice(self) -> str:
        """Markdown for the statement's end. It is empty if everything was followed."""
        if not self._names:
            return ""
        names = list(self._names)
        if more := len(names[_MOST_NAMES:]):
            names[_MOST_NAMES:] = [f"and {more:,} more"]
        return escaped(f"[Not shown as LaTeX would show it: {', '.join(names)}]")
