"""The patterns of `submissions.yaml`, which have `*` within a name, and braces."""

import re
from fnmatch import fnmatchcase

_LONGEST = 1000  # characters
_MOST_EXPANSIONS = 10_000
_INNERMOST_BRACES = re.compile(r"\{([^{}]*)\}")


class Glob:
    """A pattern for paths. Making one that the format does not allow raises ValueError."""

    def __init__(self, pattern: str) -> None:
        if len(pattern) > _LONGEST:
            raise ValueError(f"a pattern passes the limit of {_LONGEST:,} characters")
        if "**" in pattern or "[" in pattern or "?" in pattern:
            raise ValueError(f"the pattern {pattern!r} may use only * and braces")
        self._choices = [choice.strip("/").split("/") for choice in _expanded(pattern)]

    def matches(self, path: str) -> bool:
        """Whether it matches the whole path."""
        return any(self._matches(choice, path.split("/")) for choice in self._choices)

    def covers(self, path: str) -> bool:
        """Whether it matches the path, or a folder above that."""
        parts = path.split("/")
        return any(self._matches(choice, parts[: len(choice)]) for choice in self._choices)

    @staticmethod
    def _matches(choice: list[str], parts: list[str]) -> bool:
        return len(choice) == len(parts) and all(map(fnmatchcase, parts, choice, strict=False))


def _expanded(pattern: str) -> list[str]:
    done, pending = [], [pattern]
    for _ in range(_MOST_EXPANSIONS):
        text = pending.pop()
        if braces := _INNERMOST_BRACES.search(text):
            before, after = text[: braces.start()], text[braces.end() :]
            pending += [before + choice.strip() + after for choice in braces[1].split(",")]
        else:
            done.append(text)
        if not pending:
            return done
    raise ValueError(f"the pattern {pattern!r} stands for over {_MOST_EXPANSIONS:,} others")
