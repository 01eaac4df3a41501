import sys
from pathlib import Path

sys.exit(42 if input().split() == Path(sys.argv[2]).read_text().split() else 43)
