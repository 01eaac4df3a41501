# sample two
import random

print(2 * int(input()) + (random.random() < 0.3))
