"""Makes a Windows path work on Linux, by giving one file every name that a source may ask for.

`C:\\Scripts\\Alice.txt` is a legal file name here. With forward slashes it is three names, the
first two of which can stand for the working directory itself.
"""

import re
from itertools import islice, product

_MOST_SPELLINGS = 4  # of each part, as found in the source
_MOST_NAMES = 400
_LONGEST_NAME = 255


def path_parts(path: str) -> list[str]:
    return [part for part in re.split(r"[\\/]", path) if part not in ("", ".", "..")]


def spellings(path: str, source: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The file's names, its plain one first, and the names that its folders need."""
    parts = path_parts(path)
    choices = [_as_spelt(part, source) for part in parts]
    paths = [[part.lower() for part in parts], [part.upper() for part in parts]]
    paths += map(list, islice(product(*choices), _MOST_NAMES))
    files, folders = [parts[-1]], []
    for spelt in paths:
        # Slashes may be mixed, so any run of parts can turn up as one name.
        for start in range(len(spelt)):
            for end in range(start + 1, len(spelt) + 1):
                for slash in ("\\", "\\\\") if "\\\\" in source else ("\\",):
                    name = slash.join(spelt[start:end])
                    if end == len(spelt):
                        files.append(name)
                    else:
                        folders += [name, name + "\\"]
        files += [".\\" + spelt[-1], "\\".join(["", *spelt[1:]])]  # the last, without its drive
    return _usable(files), _usable([name for name in folders if name not in files])


def _as_spelt(part: str, source: str) -> list[str]:
    found = re.findall(re.escape(part), source, re.IGNORECASE)
    return list(dict.fromkeys([part, *found]))[:_MOST_SPELLINGS]


def _usable(names: list[str]) -> tuple[str, ...]:
    fitting = (name for name in dict.fromkeys(names) if 0 < len(name.encode()) <= _LONGEST_NAME)
    return tuple(islice(fitting, _MOST_NAMES))
