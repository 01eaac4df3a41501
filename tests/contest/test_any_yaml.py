"""Any text gives the readers of YAML a result or a clear error, and text comes back as typed."""

import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import GradeError
from grader.files.times import format_time, parse_time
from grader.files.yaml_parser import parse_yaml
from grader.text import decode

PIECES = [*"[]{}:,-?&*!|>'\"%@`#\\\t\n \u2028\x85é", "a", "a: ", "\n  ", "<<: ", "---", "&a ", "*a"]
VALUES = st.recursive(
    st.text(), lambda inner: st.lists(inner) | st.dictionaries(st.text().filter("<<".__ne__), inner)
)


def plain(node):
    if isinstance(node.value, dict):
        return {key: plain(each) for key, each in node.value.items()}
    return [plain(each) for each in node.value] if isinstance(node.value, list) else node.value


@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text())
def test_any_text(text):
    try:
        assert parse_yaml(text, "f.yaml").file == "f.yaml"
    except GradeError as error:
        assert re.match(r"f\.yaml(, line \d+)?: \S", str(error))


@pytest.mark.slow
@given(VALUES)
def test_what_is_written_is_read(value):
    assert plain(parse_yaml(yaml.safe_dump(value), "f.yaml")) == value


SCALARS = [*"019.-+e _\0٣", "9" * 18, "nan", "true", "2026-03-29 ", "2:30 ", "PST", "UTC"]


@given(st.lists(st.sampled_from(SCALARS), max_size=5).map("".join))
def test_any_scalar_is_read_or_refused_with_its_line(text):
    node = parse_yaml(yaml.safe_dump([text]), "f.yaml").items()[0]
    for reader in (node.name, node.flag, node.time, lambda: node.integer(-99, 1 << 62)):
        try:
            reader()
        except GradeError as error:
            assert str(error).startswith("f.yaml, line 1: ")


@given(
    st.sampled_from(["1000-01-01", "2026-03-29", "2026-10-25", "2026-02-30", "8999-12-30"]),
    st.sampled_from(["0:00", "02:30", "23:59:59.5", "24:00", "12:00:60"]),
    st.sampled_from(["", "Z", "aoe", "CET", "Europe/Berlin", "Etc/GMT+5", "+530", "-23:59", "+24"]),
)
def test_any_time_is_refused_or_reads_back_as_it_is_shown(day, clock, zone):
    text = f"{day} {clock} {zone}"
    try:
        time = parse_time(text)
    except ValueError as error:
        assert repr(text) in str(error)
    else:
        assert parse_time(format_time(time)).timestamp() == time.timestamp()


@given(st.binary())
def test_any_bytes_decode_or_name_the_cause(data):
    try:
        assert not re.search("[\r\0\ud800-\udfff]", decode(data))
    except ValueError as error:
        assert "not text" in str(error)
