"""Finds the slips in a contestant's folder that could hide when an entry came."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path

from grader.core.entries.several.program import stem_of
from grader.errors import GradeError
from grader.files.reading import MAX_SOURCE, name_text, read_text
from grader.model.stamps import stamp_within

_RECEIVED = re.compile(r"\brec[ei]{2}ved *:", re.IGNORECASE)


class ProfileSlips:
    """What is amiss among the `paths` of one folder. `received` has the names that have a time."""

    def __init__(
        self,
        paths: Collection[Path],
        profile: Path | None,
        received: Collection[str],
        *,
        has_faults: bool,
    ) -> None:
        texts = {p: _text(p) for p in paths if _may_hold_times(p) and (has_faults or p != profile)}
        self._unread = {
            name_text(path.name): text
            for path, text in texts.items()
            if path.name.lower().startswith("contest") or _RECEIVED.search(text or "")
        }
        self._absent = sorted({*received} - {name_text(path.name).lower() for path in paths})

    def time_problem(self, entry: Path) -> str:
        """Why the organiser may have meant to give a time to an entry that has none from them."""
        if not (self._unread or self._absent):
            return ""
        stamp = stamp_within(entry.name)
        named = re.compile(rf"(?<![\w-]){re.escape(stem_of(entry) + stamp)}[./:]", re.IGNORECASE)
        for name, text in self._unread.items():
            if text is None or named.search(text):
                return f"its time may be in {name}, which has a fault or a wrong name; mend that"
        # Any two stamped names are alike, so there only the stamp can tell.
        absent = [name for name in self._absent if stamp_within(name) == stamp]
        close = get_close_matches(name_text(entry.name).lower(), absent, n=1, cutoff=0.7)
        for name in (*filter(named.match, absent), *close):
            return f"its time may be that of {name}, which is under received but is not here"
        return ""


def _may_hold_times(path: Path) -> bool:
    name = path.name.lower().removesuffix(".txt")
    return (name.endswith((".yaml", ".yml")) or name == "contestant") and not path.is_dir()


def _text(path: Path) -> str | None:
    try:
        return read_text(path, MAX_SOURCE, follow=False)
    except GradeError:
        return None
