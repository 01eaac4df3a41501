"""Setting a key in a file that a person wrote."""

import re

import pytest
import yaml

from grader.files.yaml_editing import with_item, with_keys

WRITTEN = """\
# Seat 4
Name: Old   # as on the shirt
members:
  - One
  - Two
# Agreed with the chair
extra-time: 007
note: |
  two
  lines

status:
"""


def test_all_else_stays_byte_for_byte():
    changes = {"name": "no", "members": ["É, #1"], "note": "x", "status": None, "group": "a: b"}
    assert with_keys(WRITTEN, changes) == (
        "# Seat 4\nname: 'no'   # as on the shirt\nmembers: ['É, #1']\n# Agreed with the chair\n"
        "extra-time: 007\nnote: x\n\ngroup: 'a: b'\n"
    )


@pytest.mark.parametrize(
    "text",
    ["", "# only", "---\n", "a: b", "  a: b\n", '{"a": "b"} # c', "{}", "a: b\n...\n", "key:\n"],
)
def test_any_mapping_takes_a_key(text):
    expected = (yaml.safe_load(text) or {}) | {"key": "😀 value"}
    assert yaml.safe_load(with_keys(text, {"key": "😀 value"})) == expected


RULED = """\
rulings:   # by the chair
  # The first appeal
  - who: one   # seat 4
    why: "#1"
  - {who: two}  # late
# The end
"""


@pytest.mark.parametrize(
    "text",
    [
        RULED,
        "",
        "a: b",
        "rulings:  # none\n",
        "rulings: []",
        "rulings: [{a: 1},  # c\n  {a: 2}]",
        "Rulings:\n- a: 1\n-\n  a: 2",
        "{a: b, rulings: [{a: 1}]}",
        "{a: b}",
        "  rulings: null\n  a: b",
    ],
)
def test_a_list_gains_changes_and_loses_an_item_and_no_comment(text):
    def listed(text):
        keys = {key.lower(): value for key, value in (yaml.safe_load(text) or {}).items()}
        return keys.pop("rulings", None) or [], keys, sorted(re.findall("# .*", text))

    (items, *rest), new = listed(text), {"who": "007", "why": "a, b: c"}
    assert listed(with_item(text, "rulings", new, None)) == ([*items, new], *rest)
    for place in range(len(items)):
        before, after = items[:place], items[place + 1 :]
        assert listed(with_item(text, "rulings", new, place)) == ([*before, new, *after], *rest)
        assert listed(with_item(text, "rulings", None, place)) == ([*before, *after], *rest)
