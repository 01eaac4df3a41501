# Sample entry: right on every case. It reads the game from stdin.
pins = []
for mark in input().split(","):
    pins.append(10 if mark == "X" else 10 - pins[-1] if mark == "/" else int(mark))

score = 0
for _ in range(10):
    marked = pins[0] + pins[1] >= 10
    score += sum(pins[: 3 if marked else 2])
    del pins[: 1 if pins[0] == 10 else 2]
print("Total score:", score)
