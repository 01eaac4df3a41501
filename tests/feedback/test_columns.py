"""Text is fitted to a terminal's columns, whatever its script."""

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from grader.core.reports.terminal.columns import fit, wrap

TEXTS = st.lists(st.sampled_from(["a", "--flag", "/", " ", "漢", "e\u0301"]), max_size=40).map(
    "".join
)


@given(TEXTS, st.integers(6, 30))
def test_wrapped_text_fits_and_loses_only_spaces(text, most):
    lines = wrap(text, most, "1.  ", "  ")
    assert all(cell_len(line) <= most for line in lines)
    assert "".join(lines).replace(" ", "").removeprefix("1.") == text.replace(" ", "")


def test_a_path_or_an_option_that_fits_a_line_is_not_broken():
    assert wrap("pass --derive-limits to events/a-b", 16) == [
        "pass",
        "--derive-limits",
        "to events/a-b",
    ]
    assert wrap("see events/a-b", 16, "subject  ") == ["subject  see", "events/a-b"]


def test_with_no_room_each_character_has_a_line():
    assert wrap("漢字", -2) == ["漢", "字"]


@given(TEXTS, st.integers(6, 30))
def test_a_name_is_cut_from_its_middle(text, most):
    head, _, tail = (cut := fit(text, most)).partition("...")
    assert cell_len(cut) <= most and text.startswith(head) and text.endswith(tail)
    assert (cut == text) == (cell_len(text) <= most)
