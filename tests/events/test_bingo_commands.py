import re
import sys
from random import Random
from statistics import fmean

import pytest
from click.testing import CliRunner

from events.bingo.commands import bingo
from events.bingo.reading import read_cards
from events.bingo.rules import CALLS, Answer, Game, deal, draw
from events.bingo.samples import judge_cards
from events.bingo.tasks import Cards
from tests.kit import GRADE, grade

PLAY = [*GRADE, "bingo", "play", "--seed", "a"]


def test_printed_cards_are_aligned_and_pass_the_judge(tmp_path):
    output = grade("bingo", "card", "--count", 300, "--free", 3, cwd=tmp_path).stdout
    judge_cards(Cards(300, 3), output, pytest.fail)
    assert len({len(line) for line in output.splitlines() if line}) == 1


def test_a_seed_repeats_a_card():
    first, again, other = (grade("bingo", "card", "--seed", seed).stdout for seed in "aab")
    assert read_cards(first, 1, 1) == read_cards(again, 1, 1) != read_cards(other, 1, 1)


def test_the_caller_calls_each_number_once_and_shows_the_history():
    output = grade("bingo", "call", stdin="\n" * 80).stdout
    calls = re.findall(r"Call \d+ of 75: (\w+)", output)
    assert sorted(calls) == sorted(CALLS)
    assert output.rpartition("History:")[2].split()[:75] == calls


@pytest.mark.parametrize("stdin", ["\n\n", "\n\nq\n\n"])
def test_the_caller_stops_when_asked(stdin):
    assert grade("bingo", "call", stdin=stdin).stdout.count("History") == 2


@pytest.mark.parametrize("mode", [[], ["--card-only"]])
def test_piped_calls_win_a_game(mode):
    calls = ["I15", "\x1b[2J", "b1", *CALLS]
    done = grade("bingo", "play", "--free", 0, *mode, stdin="\n".join(calls))
    column = read_cards("\n".join(done.stdout.splitlines()[:9]), 1, 0)[0][::5]
    assert f"Winning numbers: {' '.join(map(str, column))}\n" in done.stdout
    assert f"BINGO after {max(column)} calls" in done.stdout
    assert "B1 was called before" in done.stdout
    assert ("The caller says" in done.stdout) == (not mode)
    assert done.stderr.count("Warning") == 2
    assert "\x1b" not in done.stdout + done.stderr


@pytest.mark.parametrize("stdin", ["B1\n", "B1\n\nB2\n"])
def test_an_empty_line_or_the_end_of_input_leaves(stdin):
    output = grade("bingo", "play", "--card-only", stdin=stdin).stdout
    assert re.findall(r"^(\w+) is", output, re.MULTILINE) == ["B1"]


@pytest.mark.parametrize(("options", "pause"), [([], 3), (["--sleep", "1.5"], 1.5)])
def test_an_automatic_game_pauses_before_each_call_until_it_wins(monkeypatch, options, pause):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    output = CliRunner().invoke(bingo, ["play", "--auto", *options]).output
    assert f"BINGO after {len(pauses)} calls" in output
    assert set(pauses) == {pause}


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("card --free 4", "--free"),
        ("card --count 0", "--count"),
        ("play --auto --sleep 0.5", "--sleep"),
        ("play --auto --sleep nan", "--sleep"),
        ("play --sleep 2", "needs --auto"),
        ("play --auto --card-only", "not both"),
    ],
)
def test_bad_options_are_bad_usage(args, cause):
    assert cause in grade("bingo", *args.split(), status=2).stderr


def test_a_free_centre_wins_after_the_known_mean_number_of_calls():
    rng = Random(0)

    def calls_to_win():
        card = deal(rng, 0)
        game = Game((*card[:12], None, *card[13:]))
        return next(n for n, call in enumerate(draw(rng), 1) if game.hear(call) is Answer.BINGO)

    # The exact mean is 41.37, by inclusion and exclusion over the 12 lines. One game's
    # standard deviation is under 10 calls, so this allows three standard errors.
    assert fmean(calls_to_win() for _ in range(5000)) == pytest.approx(41.37, abs=0.42)


def test_in_tmux_the_caller_has_a_pane_until_the_game_ends(terminal):
    terminal.start(*PLAY)
    terminal.wait_for("The caller is in the next pane")
    terminal.wait_for("Enter draws", pane="%1")
    terminal.type("Enter", pane="%1")
    call = re.search(r"History: (\w+)", terminal.wait_for("History: ", pane="%1"))[1]
    terminal.type(call, "Enter")
    assert "\x1b[" in terminal.wait_for(f"{call} is")
    terminal.type("I15", "Enter")
    warning = terminal.wait_for("O61-75").partition("Warning")
    assert max(map(len, "".join(warning[1:]).splitlines())) < 40
    terminal.type("C-d")
    terminal.wait_for("status 0")
    assert terminal.panes() == ["%0"]


def test_on_a_desktop_the_caller_has_a_window(terminal, tmp_path):
    emulator = tmp_path / "xterm"
    emulator.write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/command\n')
    emulator.chmod(0o755)
    terminal.start("env", "TMUX=", "DISPLAY=none", f"PATH={tmp_path}", *PLAY)
    terminal.wait_for("The caller is in a new window")
    command = (tmp_path / "command").read_text()
    assert command == f"-e {sys.executable} -m grader bingo call --seed=a\n"


@pytest.mark.parametrize(("mode", "cue"), [([], "Call:"), (["--auto", "--sleep", "1"], " is ")])
def test_ctrl_c_leaves_cleanly_and_no_color_is_respected(terminal, mode, cue):
    terminal.start("env", "TMUX=", "NO_COLOR=1", *PLAY, *mode)
    assert "|[FS]|" in terminal.wait_for(cue)
    terminal.type("C-c")
    assert "Traceback" not in terminal.wait_for("status 0")


@pytest.mark.parametrize("key", ["Enter", "C-d"])
def test_an_empty_line_or_ctrl_d_ends_an_automatic_game(terminal, key):
    terminal.start(*PLAY, "--auto", "--sleep", "3600")
    terminal.wait_for("Enter ends the game")
    terminal.type(key)
    terminal.wait_for("status 0")


@pytest.mark.parametrize(
    "command", ["bingo", "bingo card", "bingo call", "bingo play", "bowling", "twist"]
)
def test_help_has_an_example(command):
    assert f"  grade {command} " in grade(*command.split(), "--help").stdout.replace("\n", " ")
