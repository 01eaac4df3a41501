"""Random texts. The lowest draws give one word of two letters."""

from random import Random
from string import ascii_letters, digits

# A word of one letter is its own reverse, so the simplest word is a longer one.
_WORDS = (
    "at", "Alice", "a", "I", "tea", "Queen", "rabbit-hole", "don't", "VERY", "Hatter's", "did",
    "curiouser", "10/6", "42", "0", "--",
)  # fmt: skip
_PUNCTUATION = ("{}", "{}", "{}", "{}.", "{},", "{}!", "{}?", "{};", '"{}"', "({})", "'{}")
_GAPS = (" ", "\n", "\t", "  ", "\n\n", " \n", "\n    ", " \t ")


def random_text(rng: Random, *, many_lines: bool) -> str:
    text = _word(rng)
    for _ in range(rng.randint(0, 40)):
        text += (rng.choice(_GAPS) if many_lines else " ") + _word(rng)
    return text + "\n"


def _word(rng: Random) -> str:
    # One word in four is made up, so that no table of known words can pass.
    if rng.randint(0, 3) == 3:
        return "".join(rng.choice(ascii_letters + digits) for _ in range(rng.randint(2, 9)))
    return rng.choice(_PUNCTUATION).format(rng.choice(_WORDS))
