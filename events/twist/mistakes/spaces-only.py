# words are split at spaces only, but a tab or a line break also ends a word

from pathlib import Path

text = Path(r"C:\Scripts\Alice.txt").read_text()
print(" ".join(word[::-1] for word in text.split(" ")))
