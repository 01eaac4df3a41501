"""Keeps a contest's databases out of git, which would publish them, or swap them for older ones."""

from contextlib import suppress
from pathlib import Path

IGNORE_FILE = ".gitignore"
IGNORED = b"""\
# grade's databases. Back them up, but never publish them.
record.db*
served.db*
server.db*
"""


def have_git_ignore(database: Path) -> None:
    """Where it lies in a repository, name it in the `.gitignore` beside it."""
    file = database.absolute().with_name(IGNORE_FILE)
    with suppress(OSError):  # a read-only folder gains no database either
        if any((folder / ".git").exists() for folder in file.parents) and not file.is_symlink():
            lines = file.read_bytes() if file.exists() else b""
            if database.name.encode() not in lines:
                with file.open("ab") as end:
                    end.write(b"\n" * bool(lines) + IGNORED)
