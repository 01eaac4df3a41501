import subprocess

import pytest

from events.twist.commands import twist_text
from tests.kit import GRADE, ROOT, grade


def test_stdin_keeps_its_spacing(tmp_path):
    done = grade("twist", stdin="  Oh\tdear!   Oh\n\ndear!", cwd=tmp_path)
    assert done.stdout == "  hO\t!raed   hO\n\n!raed"


def test_at_a_keyboard_it_says_how_to_end_the_text(terminal):
    terminal.start(*GRADE, "twist")
    terminal.wait_for("Ctrl-D")
    terminal.type("Oh dear!", "Enter", "C-d")
    assert "hO !raed" in terminal.wait_for("status 0")


def test_a_file_is_twisted_as_the_event_expects():
    done = grade("twist", ROOT / "expected" / "alice.txt")
    assert done.stdout == (ROOT / "expected" / "alice-twisted.txt").read_text()


@pytest.mark.parametrize(
    "whole", ["e\u0301", "🇧🇷", "👩\u200d👩\u200d👧", "👍🏽", "\u1112\u1161\u11ab"]
)
def test_a_grapheme_stays_whole(whole):
    assert twist_text(f"a{whole}bc {whole}") == f"cb{whole}a {whole}"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_windows_file_is_decoded_and_keeps_its_line_ends(encoding):
    data = "café au\r\nlait\r\n".encode(encoding)
    done = subprocess.run([*GRADE, "twist"], input=data, capture_output=True, check=True)
    assert done.stdout == "éfac ua\r\ntial\r\n".encode()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("no\x1b[2J", r"no\x1b[2J: No such file"), (".", "Is a directory"), ("binary", "not text")],
)
def test_a_bad_file_is_bad_usage(tmp_path, name, cause):
    (tmp_path / "binary").write_bytes(b"\x7fELF\0\0\0\0\1\2\3")
    assert cause in grade("twist", name, cwd=tmp_path, status=2).stderr
