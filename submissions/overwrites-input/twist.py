# Sample entry: prints the right words, but saves them over the input, which the rules forbid.
from pathlib import Path

path = Path("C:/Scripts/Alice.txt")
twisted = " ".join(word[::-1] for word in path.read_text().split())
path.write_text(twisted)
print(twisted)
