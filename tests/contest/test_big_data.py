"""Large data files are read a part at a time, and give the same text as small ones."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.files.data import read_data
from grader.model import FileBlob, Spool, as_blob

PIECES = ["a", "é", "語", " ", "\t", "\n", "\r", "\r\n", "\r\r\n"]


def as_one_text(text, trim):
    lines = re.split("\r\r\n|\r\n|\r|\n", text)
    if not trim:
        return "\n".join(lines)
    filled = [number for number, line in enumerate(lines) if line.strip()]
    return "".join(f"{line}\n" for line in lines[filled[0] : filled[-1] + 1]) if filled else ""


@given(
    text=st.lists(st.sampled_from(PIECES), max_size=30).map("".join),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    chunk=st.integers(4, 9),
    trim=st.booleans(),
)
def test_where_a_file_is_cut_makes_no_difference(tmp_path_factory, text, encoding, chunk, trim):
    (path := tmp_path_factory.getbasetemp() / "cut.txt").write_bytes(text.encode(encoding))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("grader.model.blob._CHUNK", chunk)
        blob = read_data(path, trim=trim)
        wanted = as_one_text(text, trim)
        assert (blob.text(), blob.size, blob) == (wanted, len(wanted.encode()), as_blob(wanted))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("short_by", [1, 2])
def test_a_character_may_lie_across_the_end_of_the_sample(tmp_path, encoding, short_by):
    text = "a" * (2**19 - short_by) + "😀😀\n"
    (path := tmp_path / "data").write_bytes(text.encode(encoding))
    assert read_data(path, trim=False) == as_blob(text)


def test_a_file_that_changes_is_not_passed_off_as_the_old_one(tmp_path):
    (path := tmp_path / "data").write_text("old")
    blob = FileBlob(path)
    path.write_text("newer")
    with pytest.raises(OSError, match="changed during the grading"):
        blob.read()


def test_a_spool_gives_back_what_it_took():
    texts = [str(number) * 700_000 for number in range(8, 12)]
    spool = Spool()
    assert [blob.text() for blob in [spool.keep(as_blob(text)) for text in texts]] == texts


@pytest.mark.slow
def test_a_file_past_the_old_limit_named_by_many_cases(contest):
    cases = [{"name": str(n), "input-file": "big.txt", "expect": 40 << 20} for n in range(10)]
    contest.event("size", cases)
    contest.write("expected/big.txt", b"0123456789abcde\r\n" * (40 << 16))
    contest.entry("right", "size.py", "import os; print(os.fstat(0).st_size)")
    assert contest.verdicts() == {"right": "accepted"}
    assert "0123456789abcde" in contest.grade("show", "size").stdout


@pytest.mark.parametrize("item", ["- 1\n", "- {a: 1}\n"])
def test_an_endless_list_is_refused_before_its_end(doubling, item):
    doubling.write("expected/double.yaml", f"cases:\n{item * 300_000}\t]".encode())
    assert "line 200002: a list or mapping passes the limit of 200,000" in doubling.error()
