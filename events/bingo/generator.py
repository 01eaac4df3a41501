"""Random inputs. Those for cards and draws are small, so they test form more than fairness."""

from random import Random

from .rules import CALLS, LETTERS, MOST_FREE, ROWS, Answer, Game, deal, written

_NEAR_MISSES = ("I15", "B0", "B16", "I31", "N30", "N46", "G45", "G61", "O60", "O76", "Q7")


def random_input(rng: Random, group: str) -> str:
    if group == "cards":
        return f"cards {rng.randint(1, 5)} {rng.randint(0, MOST_FREE)}\n"
    if group == "draws":
        return f"draws {rng.randint(1, 5)}\n"
    return _random_play(rng)


def _random_play(rng: Random) -> str:
    game = Game(deal(rng, rng.randint(0, MOST_FREE)))
    lines = ["play", *(" ".join(written(game.card, row)) for row in ROWS)]
    on_card = [call for call, number in CALLS.items() if number in game.card]
    anything = [f"{letter}{number}" for letter in LETTERS for number in CALLS.values()]
    pools = (on_card, on_card, on_card, list(CALLS), list(CALLS), _NEAR_MISSES, anything)
    for _ in range(rng.randint(1, 100)):
        call = rng.choice(rng.choice(pools))
        lines.append(call.lower() if rng.randint(0, 4) == 4 else call)
        if game.hear(call) is Answer.BINGO:
            break
    return "\n".join(lines) + "\n"
