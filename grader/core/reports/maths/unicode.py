r"""Writes a formula in plain characters, such as 1 ≤ aᵢ ≤ 10⁵.

pylatexenc's own text would change a statement's meaning: 2^{n+1} becomes 2^n+1, and \bmod is lost.
"""

import re
import unicodedata
from itertools import zip_longest
from xml.etree.ElementTree import Element

from wcwidth import ljust, wcswidth

from grader.core.reports.event.colour_names import colour_name
from grader.core.reports.maths.tree import read_formula

_RAISED = dict(
    zip(
        "0123456789+−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUW′*∗∘",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁᵂ′**°",
        strict=True,
    )
) | {"″": "″", "‴": "‴"}
_LOWERED = dict(
    zip("0123456789+−=()aehijklmnoprstuvx,", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ,", strict=True)
)
_ACCENTS = {
    "^": "\u0302",
    "~": "\u0303",
    "¯": "\u0305",
    "―": "\u0305",
    "→": "\u20d7",
    "˙": "\u0307",
}
_OPENERS, _CLOSERS = set("([{⌊⌈⟨"), set(")]}⌋⌉⟩")
_SIGNS = set("+−±∓")
_TIGHT = set("/|‖∥!.…⋯¬∞∅∀∃∂∇′?√")
_LARGE = set("∑∏∫⋃⋂⨁")
_SCRIPTED = ("msub", "msup", "msubsup", "munder", "mover", "munderover")
_CHARACTER = re.compile(r".[\u0300-\u036f\u20d7]*", re.DOTALL)
_SMALL = "".join([*_RAISED.values(), *_LOWERED.values()])
# What needs no brackets in a fraction: a number or letter with its scripts, a call, or a size.
_SIMPLE = re.compile(rf"√?(?:[0-9.]+|\w)[{_SMALL}]*!?|\w*\([^()]*\)|\|[^|]*\|")


def as_unicode(tex: str, is_display: bool) -> str:
    """A formula that cannot be read stays as its source. Only a displayed one has several lines."""
    row = read_formula(tex, is_display)
    try:
        text = tex if row is None else _text(row)
    except ValueError, RecursionError:  # a command lacks an argument, or is nested too deep
        text = tex
    if is_display:
        return text.strip("\n").rstrip()
    return " ".join("; ".join(text.strip().split("\n")).split())


def _text(element: Element) -> str:
    text = _uncoloured(element)
    for name, opening in (("mathcolor", ""), ("mathbackground", "on ")):
        if colour := element.get(name):
            text = f"[{opening}{colour_name(colour)}: {text}]"
    return text


def _uncoloured(element: Element) -> str:
    if element.tag in _SCRIPTED:
        return _scripted(element)
    match element.tag:
        case "mphantom":
            return ""
        case "mspace":
            return "" if element.get("width", "-").startswith("-") else " "
        case "mfrac":
            above, below = map(_text, element)
            if element.get("linethickness") == "0":
                return f"{above} choose {below}"
            return f"{_grouped(above)}/{_grouped(below)}"
        case "msqrt":
            return "√" + _grouped(_row(element))
        case "mroot":
            radicand, degree = map(_text, element)
            return f"{_script(degree, '^')}√{_grouped(radicand)}"
        case "menclose":
            mark = "struck" if element.get("notation", "").endswith("strike") else "boxed"
            return f"[{mark}: {_row(element)}]"
        case "mtable":
            return _table(element)
    return _row(element) if len(element) else (element.text or "").replace("\u00a0", " ")


def _row(row: Element) -> str:
    line, after_operand = "", False
    for child, following in zip_longest(row, row[1:]):
        text, sign = _text(child), _nucleus(child)
        if child.tag == "mfrac" and "/" in text and _needs_brackets(line, following):
            text = f"({text})"
        is_operator = sign.tag == "mo" and sign.text not in _OPENERS | _CLOSERS | _TIGHT
        if is_operator and sign.text in (",", ";"):
            line = f"{line.rstrip(' ')}{text} "
        elif sign.text in _SIGNS and not after_operand:
            line += text
        elif _is_function(sign):
            is_called = child is sign and following is not None and _text_opens(following)
            line = _spaced(line, after_operand) + text + ("" if is_called else " ")
        elif is_operator or (sign.text in ("…", "⋯") and after_operand):
            line = _spaced(line, bool(line)) + text + " "
        else:
            last = line.rpartition("\n")[2]
            text = text.lstrip(" ") if line.endswith(" ") else text
            line += text.replace("\n", "\n" + " " * wcswidth(last))
        if text.strip():
            opens_bars = sign.text == "|" and not after_operand
            after_operand = not (is_operator or opens_bars or sign.text in _OPENERS)
    return line.rstrip(" ")


def _spaced(line: str, is_wanted: bool) -> str:
    return line + " " if is_wanted and not line.endswith(" ") else line


def _text_opens(element: Element) -> bool:
    return next(element.itertext(), "") in _OPENERS


def _needs_brackets(before: str, following: Element | None) -> bool:
    """Whether a fraction would run into a neighbour, as a half would in 1/2x."""
    if before[-1:].isalnum() or before.endswith(("/", ")")):
        return True
    if following is None or following.tag in ("mspace", "mtext"):
        return False
    return following.tag != "mo" or following.text in _OPENERS | {"/", "!"}


def _is_function(sign: Element) -> bool:
    text = sign.text or ""
    is_word = len(text) > 1 and text.isalpha() and text != "mod"
    return sign.tag in ("mi", "mo") and (is_word or text in _LARGE)


def _nucleus(element: Element) -> Element:
    """What decides an element's spacing: the sum in a sum with limits, for example."""
    if element.tag in ("mover", "munder") and len(element) and len(element[0]) == 1:
        return _nucleus(element[0][0])
    return _nucleus(element[0]) if element.tag in _SCRIPTED and len(element) else element


def _scripted(element: Element) -> str:
    base, *scripts = (_text(child).strip() for child in element)
    if element.tag == "mover" and len(scripts) == 1 and scripts[0] in _ACCENTS:
        return unicodedata.normalize("NFC", _with_mark(base, _ACCENTS[scripts[0]]))
    if element.tag == "munder" and scripts == ["―"]:
        return _with_mark(base, "\u0332")
    if scripts in (["⏟"], ["⏞"]):
        return f"({base})"
    if element[0].tag != "mo" and next(element[0].iter("mfrac"), None) is not None:
        base = _grouped(base)
    marks = {"msub": "_", "munder": "_", "msup": "^", "mover": "^"}.get(element.tag, "_^")
    return base + "".join(_script(*each) for each in zip(scripts, marks, strict=True))


def _with_mark(text: str, mark: str) -> str:
    """Put a combining mark on each character, after any marks that it already has."""
    return _CHARACTER.sub(lambda character: character[0] + mark, text)


def _script(text: str, mark: str) -> str:
    """Raised or lowered characters if Unicode has them all, and otherwise as TeX is typed."""
    small, tight = _RAISED if mark == "^" else _LOWERED, text.replace(" ", "")
    if all(character in small for character in tight):
        return "".join(small[character] for character in tight)
    return mark + (text if len(text) == 1 else f"({text})")


def _grouped(text: str) -> str:
    text = text.strip()
    return text if _SIMPLE.fullmatch(text) else f"({text})"


def _table(table: Element) -> str:
    rows = [[" ".join(_text(cell).split()) for cell in row] for row in table]
    widths = [max(map(wcswidth, column)) for column in zip_longest(*rows, fillvalue="")]
    return "\n".join("  ".join(map(ljust, row, widths, strict=False)).rstrip() for row in rows)
