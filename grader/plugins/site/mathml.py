"""Writes a formula as MathML, which browsers show with no script."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, tostring

from markupsafe import escape

from grader.plugins.site.tints import tint
from grader.reports import read_formula

_FITS_ANY_LINE = 12  # characters
_FUNCTIONS = {"log", "ln", "lg", "exp", "sin", "cos", "tan", "deg", "min", "max", "gcd", "lcm"}
_BREAKS = set("=<>≤≥≠≡≈∈,;+−×·⋅⊕∧∨∪∩→⇒⇔⟹⟺")


def as_mathml(tex: str, is_display: bool, background: str = "") -> str:
    """HTML for a formula. One that cannot be read is shown as its source."""
    row = read_formula(tex, is_display)
    if row is None:
        return f"<code>{escape(tex)}</code>"
    _space_functions(row)
    _tint(row, background)
    for table in row.iter("mtable"):
        _rule(table)
    if is_display:
        return "".join(f'<math display="block">{_written(part)}</math>' for part in _parts(row))
    return "<wbr>".join(map(_inline, _parts(row)))


def _inline(part: Element) -> str:
    html = f"<math>{_written(part)}</math>"
    return html if _width(part) <= _FITS_ANY_LINE else f'<span class="long">{html}</span>'


def _space_functions(row: Element) -> None:
    """Browsers set the name of a function tight against its neighbours, as in nlogn."""
    for name in row.iter():
        if name.tag in ("mi", "mo") and name.text in _FUNCTIONS:
            name.tag = "mo"
            name.attrib |= {"lspace": "0.1em", "rspace": "0.15em"}


def _tint(row: Element, background: str) -> None:
    waiting = [(row, background)]
    for element, behind in waiting:
        colour, own = (element.attrib.pop(name, "") for name in ("mathcolor", "mathbackground"))
        element.attrib |= tint(colour, own, behind)
        waiting += [(child, own or behind) for child in element]


def _rule(table: Element) -> None:
    """Chromium leaves the lines of an array, such as an augmented matrix's, to style sheets."""
    downs, acrosses = (table.attrib.pop(name, "").split() for name in ("columnlines", "rowlines"))
    for row, across in zip(table, acrosses, strict=False):
        if across != "none":
            row.set("class", "ruled")
    for row in table:
        for cell, down in zip(row[:-1], downs, strict=False):
            if down != "none":
                cell.set("class", "ruled")


def _parts(row: Element) -> list[Element]:
    """Browsers keep a formula on one line, so a long one is cut where TeX might break it."""
    if _width(row) <= _FITS_ANY_LINE:
        return [row]
    parts, brackets = [Element("mrow")], 0
    for child in _ungrouped(row):
        if _space(child) >= 1 and len(parts[-1]):  # as before (mod n)
            parts.append(Element("mrow"))
        parts[-1].append(child)
        brackets += (child.text == "(") - (child.text == ")")
        is_break = child.tag == "mo" and child.text in _BREAKS and len(parts[-1]) > 1
        if is_break and (brackets <= 0 or _width(parts[-1]) > _FITS_ANY_LINE):
            # Browsers give the last sign of a formula no room.
            child.attrib |= {
                "lspace": "0" if child.text in (",", ";") else "0.25em",
                "rspace": "0.25em",
            }
            parts.append(Element("mrow"))
    return [part for part in parts if len(part)]


def _ungrouped(row: Element) -> Iterator[Element]:
    """A long group may be broken too, unless it has brackets that must grow with all of it."""
    for child in row:
        is_plain = child.tag == "mrow" and not any(each.get("fence") for each in child)
        if is_plain and _width(child) > _FITS_ANY_LINE and child.find("mtable") is None:
            yield from _ungrouped(child)
        else:
            yield child


def _width(element: Element) -> float:
    """Roughly, in characters."""
    return sum(len(each.text or "") + 2 * _space(each) for each in element.iter())


def _space(element: Element) -> float:
    """In ems."""
    width = element.get("width", "")
    return float(width[:-2]) if element.tag == "mspace" and width.endswith("em") else 0


def _written(element: Element) -> str:
    return tostring(element, encoding="unicode", short_empty_elements=False)
