"""Writes a formula as MathML, which browsers show with no script."""

from xml.etree.ElementTree import Element, tostring

from markupsafe import escape

from grader.reports import read_formula

_FITS_ANY_LINE = 16  # characters
_FUNCTIONS = {"log", "ln", "lg", "exp", "sin", "cos", "tan", "deg", "min", "max", "gcd", "lcm"}
_BREAKS = set("=<>≤≥≠,+−→⇒")


def as_mathml(tex: str, is_display: bool) -> str:
    """HTML for a formula. One that cannot be read is shown as its source."""
    row = read_formula(tex, is_display)
    if row is None:
        return f"<code>{escape(tex)}</code>"
    _space_functions(row)
    if is_display:
        return f'<math display="block">{_written(row)}</math>'
    return "<wbr>".join(f"<math>{_written(part)}</math>" for part in _parts(row))


def _space_functions(row: Element) -> None:
    """Browsers set the name of a function tight against its neighbours, as in nlogn."""
    for name in row.iter():
        if name.tag in ("mi", "mo") and name.text in _FUNCTIONS:
            name.tag = "mo"
            name.attrib |= {"lspace": "0.1em", "rspace": "0.15em"}


def _parts(row: Element) -> list[Element]:
    """Browsers keep a formula on one line, so a long one is cut where TeX might break it."""
    if len("".join(row.itertext())) <= _FITS_ANY_LINE:
        return [row]
    parts = [Element("mrow")]
    for child in row:
        parts[-1].append(child)
        if child.tag == "mo" and child.text in _BREAKS and len(parts[-1]) > 1:
            child.set("form", "infix")
            parts.append(Element("mrow"))
    return parts


def _written(element: Element) -> str:
    return tostring(element, encoding="unicode", short_empty_elements=False)
