"""Any text gives the YAML reader a result or a clear error, and text comes back as typed."""

import re

import yaml
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import GradeError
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


@given(VALUES)
def test_what_is_written_is_read(value):
    assert plain(parse_yaml(yaml.safe_dump(value), "f.yaml")) == value


@given(st.binary())
def test_any_bytes_decode_or_name_the_cause(data):
    try:
        assert not re.search("[\r\0\ud800-\udfff]", decode(data))
    except ValueError as error:
        assert "not text" in str(error)
