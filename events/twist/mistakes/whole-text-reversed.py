# the whole text is reversed, so the words come out in the opposite order

from pathlib import Path

text = Path(r"C:\Scripts\Alice.txt").read_text()
print(text[::-1])
