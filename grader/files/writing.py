"""Writes a file whole or not at all."""

import os
from pathlib import Path


def replace_whole(path: Path, data: bytes) -> None:
    """The old file stays until the new one is complete. A link is replaced, not followed."""
    unfinished = path.with_name(f".{os.urandom(6).hex()}.unfinished")
    try:
        with unfinished.open("xb") as file:
            file.write(data)
        unfinished.replace(path)
    except BaseException:
        unfinished.unlink(missing_ok=True)
        raise
