"""Optional. To do without it, also remove `generate:` from the fixtures."""

from random import Random

from grader import hookimpl


@hookimpl
def grader_generate(rng: Random) -> str:
    return " ".join(str(rng.randint(-100, 100)) for _ in range(rng.randint(1, 10)))


@hookimpl
def grader_validate(text: str) -> None:
    numbers = [int(word) for word in text.split()]
    if not 1 <= len(numbers) <= 10 or any(abs(number) > 100 for number in numbers):
        raise ValueError("it must hold from 1 to 10 numbers, each from -100 to 100")
