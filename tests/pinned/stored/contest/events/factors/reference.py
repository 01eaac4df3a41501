from pathlib import Path

number = int(Path("Number.txt").read_text())
factor = next(n for n in range(2, number) if number % n == 0)
print(factor, number // factor)
