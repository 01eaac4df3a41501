"""The Competitors' Pack: a contest with all that is secret left out.

Each file is written from the model, so that not even a comment in the fixtures gets out.
"""

import io
import re
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
import yaml

from grader.errors import GradeError
from grader.files.times import format_time
from grader.model import Contest, Event, Mistake
from grader.plugins import EventPlugin

_README = """\
# {title}

This is the Competitors' Pack. With `grade` installed, run these in this folder:

    grade show {event}
    grade check {event}.py

Name each entry after its event, with its language's extension. The events are: {events}.
`check` runs the public cases here. The graders run hidden ones as well.
"""
_LEFT_OUT = re.compile(r"(^|/)(reference|mistakes/)|^commands(\.py$|/)", re.IGNORECASE)
_SECRET_IMPORT = re.compile(
    rb"^[ \t]*from \.+( import .*)?\b(reference|mistakes)\b.*", re.MULTILINE
)
_NO_COMMANDS = b"\n\ndel grader_commands  # a pack leaves their code out\n"


def plugin_files(event: Event, plugin: EventPlugin) -> dict[str, bytes]:
    """The code that judging needs. Where fixtures alone can judge, there is none."""
    if not plugin.judges:
        return {}
    files = {name: data for name, data in event.rules.code.items() if not _LEFT_OUT.search(name)}
    if plugin.has("grader_commands") and b"def grader_commands" in files["plugin.py"]:
        files["plugin.py"] = files["plugin.py"].rstrip() + b"\n" + _NO_COMMANDS
    with tempfile.TemporaryDirectory(prefix="grade-") as folder:
        try:
            EventPlugin.from_files(files, Path(folder))
            if late := _SECRET_IMPORT.search(b"\n".join(files.values())):  # within a hook
                raise GradeError(late[0].decode(errors="replace").strip())
        except GradeError as error:
            cause = str(error).rpartition(" failed: ")[2]
            advice = "it may not import the reference, a mistake or commands.py"
            raise GradeError(f"{plugin.file} would fail in a pack ({cause}); {advice}") from error
    return files


def make_pack(
    contest: Contest,
    code: Mapping[str, Mapping[str, bytes]],
    mistakes: Mapping[str, Sequence[Mistake]],
) -> bytes:
    names = list(contest.events)
    files: dict[str, str | bytes] = {
        "README.md": _README.format(title=contest.title, event=names[0], events=", ".join(names)),
        "contest.yaml": _dump({"title": contest.title}),
    }
    for name, event in contest.events.items():
        files[f"events/{name}/event.yaml"] = _dump(_settings(event))
        files[f"expected/{name}.yaml"] = _dump(_fixtures(event, mistakes[name]))
        files |= {f"expected/{file}": text for file, text in event.public_data.items()}
        files |= {f"events/{name}/{file}": data for file, data in code[name].items()}
        for language, text in event.statements.items():
            files[f"events/{name}/statement{'' if language == 'en' else '.' + language}.md"] = text
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as pack:
        for name, content in sorted(files.items()):
            item = zipfile.ZipInfo(name)  # with a fixed date: the same contest gives the same pack
            item.external_attr = 0o100644 << 16
            pack.writestr(item, content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _settings(event: Event) -> dict[str, object]:
    return _given(
        title=event.title,
        division=event.division,
        number=event.number,
        deadline=event.deadline and format_time(event.deadline),
        points=event.points.get("", dict(event.points)),
        input=_given(**msgspec.structs.asdict(event.rules.delivery)),
        compare=event.rules.compare,
        limits=msgspec.structs.asdict(event.rules.limits),
    )


def _fixtures(event: Event, mistakes: Sequence[Mistake]) -> dict[str, object]:
    withheld = [case.group for case in event.cases if case.hidden]
    withheld += [batch.group for batch in event.batches]
    return {
        "cases": [
            _given(name=case.name, group=case.group or None, input=case.input, expect=case.expect)
            for case in event.cases
            if not case.hidden
        ],
        "pack": {
            "withheld": list(dict.fromkeys([*(event.withheld or ()), *withheld])),
            "mistakes": [
                {"name": str(number), "hint": mistake.hint, "signatures": dict(mistake.signatures)}
                for number, mistake in enumerate(mistakes, 1)
                if mistake.signatures
            ],
        },
    }


def _given(**fields: object) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value is not None}


def _dump(document: object) -> str:
    return yaml.safe_dump(document, sort_keys=False, width=1000)
