"""Knows the words of boilerplate, which a tiny event has too few entries to show as common."""

import re
from collections.abc import Iterable

_WORDS = re.compile(
    r"public|private|static|void|class|main|args|throws|IOException|namespace|std"
    r"|System|Console|Scanner|BufferedReader|InputStreamReader|StringTokenizer|java|util|io"
    r"|fmt|bufio|os|sys|fs|require|process|WScript|ios|ios_base|sync_with_stdio|tie"
    r"|stdin|stdout|out|cin|cout|endl|input|gets|scanf?|fscan|read_?(line|ln|FileSync|to_string)"
    r"|next(Int|Long|Double|Float|Line|Token)|f?print(f|ln)?|write(line)?|puts|putStrLn|echo",
    re.IGNORECASE,
)


def is_stock(run: Iterable[str]) -> bool:
    """Whether a run of tokens opens a program, reads its input or prints."""
    return any(map(_WORDS.fullmatch, run))
