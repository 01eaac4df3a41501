"""Reads TeX into a tree of MathML, which is rebuilt from what is known to be harmless."""

import html
import re
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

_LONGEST = 5000
_LEAVES = {"mi", "mn", "mo", "mtext"}
_BRANCHES = {
    *("mrow", "mstyle", "mpadded", "mphantom", "menclose", "mspace", "mfrac", "msqrt", "mroot"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}
# No length is so large, or so far below zero, that a formula could cover the rest of the page.
_LENGTH = r"0|(?:[0-9](?:\.[0-9]{1,6})?|\.[0-9]{1,6})(?:em|ex|pt|px)|-0?\.[0-9]{1,6}em"
_ATTRIBUTES = {
    **dict.fromkeys(("accent", "accentunder", "displaystyle", "fence"), "true|false"),
    **dict.fromkeys(("largeop", "movablelimits", "stretchy"), "true|false"),
    **dict.fromkeys(("linethickness", "lspace", "rspace", "minsize", "maxsize"), _LENGTH),
    "columnalign": "left|right|center",
    **dict.fromkeys(("columnlines", "rowlines"), "(?:(?:none|solid|dashed) ?)+"),
    "form": "prefix|infix|postfix",
    "mathvariant": "[a-z-]{1,30}",
    "notation": "[a-z]{1,20}",
    "scriptlevel": "[012]",
    "width": _LENGTH,
}
# The library would expand these without bound. A package's macros are expanded by now.
_DEFINES = re.compile(r"\\(?:def|let|(?:re)?new(?:command|environment)|DeclareMathOperator)\b")
_COMMA_IN_NUMBER = "\ue000"  # a stand-in, so that it gets no space after it
# What the library does not know, and the nearest thing that it does.
_REWRITES = {
    r"\\(begin|end)\{(?:aligned|align|eqnarray\*?)\}": r"\\\1{align*}",
    r"\\(begin|end)\{gather(?:ed|\*)?\}": r"\\\1{matrix}",
    r"\\(?:begin|end)\{equation\*?\}": "",
    r"\\text(?:rm|normal)?(?=\{[^{}]*\$)": r"\\hbox",
    r"\\text\{(\\text(?:bf|it|tt)\{[^{}]*\})\}": r"\1",
    r"\\text\{(\\textcolor\{[^{}]*\})(\{[^{}]*\})\}": r"\1{\\text\2}",
    r"\\textsc\b": r"\\text",
    r"\\num\b": "",
    r"\\not\s*=": r"\\neq ",
    r":=": r"\\coloneq ",
    r"\\x(left|right)arrow\s*(\{[^{}]*\})": r"\\overset\2{\\long\1arrow}",
    r"\\\\\[[0-9.]+[a-z]{2}\]": r"\\\\",
    r"(?<=[0-9])(?:\{,\}|,(?=[0-9]{3}\b))": _COMMA_IN_NUMBER,
}
# Browsers have these alphabets only as characters.
_ALPHABETS = {"double-struck": "doublestruck", "script": "script", "fraktur": "fraktur"}


def read_formula(tex: str, is_display: bool) -> Element | None:
    """A formula as an `mrow`, or None if it cannot be read."""
    if len(tex) > _LONGEST or _DEFINES.search(tex):
        return None
    for pattern, replacement in _REWRITES.items():
        tex = re.sub(pattern, replacement, tex)
    try:
        return _rebuilt(convert_to_element(tex, display="block" if is_display else "inline")[0])
    except Exception:  # the library's errors have no common class, and some are accidents
        return None


def _rebuilt(given: Element) -> Element:
    # The library puts the content of some commands inside a leaf.
    is_known = given.tag in _BRANCHES or (given.tag in _LEAVES and not len(given))
    element = Element(given.tag if is_known else "mrow")
    for name, value in given.attrib.items():
        if name in _ATTRIBUTES and re.fullmatch(_ATTRIBUTES[name], value):
            element.set(name, value)
    for name in ("mathcolor", "mathbackground"):
        if name in given.attrib:
            element.set(name, _colour(given.attrib[name]))
    if element.tag in _LEAVES:
        element.text = _text(given)
    else:
        element.extend(map(_rebuilt, given))
    if element.tag == "mi" and element.text and not _is_name(element.text):
        element.tag = "mo"  # the library takes such signs as `:` and `\lfloor` for variables
        element.set("stretchy", "false")
    if element.tag == "mo" and element.text in ("|", "‖", "/", "∞"):
        element.attrib |= {"lspace": "0", "rspace": "0"}  # as in TeX
    return element


def _colour(given: str) -> str:
    """As `#rrggbb`. A formula with an unknown colour cannot be read, so its source is shown."""
    from PIL.ImageColor import getrgb

    return "#" + bytes(getrgb(given)[:3]).hex()


def _is_name(text: str) -> bool:
    return text not in ":;⌊⌋⌈⌉⟨⟩{}⟹⟸⟺⟶⟵⩽⩾±" or len(text) > 1


def _text(leaf: Element) -> str:
    text = re.sub(r"&#x[0-9A-Fa-f]{1,6};", lambda match: html.unescape(match[0]), leaf.text or "")
    text = text.replace(_COMMA_IN_NUMBER, ",")
    if leaf.tag == "mtext":
        text = re.sub(r"\\([#$%&_{}\u00a0])", r"\1", text)
    if alphabet := _ALPHABETS.get(leaf.get("mathvariant", "")):
        from pylatexenc.latex2text import fmt_math_text_style

        return str(fmt_math_text_style(text, alphabet))
    return text
