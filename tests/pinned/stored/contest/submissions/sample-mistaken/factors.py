from pathlib import Path

print(int(Path("Number.txt").read_text()) // 2, 2)
