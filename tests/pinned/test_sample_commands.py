"""The commands that the sample's events add, which work in any folder."""

import re

import pytest

from tests.kit import grade, wait_until
from tests.pinned.support import running

CARD = """\
+----+----+----+----+----+
|  B |  I |  N |  G |  O |
+----+----+----+----+----+
| 11 | 17 | 38 | 47 | 68 |
|  8 | 16 | 36 | 59 | 70 |
|  6 | 29 | 32 | FS | 67 |
|  9 | 26 | FS | 48 | 66 |
| 10 | 25 | 41 | 56 | 65 |
+----+----+----+----+----+
"""


@pytest.fixture(autouse=True)
def outside_any_contest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("TMUX", "DISPLAY", "WAYLAND_DISPLAY"):  # so that no window opens
        monkeypatch.delenv(name, raising=False)


def test_bowling():
    shown = grade("bowling", "2,5,7,/,8,1,X,9,/,5,3,7,0,4,5,X,2,0").stdout
    assert "|   7 |  25 |  34 |  54 |  69 |  77 |  84 |  93 | 105 |   107 |\n" in shown
    assert shown.endswith("Score: 107\n")
    grade("bowling", "9,9", status=2)


def test_twist(tmp_path):
    assert grade("twist", stdin="Oh dear!   Un café\n").stdout == "hO !raed   nU éfac\n"
    (tmp_path / "text.txt").write_text("Un café\n", encoding="utf-16")
    assert grade("twist", "text.txt").stdout == "nU éfac\n"


def test_bingo_card():
    shown = grade("bingo", "card", "--free", 2, "--seed", "demo", "--count", 3).stdout
    assert shown.startswith(CARD)
    assert shown.count("FS") == 6


def test_bingo_call():
    shown = grade("bingo", "call", "--seed", "demo", stdin="\n\nq\n").stdout
    assert set(re.findall(r"\b[BINGO]\d+\b", shown)) == {"O63", "N44"}


def test_bingo_play_with_another_caller():
    flags = ("--card-only", "--free", 2, "--seed", "demo")
    shown = grade("bingo", "play", *flags, stdin="B8\n\n").stdout
    assert "|[ 8]| 16 | 36 | 59 | 70 |" in shown


def test_bingo_play_by_itself(tmp_path):
    flags, log = ("--auto", "--sleep", "1", "--seed", "demo"), tmp_path / "log"
    with running("bingo", "play", *flags, cwd=tmp_path, log=log):
        wait_until(lambda: "O63" in log.read_text())
