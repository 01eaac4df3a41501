"""Compares what a program printed and wrote with a case's answers."""

import re
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from grader.core.checking.differences import first_difference
from grader.core.checking.judgement import RIGHT, Judgement, compared
from grader.core.checking.likeness import listed, may_be_near, slips_between
from grader.hookspecs import Comparison
from grader.model import Blob, Case, signature_of
from grader.model.names import name_key
from grader.text import decode, plural

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def against_answers(
    compare: Comparison, case: Case, output: str, files: Mapping[str, bytes], *, exact: bool
) -> Judgement:
    """The output is judged unless the case expects only files. With `exact`, files are bytes."""
    if case.answer or not case.answer_files:
        printed = compared(compare, case.expect, output)
        if printed != RIGHT:
            return printed
    return against_files(compare, case, files, exact=exact)


def against_files(
    compare: Comparison, case: Case, files: Mapping[str, bytes], *, exact: bool
) -> Judgement:
    for name, answer in case.answer_files.items():
        if name not in files:
            return Judgement(0, _missing(name, files), kind=f"no {name}", file=name)
        judgement = _compared_file(compare, answer, files[name], exact)
        if judgement.score is None:
            return judgement
        if judgement != RIGHT:
            words = " ".join((file_text(files[name]) or files[name].hex()).split())
            kind = f"{name} {judgement.kind or signature_of(words)}"
            message = f"{name}: {judgement.public_message}"
            return replace(judgement, public_message=message, kind=kind, file=name)
    return RIGHT


def file_text(data: bytes) -> str | None:
    """A file's text, however it is encoded, or None if it is binary."""
    with suppress(ValueError):
        text = decode(data)
        return None if _CONTROL.search(text) else text
    return None


def _missing(name: str, files: Mapping[str, bytes]) -> str:
    near = [each for each in files if name_key(each)[-1:] == name_key(name)[-1:]]
    return f"it did not write the file {name}" + (f", but {near[0]}" if near else "")


def _compared_file(compare: Comparison, answer: Blob, written: bytes, exact: bool) -> Judgement:
    if (expected := answer.read()) == written:
        return RIGHT
    wanted, got = file_text(expected), file_text(written)
    if wanted is not None and got is not None:
        judgement = compared(compare, wanted, got)
        if (
            judgement.score == 0
            and may_be_near(got, answer)
            and (slips := slips_between(wanted, got))
        ):
            message = f"right but for {listed(slips)}: {judgement.public_message}"
            return replace(judgement, public_message=message)
        if not (exact and judgement == RIGHT and wanted == got):
            return judgement
    elif wanted is not None:
        return Judgement(0, "it is not text")
    at = first_difference(expected, written)
    if at == min(len(expected), len(written)):
        return Judgement(0, f"expected {plural(len(expected), 'byte')}, got {len(written):,}")
    return Judgement(0, f"byte {at + 1:,}: expected {expected[at]:#04x}, got {written[at]:#04x}")
