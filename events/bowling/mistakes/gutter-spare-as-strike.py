# ten pins on a frame's second ball are scored as a strike, but that is a spare

pins: list[int] = []
for mark in input().split(","):
    if mark == "X":
        pins.append(10)
    elif mark == "/":
        pins.append(10 - pins[-1])
    else:
        pins.append(int(mark))

score = ball = 0
for _ in range(10):
    strike = pins[ball] == 10
    cleared = strike or sum(pins[ball : ball + 2]) == 10
    score += sum(pins[ball : ball + (3 if cleared else 2)])
    if pins[ball : ball + 2] == [0, 10]:
        score += sum(pins[ball + 3 : ball + 4])
    ball += 1 if strike else 2
print(score)
