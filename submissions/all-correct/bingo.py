# Sample entry: right on all three tasks.
import random
import sys

CALLS = {f"{'BINGO'[(n - 1) // 15]}{n}": str(n) for n in range(1, 76)}


def card(free):
    columns = [random.sample(range(low, low + 15), 5) for low in range(1, 76, 15)]
    for cell in random.sample(range(25), free):
        columns[cell // 5][cell % 5] = "FS"
    print("B I N G O")
    for row in zip(*columns, strict=True):
        print(*row)


def play():
    rows = [input().split() for _ in range(5)]
    lines = [*rows, *zip(*rows, strict=True)]
    lines += [[rows[i][i] for i in range(5)], [rows[i][4 - i] for i in range(5)]]
    heard = {"FS"}
    for call in sys.stdin:
        number = CALLS.get(call.strip().upper())
        if number is None or number in heard:
            print("REPEAT" if number else "INVALID", flush=True)
            continue
        heard.add(number)
        won = [line for line in lines if heard.issuperset(line)]
        hit = any(number in row for row in rows)
        print("BINGO " + " ".join(won[0]) if won else "HIT" if hit else "MISS", flush=True)


task, *numbers = input().split()
if task == "play":
    play()
for _ in range(int(numbers[0]) if numbers else 0):
    if task == "cards":
        card(int(numbers[1]))
    else:
        print(*random.sample(list(CALLS), 75))
