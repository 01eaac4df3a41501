from random import Random

import pytest

from events.bingo import plugin as bingo
from events.bowling import plugin as bowling
from events.bowling.scoring import read_game
from events.twist import plugin as twist


class Lowest(Random):
    """What shrinking steers towards."""

    def randint(self, a, b):
        return a

    def choice(self, seq):
        return seq[0]


@pytest.mark.parametrize(
    ("plugin", "group", "simplest"),
    [
        (bowling, "open-tenth", "0," * 19 + "0"),
        (bowling, "bonus-balls", "0," * 18 + "0,/,0"),
        (twist, "one-line", "at\n"),
        (twist, "many-lines", "at\n"),
        (bingo, "cards", "cards 1 0\n"),
        (bingo, "draws", "draws 1\n"),
    ],
)
def test_the_lowest_draws_give_the_simplest_input(plugin, group, simplest):
    assert plugin.grader_generate(Lowest(), group) == simplest


@pytest.mark.parametrize(
    ("plugin", "group", "belongs"),
    [
        (bowling, "open-tenth", lambda text: len(read_game(text.split(","))[-1]) == 2),
        (bowling, "bonus-balls", lambda text: len(read_game(text.split(","))[-1]) == 3),
        (twist, "one-line", lambda text: text == " ".join(text.split()) + "\n"),
        (bingo, "cards", lambda text: text.startswith("cards ")),
        (bingo, "draws", lambda text: text.startswith("draws ")),
        (bingo, "play", lambda text: text.startswith("play\n")),
    ],
)
def test_generated_inputs_are_legal_and_in_their_group(plugin, group, belongs):
    for seed in range(200):
        text = plugin.grader_generate(Random(seed), group)
        plugin.grader_validate(text)
        assert belongs(text), text


def test_many_lines_are_legal_and_have_the_gaps_that_one_line_lacks():
    texts = [twist.grader_generate(Random(seed), "many-lines") for seed in range(200)]
    for text in texts:
        twist.grader_validate(text)
    for gap in ("\n", "\t", "  ", "\n\n"):
        assert sum(gap in text.strip() for text in texts) > 100, repr(gap)


@pytest.mark.parametrize(
    ("plugin", "text", "cause"),
    [
        (bowling, "X,X", "frame 3"),
        (bowling, "5,5" + ",0" * 18, "write 5,/,0"),
        (twist, "café", "ASCII"),
        (twist, " \n", "at least one word"),
        (bingo, "", "cards N FREE"),
        (bingo, "cards 0 1", "N must be from 1"),
        (bingo, "cards 1 4", "FREE must be from 0 to 3"),
        (bingo, "play\n1 16 31 46 61\nB1", "expected 5 rows"),
        (bingo, "play\n" + "".join(f"{n} 2{n} 3{n} 5{n} 6{n}\n" for n in range(1, 6)), "calls"),
    ],
)
def test_an_illegal_input_is_refused(plugin, text, cause):
    with pytest.raises(ValueError, match=cause):
        plugin.grader_validate(text)
