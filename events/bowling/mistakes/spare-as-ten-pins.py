# in a strike's bonus, a spare counts as ten pins instead of the pins that were left

pins = [10 if mark in "X/" else int(mark) for mark in input().split(",")]

score = ball = 0
for _ in range(10):
    strike = pins[ball] == 10
    if strike:
        score += sum(pins[ball : ball + 3])
    elif pins[ball + 1] == 10:
        score += 10 + pins[ball + 2]
    else:
        score += pins[ball] + pins[ball + 1]
    ball += 1 if strike else 2
print(score)
