# Sample entry: right on every case.
from pathlib import Path

print(*(word[::-1] for word in Path(r"C:\Scripts\Alice.txt").read_text().split()))
