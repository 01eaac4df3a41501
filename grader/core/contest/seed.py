"""The secret from which a contest's generated cases are drawn."""

import secrets
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from grader.errors import GradeError
from grader.files.reading import MAX_SOURCE, find, read_text, shown
from grader.files.writing import sole_writer, write_durably
from grader.files.yaml_values import YamlValue
from grader.model import Contest

SEED_FILE = "seed.txt"
_WELL_KNOWN = ("change this", "any text")  # contests have pasted these from examples


def read_seed(root: Path, given: YamlValue | None, notices: list[str]) -> str | None:
    """The one in `contest.yaml`, or else the one that was made for the contest, if any."""
    seed = given.text().strip() if given and given.value is not None else ""
    if given and seed.lower() in _WELL_KNOWN:
        told = f"anybody could guess the seed {seed!r}, so the one in {SEED_FILE} is used"
        notices.append(f"{given.file}, line {given.line}: {told}; remove that line")
    elif seed:
        return seed
    return _kept(root)


def with_seed(contest: Contest, notify: Callable[[str], None], *, keep: bool = True) -> Contest:
    """The contest with a seed. If it has none, one is made, and kept for later runs."""
    if contest.seed or not keep:
        return replace(contest, seed=contest.seed or new_seed())
    file = contest.root / SEED_FILE
    try:
        with sole_writer(contest.root):
            if not (seed := _kept(contest.root)):  # another run may just have made one
                write_durably(file, f"{(seed := new_seed())}\n".encode())
    except OSError as error:
        cause = f"{shown(file)} cannot be written: {error.strerror}"
        notify(f"Warning: the generated cases are for this run only, since {cause}")
        seed = new_seed()
    return replace(contest, seed=seed)


def new_seed() -> str:
    return secrets.token_hex(16)


def _kept(root: Path) -> str | None:
    if not (path := find(root, SEED_FILE)):
        return None
    if not (seed := read_text(path, MAX_SOURCE).strip()):
        raise GradeError(f"{shown(path)} is empty; put it back, or remove it to draw new cases")
    return seed
