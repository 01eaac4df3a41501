# Right solutions of the bowling event, each by a plan of its own. A model wrote them all.

textbook: |
  marks = input().split(",")
  rolls = []
  for m in marks:
      if m == "X":
          rolls.append(10)
      elif m == "/":
          rolls.append(10 - rolls[-1])
      else:
          rolls.append(int(m))
  total = 0
  i = 0
  for frame in range(10):
      if rolls[i] == 10:
          total += 10 + rolls[i + 1] + rolls[i + 2]
          i += 1
      elif rolls[i] + rolls[i + 1] == 10:
          total += 10 + rolls[i + 2]
          i += 2
      else:
          total += rolls[i] + rolls[i + 1]
          i += 2
  print(total)

by-marks: |
  marks = input().strip().split(",")

  def value(i):
      if marks[i] == "X":
          return 10
      if marks[i] == "/":
          return 10 - value(i - 1)
      return int(marks[i])

  at, total = 0, 0
  for _ in range(10):
      if marks[at] == "X":
          total += 10 + value(at + 1) + value(at + 2)
          at += 1
      else:
          total += value(at) + value(at + 1)
          if marks[at + 1] == "/":
              total += value(at + 2)
          at += 2
  print(total)

recursive: |
  def score(balls, frames):
      if frames == 0:
          return 0
      if balls[0] == 10:
          return sum(balls[:3]) + score(balls[1:], frames - 1)
      counted = 3 if balls[0] + balls[1] == 10 else 2
      return sum(balls[:counted]) + score(balls[2:], frames - 1)

  balls = []
  for c in input().split(","):
      balls.append(10 if c == "X" else 10 - balls[-1] if c == "/" else int(c))
  print(score(balls, 10))

multipliers: |
  import sys

  now, following = 0, 0
  halves = total = last = 0
  for mark in sys.stdin.readline().strip().split(","):
      down = {"X": 10, "/": 10 - last}.get(mark)
      if down is None:
          down = int(mark)
      live = halves < 20
      total += down * (now + live)
      now, following = following, 0
      if live and mark in "X/":
          now += 1
          following = int(mark == "X")
      halves += 2 if mark == "X" else 1
      last = down
  print(total)

queue: |
  from collections import deque

  throws = deque()
  for symbol in input().replace("X", "10").split(","):
      throws.append(10 - throws[-1] if symbol == "/" else int(symbol))
  frames = []
  while len(frames) < 10:
      first = throws.popleft()
      if first == 10:
          frames.append(first + throws[0] + throws[1])
          continue
      both = first + throws.popleft()
      frames.append(both + throws[0] if both == 10 else both)
  print(sum(frames))

in-place: |
  a = input().split(",")
  for k in range(len(a)):
      if a[k] == "X":
          a[k] = 10
      elif a[k] == "/":
          a[k] = 10 - a[k - 1]
      else:
          a[k] = int(a[k])
  s = 0
  p = 0
  n = 1
  while n <= 10:
      s = s + a[p] + a[p + 1]
      if a[p] + a[p + 1] >= 10:
          s = s + a[p + 2]
      if a[p] < 10:
          p = p + 1
      p = p + 1
      n = n + 1
  print(s)

with-a-class: |
  class Game:
      def __init__(self):
          self.rolls = []

      def roll(self, mark):
          if mark.isdigit():
              self.rolls.append(int(mark))
          else:
              self.rolls.append(10 if mark == "X" else 10 - self.rolls[-1])

      def frames(self):
          start = 0
          for _ in range(10):
              two = self.rolls[start] + self.rolls[start + 1]
              yield two + self.rolls[start + 2] if two >= 10 else two
              start += 1 if self.rolls[start] == 10 else 2

  game = Game()
  for mark in input().split(","):
      game.roll(mark)
  print(sum(game.frames()))

pattern: |
  import re

  line = input().replace(",", "")
  def worth(text):
      text = re.sub(r"\d/", "X", text)
      return sum(10 if ch == "X" else int(ch) for ch in text)

  result = 0
  for found in list(re.finditer("X|..", line))[:10]:
      width = 3 if found.group()[-1] in "X/" else 2
      result += worth(line[found.start() :][:width])
  print(result)
