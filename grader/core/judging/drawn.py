"""Makes a case of what `grader_generate` returns: a text, or a mapping with a case's keys."""

from collections.abc import Mapping
from datetime import datetime

from grader.errors import suggestion
from grader.files.case_files import CaseData, check_arguments, joined
from grader.files.times import parse_time
from grader.model import Blob, Case, Environment, Event, as_blob
from grader.model.names import check_name, is_folder_name

_KEYS = ("input", "expect", "args", "now", "files", "expect-files")


def drawn_case(drawn: object, event: Event, data: CaseData, blank: Case) -> Case:
    """`blank`, with the drawn data filled in. Raises ValueError or TypeError with the cause."""
    # Where a generator returns only text, a reference may leave scratch files that are no answer.
    open_ended = isinstance(drawn, Mapping) or any(case.answer_files for case in event.cases)
    if isinstance(drawn, str):
        drawn = {"input": drawn}
    if not isinstance(drawn, Mapping):
        where = f" for the group {blank.group}" if blank.group else ""
        raise TypeError(f"it must return text or a mapping{where}, not {drawn!r}")
    for key in drawn.keys() - _KEYS:
        raise ValueError(f"unknown key {key!r}; {suggestion(str(key), _KEYS)}")
    files = joined(event.files, _files(drawn, "files", data))
    wanted = joined({}, _files(drawn, "expect-files", data))
    return Case(
        blank.name,
        _text(drawn.get("input", ""), "input"),
        None if drawn.get("expect") is None else _text(drawn["expect"], "expect"),
        *(blank.group, blank.hidden, blank.seed),
        environment=Environment(_arguments(drawn.get("args", ())), files, _time(drawn.get("now"))),
        answer_files=wanted,
        open_ended=open_ended and not wanted and drawn.get("expect") is None,
    )


def _text(value: object, what: str) -> Blob:
    if isinstance(value, str | bytes):
        return as_blob(value)
    if isinstance(value, int | float):
        return as_blob(str(value))
    raise TypeError(f"{what} must be text or bytes, not {value!r}")


def _arguments(args: object) -> tuple[str, ...]:
    if not isinstance(args, list | tuple):
        raise TypeError(f"args must be a list, not {args!r}")
    return check_arguments(tuple(map(str, args)))


def _time(now: object) -> datetime | None:
    if now is None or (isinstance(now, datetime) and now.tzinfo):
        return now
    return parse_time(str(now))


def _files(drawn: Mapping[object, object], key: str, data: CaseData) -> dict[str, Blob]:
    given = drawn.get(key) or {}
    if not isinstance(given, Mapping):
        raise TypeError(f"{key} must be a mapping from names, not {given!r}")
    files: dict[str, Blob] = {}
    for name, value in given.items():
        check_name(name := str(name))
        if is_folder_name(name) and not value:
            value = b""
        if isinstance(value, Mapping) and value.keys() == {"text"}:
            files[name] = _text(value["text"], name)
        elif isinstance(value, str) and (found := data.beside_fixtures(name, value)):
            files |= found
        else:
            files[name] = _text(value, name)
    return files
