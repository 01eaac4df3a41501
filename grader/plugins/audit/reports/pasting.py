"""A case as YAML, ready to paste into its event's fixtures."""

import re
from collections.abc import Mapping
from contextlib import suppress
from textwrap import indent

import yaml

from grader.errors import GradeError
from grader.files.reading import MAX_YAML, read_text
from grader.files.times import format_time
from grader.model import Blob, Case, Event, signature_of
from grader.model.names import is_folder_name

_MARGIN = re.compile(r"^cases:.*\n(?:\s*(?:#.*)?\n)*( *)- ", re.MULTILINE | re.IGNORECASE)


def as_fixture(event: Event, case: Case) -> str:
    """The case as an item of `cases:`, indented as those in the event's fixtures are."""
    # Contestants see a hidden case's name, so it must not be a plain digest of its input.
    mixed = signature_of(" ".join(each.input_digest for each in (case, *event.cases)))
    own = {
        name: data for name, data in case.environment.files.items() if event.files.get(name) != data
    }
    fields = {
        "name": f"escape-{mixed[:6]}",
        "group": case.group or None,
        "hidden": True,
        "args": list(case.args) or None,
        "now": case.now and format_time(case.now),
        "files": _files(own),
        "input": case.input if case.data.size or not case.environment else None,
        "expect": _without_line_end(case.expect, event),
        "expect-files": _files(case.answer_files),
    }
    given = {key: value for key, value in fields.items() if value is not None}
    return indent(
        yaml.dump([given], Dumper=_Dumper, sort_keys=False, width=1 << 30), _margin(event)
    )


class _Dumper(yaml.SafeDumper):
    """Writes each text on one line, with escapes, so that no copy can lose its white space."""

    def choose_scalar_style(self) -> str:
        style: str = super().choose_scalar_style()
        return '"' if style else style


def _without_line_end(text: str | None, event: Event) -> str | None:
    return text if text is None or event.rules.compare == "exact" else text.rstrip("\n")


def _files(files: Mapping[str, Blob]) -> dict[str, object] | None:
    named: dict[str, object] = {
        name: None if is_folder_name(name) else {"text": data.text()}
        for name, data in files.items()
    }
    return named or None


def _margin(event: Event) -> str:
    with suppress(GradeError):
        if found := _MARGIN.search(read_text(event.fixtures, MAX_YAML)):
            return found[1]
    return "  "
