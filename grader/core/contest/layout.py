"""Where the parts of a contest lie."""

from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import GradeError
from grader.files.reading import listing, name_text, shown, subfolder

if TYPE_CHECKING:
    from grader.model import Contest

SAMPLE_PARTS = ("contest.yaml", "events", "expected", "submissions")
UNZIP_IT = "a package is read in place, so unzip it first"


def sample_root() -> Path:
    """The sample contest: inside an installed package, or else the checkout itself."""
    package = Path(__file__).resolve().parents[2]
    return package / "sample" if (package / "sample").is_dir() else package.parent


def event_folders(root: Path) -> dict[str, Path]:
    """A contest's own events, by name."""
    folders: dict[str, Path] = {}
    for path in listing(subfolder(root, "events")):
        if path.is_dir() and folders.setdefault(event_name(path), path) != path:
            raise GradeError(f"{shown(path)}: another event's name differs only in letter case")
    return folders


def event_name(folder: Path) -> str:
    return name_text(folder.name).lower()


def is_archive(path: Path) -> bool:
    return path.suffix.lower() in (".zip", ".kpp") and path.is_file()


def unopened_archives(root: Path) -> list[Path]:
    """The zips in `events/` that have no folder of their name beside them."""
    folders = event_folders(root)
    archives = filter(is_archive, listing(subfolder(root, "events")))
    return [path for path in archives if event_name(path.with_suffix("")) not in folders]


def anchored(given: Path) -> Path:
    """A path resolved up to its last name, since `events/` may be a link to a folder elsewhere."""
    return given.resolve() if given.name in ("", "..") else given.parent.resolve() / given.name


def secret_folders(contest: Contest) -> tuple[str, ...]:
    """The folders that entries must not read. Any part of a contest may be a link elsewhere."""
    folders: list[Path] = [contest.root, *listing(contest.root), contest.root / ".grade"]
    for event in contest.events.values():
        folders += [event.folder, event.fixtures, event.fixtures.parent]
        if event.rules.plugin:  # a server has its own copy
            folders.append(event.rules.plugin.file.parent)
    return tuple(str(folder) for folder in dict.fromkeys(folders))
