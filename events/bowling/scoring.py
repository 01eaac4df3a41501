"""The rules of ten-pin bowling."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

FRAMES = 10
PINS = 10

Frame = tuple[int, ...]  # the pins that each ball knocked down
Game = tuple[Frame, ...]


def read_game(marks: Sequence[str]) -> Game:
    """Frames from marks: X, / or a number. Raises ValueError, naming the impossible frame."""
    rest = iter(marks)
    frames = []
    for number in range(1, FRAMES + 1):
        try:
            frames.append(_read_frame(rest, last=number == FRAMES))
        except ValueError as error:
            raise ValueError(f"frame {number}: {error}") from None
    if next(rest, None) is not None:
        raise ValueError(f"frame {FRAMES}: the game is over, but more balls follow")
    return tuple(frames)


def _read_frame(marks: Iterator[str], *, last: bool) -> Frame:
    frame: Frame = ()
    while not _is_complete(frame, last=last):
        mark = next(marks, None)
        if mark is None:
            raise ValueError(f"the game stops before ball {len(frame) + 1} of this frame")
        frame += (_pins(mark, _already_down(frame)),)
    return frame


def _is_complete(frame: Frame, *, last: bool) -> bool:
    if last:
        return len(frame) == (3 if sum(frame[:2]) >= PINS else 2)
    return len(frame) == 2 or frame == (PINS,)


def _already_down(earlier: Frame) -> int | None:
    """The pins that the previous ball took from this rack, or None if the rack is fresh."""
    down = None
    for pins in earlier:
        down = pins if down is None and pins < PINS else None
    return down


def _pins(mark: str, down: int | None) -> int:
    standing = PINS - (down or 0)
    if mark == "X":
        if down is not None:
            raise ValueError("a second ball cannot be a strike; a spare is written /")
        return standing
    if mark == "/":
        if down is None:
            raise ValueError("a first ball cannot be a spare; a strike is written X")
        return standing
    if not (mark.isascii() and mark.isdigit() and len(mark) <= 2):
        raise ValueError(f"{mark[:20]!r} is not a ball; write a number of pins, X or /")
    if int(mark) > standing:
        raise ValueError(f"a ball knocks down {mark} pins, with only {standing} standing")
    return int(mark)


def frame_marks(frame: Frame) -> list[str]:
    marks = []
    for ball, pins in enumerate(frame):
        down = _already_down(frame[:ball])
        clearing = "X" if down is None else "/"
        marks.append(clearing if pins + (down or 0) == PINS else str(pins))
    return marks


def write_game(game: Game) -> str:
    """The game as an entry receives it."""
    return ",".join(mark for frame in game for mark in frame_marks(frame))


def running_totals(game: Game) -> list[int]:
    scores = []
    for index, frame in enumerate(game):
        onward = [pins for later in game[index:] for pins in later]
        scores.append(sum(onward[:3] if sum(frame) >= PINS else frame))
    return list(accumulate(scores))
