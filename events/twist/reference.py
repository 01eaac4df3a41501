"""Reverses each word of the file."""

from pathlib import Path

text = Path(r"C:\Scripts\Alice.txt").read_text()
print(" ".join(word[::-1] for word in text.split()))
