# each free space is placed without regard to the others, so two can land on one cell

import random
import sys

COLUMNS = [range(low, low + 15) for low in (1, 16, 31, 46, 61)]
CALLS = [f"{'BINGO'[column]}{number}" for column in range(5) for number in COLUMNS[column]]


def deal(free: int) -> None:
    columns = [random.sample(numbers, 5) for numbers in COLUMNS]
    cells = [str(column[row]) for row in range(5) for column in columns]
    for place in random.choices(range(25), k=free):
        cells[place] = "FS"
    for row in range(5):
        print(*cells[5 * row : 5 * row + 5])


def draw() -> None:
    print(*random.sample(CALLS, len(CALLS)))


def play() -> None:
    rows = [input().split() for _ in range(5)]
    lines = rows + [[row[column] for row in rows] for column in range(5)]
    lines += [[rows[i][i] for i in range(5)], [rows[i][4 - i] for i in range(5)]]
    marked = {"FS"}
    for text in sys.stdin:
        print(answer(text.strip().upper(), lines, marked), flush=True)


def answer(call: str, lines: list[list[str]], marked: set[str]) -> str:
    if call not in CALLS:
        return "INVALID"
    number = call[1:]
    if number in marked:
        return "REPEAT"
    marked.add(number)
    for line in lines:
        if marked.issuperset(line):
            return "BINGO " + " ".join(line)
    return "HIT" if any(number in line for line in lines) else "MISS"


task, *sizes = input().split()
if task == "play":
    play()
else:
    for _ in range(int(sizes[0])):
        if task == "cards":
            deal(int(sizes[1]))
        else:
            draw()
