"""Fills the placeholders in a language's commands."""

import re
from collections.abc import Mapping, Sequence

Placeholders = Mapping[str, str | tuple[str, ...]]

# After a dollar sign, braces hold a shell's variable, as in `${tmp}`.
_PLACEHOLDER = re.compile(r"(?<!\$)\{([\w-]+)\}")


def filled_words(template: Sequence[str], values: Placeholders) -> tuple[str, ...]:
    """A command's words, filled. A placeholder for several words must be a whole word itself."""
    argv: list[str] = []
    for word in template:
        whole = _PLACEHOLDER.fullmatch(word)
        if whole and isinstance(several := values.get(whole[1]), tuple):
            argv += several
        else:
            argv.append(filled_text(word, values))
    return tuple(argv)


def filled_text(text: str, values: Placeholders) -> str:
    def value_of(match: re.Match[str]) -> str:
        value = values.get(match[1])
        return value if isinstance(value, str) else match[0]

    return _PLACEHOLDER.sub(value_of, text)


def as_argument(file: str) -> str:
    """A file's name in a form that no compiler takes for an option."""
    return f"./{file}" if file.startswith(("-", "@", "+")) else file
