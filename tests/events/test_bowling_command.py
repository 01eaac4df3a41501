import re

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from events.bowling.commands.notation import parse_game
from events.bowling.scoring import running_totals
from tests.kit import ROOT, grade

BALLS = '2,5,7,"/",8,1,"X",9,"/",5,3,7,0,4,5,"X",2,0'


def test_the_sheet_has_frames_and_running_totals(tmp_path):
    # The game and its score are from the ten-pin-bowling hole of code-golf/code-golf (MIT).
    assert grade("bowling", "X 7/ 9- X -8 8/ -6 X X X81", cwd=tmp_path).stdout == (
        "+-----+-----+-----+-----+-----+-----+-----+-----+-----+-------+\n"
        "|   1 |   2 |   3 |   4 |   5 |   6 |   7 |   8 |   9 |    10 |\n"
        "+-----+-----+-----+-----+-----+-----+-----+-----+-----+-------+\n"
        "|   X | 7 / | 9 - |   X | - 8 | 8 / | - 6 |   X |   X | X 8 1 |\n"
        "|  20 |  39 |  48 |  66 |  74 |  84 |  90 | 120 | 148 |   167 |\n"
        "+-----+-----+-----+-----+-----+-----+-----+-----+-----+-------+\n"
        "Score: 167\n"
    )


@pytest.mark.parametrize(
    "args", [["--"] * 9 + ["-7"], ["-7" + " --" * 9], ["-- " * 9 + "7-"], ["--", "-7" + "--" * 9]]
)
def test_misses_are_not_taken_for_options(args):
    assert grade("bowling", *args).stdout.endswith("Score: 7\n")


def test_two_misses_are_never_dropped_from_a_game():
    error = grade("bowling", "X", "--", *["9-"] * 9, status=2).stderr
    assert error == "Error: frame 10: the game is over, but more balls follow\n"


@pytest.mark.parametrize(
    "text",
    [
        f"@arrFrames = ({BALLS});",
        f"my @arrFrames = ({BALLS});",
        f"$arrFrames = {BALLS}",
        f"$arrFrames = @({BALLS})",
        f"arrFrames = Array({BALLS})",
        f"[{BALLS.replace(',', ', ')}]",
        "2,5,7,3,8,1,10,9,1,5,3,7,0,4,5,10,2,0",
        "2 5 7 3 8 1 10 9 1 5 3 7 0 4 5 10 2 0",
        "25 7/ 81 x 9/ 53 7F 45 X 2-",
        "|25|7/|81|X|9/|53|70|45|X|20|",
        "257/81X9/537-45X2-",
    ],
)
def test_every_notation_gives_the_same_game(text):
    assert running_totals(parse_game(text)) == [7, 25, 34, 54, 69, 77, 84, 93, 105, 107]


def test_the_sheet_agrees_with_the_fixtures():
    for case in yaml.safe_load((ROOT / "expected" / "bowling.yaml").read_text())["cases"]:
        assert running_totals(parse_game(case["input"]))[-1] == case["expect"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "frame 1: the game stops"),
        ("X 78", "frame 2: a ball knocks down 8 pins, with only 3 standing"),
        ("X X /1", "frame 3: a first ball cannot be a spare"),
        ("0,X", "frame 1: a second ball cannot be a strike"),
        ("X 7 9- X -8 8/ -6 X X X81", "frame 2: '7' is neither"),
        ("X" * 11, "frame 10: the game stops before ball 3"),
        ("X" * 13, "frame 10: the game is over"),
        ("X" * 10 + "56", "frame 10: a ball knocks down 6 pins"),
        ("X" * 9 + "5//", "frame 10: a first ball cannot be a spare"),
        ("1,²", "frame 1: '²' is not a ball"),
    ],
)
def test_an_impossible_game_names_its_frame(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_game(text)


def test_an_error_is_bad_usage_with_control_characters_spelt_out():
    assert r"frame 2: '\x1b' is not a ball" in grade("bowling", "X \x1b[2J", status=2).stderr


@given(
    st.text()
    | st.text("0123456789X/-F, ()\"'=@|")
    | st.lists(st.sampled_from(["X", "5/", "36", "--", "X9/"]), min_size=9, max_size=12).map(
        " ".join
    )
)
def test_any_text_gives_a_score_or_a_clear_error(text):
    try:
        game = parse_game(text)
    except ValueError as error:
        assert re.match(r"frame ([1-9]|10): ", str(error))
        assert str(error).isprintable()
    else:
        assert 0 <= running_totals(game)[-1] <= 300
