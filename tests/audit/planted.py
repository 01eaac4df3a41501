"""A small contest whose entries were written independently, with faults to plant in it."""

import yaml

# Read numbers, and print the length of the longest strictly rising run.
REFERENCE = """
numbers = [int(word) for word in input().split()]
lengths = [1]
for before, after in zip(numbers, numbers[1:]):
    lengths.append(lengths[-1] + 1 if after > before else 1)
print(max(lengths))
"""
# It has few inputs to draw from, since the audit runs every right entry on each new one.
GENERATOR = """
from grader import hookimpl

@hookimpl
def grader_generate(rng, group):
    return " ".join(str(rng.randint(0, 3)) for _ in range(rng.randint(1, 3)))
"""
RIGHT = {
    "splitting": """
        import re
        xs = list(map(int, input().split()))
        marks = "".join("u" if xs[i] < xs[i + 1] else "d" for i in range(len(xs) - 1))
        print(1 + max(map(len, re.split("d", marks))))
        """,
    "recursing": """
        def climb(rest):
            return 1 + climb(rest[1:]) if rest[1:] and rest[1] > rest[0] else 1
        row = tuple(int(n) for n in input().split())
        print(max(climb(row[k:]) for k, _ in enumerate(row)))
        """,
    "original": """
        import sys

        def read_values(stream):
            values = []
            for line in stream:
                for token in line.strip().split():
                    values.append(int(token))
            return values

        def longest_rise(values):
            best, start, position = 0, 0, 0
            while position < len(values):
                if position > 0 and values[position] <= values[position - 1]:
                    start = position
                width = position - start + 1
                if width > best:
                    best = width
                position += 1
            return best

        if __name__ == "__main__":
            sys.stdout.write(str(longest_rise(read_values(sys.stdin))) + chr(10))
        """,
}
DISGUISED = """
import sys  # all my own work

def solve(a):
    # scan once
    ans, lo, i = 0, 0, 0
    while i < len(a):
        if i > 0 and a[i] <= a[i-1]: lo = i
        w = i-lo+1
        if w > ans: ans = w
        i += 1
    return ans

def load(f):
    a = []
    for s in f:
        for t in s.strip().split(): a.append(int(t))
    return a

if __name__ == '__main__': sys.stdout.write(str(solve(load(sys.stdin)))+chr(10))
"""
TAKES_EQUAL_FOR_RISING = """
best = run = 0
last = -1
for n in map(int, input().split()):
    run, last = (run + 1 if n >= last else 1), n
    best = max(best, run)
print(best)
"""
CASES = {
    "one": ("5", 1),
    "rising": ("1 2 3", 3),
    "falling": ("3 2 1", 1),
    "middle": ("9 1 4 6 8 2", 4),
    "twice": ("1 2 0 3 4", 3),
    "level": ("4 4 4", 1),
}


def build(contest, *, wrong_answer=False, weak=False, copy=False, reference=REFERENCE):
    cases = {**CASES, **({"middle": ("9 1 4 6 8 2", 5)} if wrong_answer else {})}
    written = [
        {"name": name, "input": given, "expect": str(answer), "hidden": name == "middle"}
        for name, (given, answer) in cases.items()
        if not (weak and name == "level")
    ]
    contest.event("rise", cases=written, reference=reference, plugin=GENERATOR)
    entries = {**RIGHT, "lenient": TAKES_EQUAL_FOR_RISING, **({"copy": DISGUISED} if copy else {})}
    for who, source in entries.items():
        contest.entry(who, "rise.py", source)


def paste(contest, fixture):
    file = contest.root / "expected/rise.yaml"
    file.write_text(file.read_text().replace("generate: []\n", "") + fixture)
    return yaml.safe_load(fixture)[0]
