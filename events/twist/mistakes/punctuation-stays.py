# only the letters are reversed, but punctuation is part of its word and moves too

import re
from pathlib import Path

text = Path(r"C:\Scripts\Alice.txt").read_text()
print(re.sub(r"\w+", lambda word: word[0][::-1], text))
