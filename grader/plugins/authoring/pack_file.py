"""The Competitors' Pack: a contest with all that is secret left out.

Each file is written from the model, so that not even a comment in the fixtures gets out.
"""

import zipfile
from collections.abc import Mapping, Sequence
from typing import BinaryIO

from grader.commands import Plugins
from grader.errors import GradeError
from grader.files.times import format_time
from grader.files.yaml_writer import as_yaml
from grader.grading import blamed_on
from grader.model import Blob, Contest, Event, as_blob

_README = """\
# {title}

This is the Competitors' Pack. It has the statements and the public cases.

To test your entries with it, you need `grade`, which runs on Linux or WSL 2 with Python 3.15 or
later. Ask the organisers for its wheel or its git URL, and give that to `pipx install`. Then run
these in this folder:

    grade show {event}
    grade check {event}.py

Name each entry after its event, with its language's extension. The events are: {events}.
`check` runs the public cases here. The organisers run hidden ones as well.
"""


def write_pack(out: BinaryIO, contest: Contest, events: Sequence[Event], plugins: Plugins) -> None:
    """Write the zip. The events must hold nothing but what contestants may have."""
    names = [event.name for event in events]
    files = {
        "README.md": as_blob(
            _README.format(
                title=contest.title, event=names[0], events=", ".join(map(_named, events))
            )
        ),
        "contest.yaml": as_yaml(_settings(contest, events)),
    }
    executables: set[str] = set()
    for event in events:
        folder = f"events/{event.name}"
        files |= packed_files(event, plugins)
        if plugin := event.rules.plugin:
            executables |= {f"{folder}/{name}" for name in plugin.executables}
    with zipfile.ZipFile(out, "w") as pack:
        for name in sorted(files):
            item = zipfile.ZipInfo(name)  # with a fixed date: the same contest gives the same pack
            item.external_attr = (0o100755 if name in executables else 0o100644) << 16
            item.compress_type, item.file_size = zipfile.ZIP_DEFLATED, files[name].size
            with pack.open(item, "w") as member:
                member.writelines(files[name].chunks())


def packed_files(event: Event, plugins: Plugins) -> Mapping[str, Blob]:
    for name in (event.format, "native"):
        with blamed_on(f"the format {name}"):
            if name in plugins.formats and (files := plugins.formats[name].pack(event)):
                return files
    raise GradeError(f"the format {event.format} cannot write {event.name} into a pack")


def _named(event: Event) -> str:
    return f"{event.name} ({event.label})" if event.label else event.name


def _settings(contest: Contest, events: Sequence[Event]) -> dict[str, object]:
    languages = {
        name: {key.replace("_", "-"): value for key, value in attributes.items()}
        for name, attributes in contest.languages.items()
    }
    listed = [_slot(event, contest) for event in events]
    is_plain = listed == [{"name": name} for name in sorted(event.name for event in events)]
    allowed = {"allowed-languages": sorted(contest.allowed_languages or ())}
    return _given(
        title=contest.title, events=not is_plain and listed, languages=languages, **allowed
    )


def _slot(event: Event, contest: Contest) -> dict[str, object]:
    """A package has no key for a deadline, as our own format has."""
    is_lost = not event.trusted and event.deadline != contest.schedule.end
    deadline = is_lost and event.deadline and format_time(event.deadline)
    return _given(name=event.name, label=event.label, practice=event.practice, deadline=deadline)


def _given(**fields: object) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value}
