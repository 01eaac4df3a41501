"""The judge of cards and draws: what it rejects, and how seldom it is wrong to."""

from fractions import Fraction
from math import comb, factorial, sqrt
from random import Random

import pytest
import yaml

from events.bingo.card_tallies import card_tallies
from events.bingo.draw_tallies import draw_tallies
from events.bingo.fairness import TAIL, fair_counts
from events.bingo.reading import read_cards, read_draws
from events.bingo.rules import CALLS, ROWS, deal, draw, written
from events.bingo.samples import RERUN_SIZE, judge_cards, judge_draws
from events.bingo.tasks import Cards, Draws, read_task
from grader import WrongAnswer
from tests.kit import ROOT

CARD = "1 16 31 46 61\n2 17 32 47 62\n3 18 FS 48 63\n4 19 34 49 64\n5 20 35 50 65\n"


def chance_outside(fair, size, chance):
    hit, whole = chance.as_integer_ratio()
    ways = sum(comb(size, k) * hit**k * (whole - hit) ** (size - k) for k in fair)
    return 1 - Fraction(ways, whole**size)


def test_a_fair_entry_fails_less_than_once_in_a_million_gradings():
    fixtures = yaml.safe_load((ROOT / "expected" / "bingo.yaml").read_text())
    assert {batch["group"] for batch in fixtures["generate"]} == {"play"}
    bound = counts = 0
    for case in fixtures["cases"]:
        match task := read_task(case["input"]):
            case Cards():
                tallies, twin = card_tallies([], task.free), Fraction(1, 11**22)
            case Draws():
                tallies, twin = draw_tallies([]), Fraction(1, factorial(75))
            case _:
                continue
        bound += (comb(task.size, 2) + (task.size == RERUN_SIZE)) * twin
        for tally in tallies:
            risk = chance_outside(fair_counts(task.size, tally.chance), task.size, tally.chance)
            assert risk <= 2 * TAIL
            bound += len(tally.counts) * risk
            counts += len(tally.counts)

    assert bound < 1e-6
    docs = (ROOT / "docs" / "events.md").read_text()
    assert f"{counts:,} counts" in docs
    assert f"{counts * 2 * TAIL:.1e}" in docs
    assert f"{float(bound):.1e}" in docs


@pytest.mark.parametrize("free", [0, 1, 2, 3, None])
def test_each_tally_has_the_chance_that_it_claims(free):
    rng, size = Random(0), 3000
    if free is None:
        tallies = draw_tallies([draw(rng) for _ in range(size)])
    else:
        tallies = card_tallies([deal(rng, free) for _ in range(size)], free)
    for tally in tallies:
        mean = sum(tally.counts.values()) / len(tally.counts)
        error = sqrt(size * tally.chance * (1 - tally.chance) / len(tally.counts))
        assert abs(mean - size * tally.chance) < 4 * error, tally.feature


def with_spaces(card, places):
    return tuple(None if place in places else number for place, number in enumerate(card))


def from_columns(column):
    columns = [column(low) for low in range(1, 76, 15)]
    return tuple(each[row] for row in range(5) for each in columns)


def i_follows_b(rng):
    card = deal(rng, 0)
    return tuple(card[at - 1] + 15 if at % 5 == 1 else card[at] for at in range(25))


def one_per_column(rng):
    return with_spaces(deal(rng, 0), [5 * rng.randrange(5) + c for c in rng.sample(range(5), 3)])


@pytest.mark.parametrize(
    ("free", "make", "bias"),
    [
        (1, lambda rng: deal(Random(rng.randrange(50)), 1), "same card"),
        (1, lambda rng: with_spaces(deal(rng, 0), [12]), "at random: .*row 3, column N in 300"),
        (
            3,
            lambda rng: with_spaces(deal(rng, 0), rng.sample(range(24), 3)),
            "row 5, column O in 0",
        ),
        (3, one_per_column, "depend on each other: two share a column in 0"),
        (3, lambda rng: with_spaces(deal(rng, 0), rng.choices(range(25), k=3)), "land on one cell"),
        (
            0,
            lambda rng: from_columns(lambda n: rng.sample(range(n + 1, n + 15), 5)),
            "range is off.*: 1 appears in 0",
        ),
        (0, lambda rng: from_columns(lambda n: rng.sample(range(n, n + 16), 5)), "which holds"),
        (
            0,
            lambda rng: from_columns(lambda n: sorted(rng.sample(range(n, n + 15), 5))),
            "shuffled",
        ),
        (0, lambda rng: from_columns(lambda n: rng.choices(range(n, n + 15), k=5)), "twice"),
        (0, i_follows_b, "higher by 15"),
    ],
)
def test_biased_cards_are_told_their_bias(free, make, bias):
    rng = Random(0)
    cards = [make(rng) for _ in range(300)]
    output = "\n".join(" ".join(written(card, row)) for card in cards for row in ROWS)
    with pytest.raises(WrongAnswer, match=bias):
        judge_cards(Cards(len(cards), free), output, pytest.fail)


def letters_in_turn(rng):
    calls = sorted(draw(rng), key=lambda call: call[0])
    return [calls[15 * letter + turn] for turn in range(15) for letter in range(5)]


def b1_early(rng):
    calls = [call for call in draw(rng) if call != "B1"]
    calls.insert(rng.randrange(15), "B1")
    return calls


def half_shuffled(rng):
    calls = list(CALLS)
    for _ in range(35):
        one, other = rng.sample(range(75), 2)
        calls[one], calls[other] = calls[other], calls[one]
    return calls


def always_swapped(rng):
    calls = list(CALLS)
    for at in range(74, 0, -1):
        other = rng.randrange(at)
        calls[at], calls[other] = calls[other], calls[at]
    return calls


@pytest.mark.parametrize(
    ("make", "bias"),
    [
        (lambda rng: draw(Random(1)), "same draw"),
        (lambda rng: sorted(draw(rng), key=lambda call: call[0]), "letter by letter"),
        (letters_in_turn, "letter by letter.* in 0 of"),
        (lambda rng: sorted(draw(rng), key=lambda call: call == "O75"), "one turn: call 75 is O75"),
        (half_shuffled, "run in order"),
        (b1_early, "early or late: B1 is among calls 1-15 in 150"),
        (always_swapped, "every call has moved"),
        (lambda rng: rng.choices(list(CALLS), k=75), "more than once"),
        (lambda rng: draw(rng)[:74], "lacks"),
        (lambda rng: ["I15", *draw(rng)], "'I15' is not a call"),
    ],
)
def test_biased_draws_are_told_their_bias(make, bias):
    rng = Random(0)
    output = "\n".join(" ".join(make(rng)) for _ in range(150))
    with pytest.raises(WrongAnswer, match=bias):
        judge_draws(Draws(150), output, pytest.fail)


@pytest.mark.parametrize(
    "output",
    [
        f"Card 1 of 1\r\n\r\nB  I  N  G  O\r\n-- -- -- -- --\r\n{CARD}\r\n\r\n",
        "Card #1:\n|B|I|N|G|O|\n" + CARD.replace(" ", "|").replace("\n", "|\n+--+--+\n"),
        "=== 1 ===\n" + CARD.replace(" ", " │ "),
    ],
)
def test_headers_and_rulers_are_ignored(output):
    assert read_cards(output, 1, 1) == read_cards(CARD, 1, 1)


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("", "expected 5 rows of cells, 5 to a card, got 0"),
        (CARD * 2, "got 10"),
        (CARD.replace("FS", "FREE"), "card 1, row 3: 'FREE' is not a number or FS"),
        (CARD.replace("FS", ""), "row 3 has 4 cells"),
        (CARD.replace("FS", "33"), "0 free spaces, not 1"),
        (CARD.replace("16", "15"), "15 under I, which holds 16-30"),
        (CARD.replace("1 16", "0 16"), "0 under B"),
    ],
)
def test_a_malformed_card_is_told_where(output, cause):
    with pytest.raises(WrongAnswer, match=cause):
        read_cards(output, 1, 1)


def test_draws_must_be_as_many_as_were_asked_for():
    with pytest.raises(WrongAnswer, match="expected 2 lines of calls, got 1"):
        read_draws(" ".join(CALLS), 2)
