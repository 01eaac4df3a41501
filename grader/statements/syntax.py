"""Spells text, code and maths in Markdown, so that each is read back as it was meant."""

import re

LINE_BREAK = "\\\n"
BREAK_IN_A_CELL = "[]{.break}"
EMBEDDED = re.compile(r"data:image/[\w+]{1,10};base64,[\w+/=]*")

_SPECIAL = re.compile(r"[\\`*_\[\]<$~{]|&(?=#?\w+;)")
# The empty group marks where a backslash keeps a line from opening a heading, list or quote.
_OPENS_A_BLOCK = re.compile(r"^(?:(?=[-+#>=|:])|\d+(?=[.)](?:\s|\\$|$)))()", re.MULTILINE)


def escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def paragraph(lines: str) -> str:
    """Lines of inline Markdown, kept from being read as any other kind of block."""
    return _OPENS_A_BLOCK.sub(r"\g<0>\\", lines)


def attributed(markdown: str, attributes: list[str]) -> str:
    guard = "\\" if markdown.startswith("^") else ""  # or else it could be a footnote
    return f"[{guard}{markdown}]{{{' '.join(attributes)}}}"


def code_span(code: str) -> str:
    ticks = "`" * (_most_ticks(code) + 1)
    loses_its_ends = code.strip() and code[0] == code[-1] == " "
    padding = " " if "`" in code or loses_its_ends else ""
    return f"{ticks}{padding}{code}{padding}{ticks}"


def fenced(code: str, language: str = "") -> str:
    ticks = "`" * max(3, _most_ticks(code) + 1)
    return f"{ticks}{language}\n{code}\n{ticks}"


def inline_maths(tex: str) -> str:
    formula = " ".join(_formula(tex).split())
    return f"$`{formula}`$" if formula else ""


def display_maths(tex: str) -> str:
    lines = [line.strip() for line in _formula(tex).split("\n") if line.strip()]
    return fenced("\n".join(lines), "math") if lines else ""


def _formula(tex: str) -> str:
    """The same maths, with nothing that would end it early or be taken for a constant."""
    tex = re.sub(r"\{(?=\{)", "{ ", tex.replace("`", "‘")).strip()
    ends_in_a_space = (len(tex) - len(tex.rstrip("\\"))) % 2
    return tex[:-1] if ends_in_a_space else tex


def _most_ticks(code: str) -> int:
    return max(map(len, re.findall("`+", code)), default=0)
