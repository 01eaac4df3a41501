"""Works out xcolor's colours, such as `red!20` or `[RGB]{0,128,0}`, as `#rrggbb`."""

import colorsys
import re

from grader.statements.latex.named_colours import named
from grader.statements.latex.notices import Unfollowed

_Rgb = tuple[float, ...]  # each from 0 to 1

_LONGEST = 200
_FULL = {"RGB": 255, "HSB": 240, "Gray": 15}
_IN_MATHS = re.compile(
    r"\\(textcolor|color|colorbox|mathcolor)\s*+(?:\[(\w*+)\])?\s*+\{([^{}]*+)\}"
)


class Palette:
    def __init__(self, unfollowed: Unfollowed) -> None:
        self._unfollowed = unfollowed
        self._defined: dict[str, _Rgb] = {}

    def define(self, name: str, model: str, value: str) -> None:
        if rgb := self._read(model, value):
            self._defined[name.strip()] = rgb

    def colour(self, model: str, value: str) -> str:
        """It is empty if the colour is not known."""
        rgb = self._read(model, value)
        return "#" + bytes(round(255 * part) for part in rgb).hex() if rgb else ""

    def in_maths(self, tex: str) -> str:
        """The formula with its colours as numbers, which need no definition."""

        def spelt(match: re.Match[str]) -> str:
            colour = self.colour(match[2] or "", match[3])
            return rf"\{match[1].replace('math', 'text')}{{{colour}}}" if colour else ""

        return _IN_MATHS.sub(spelt, tex)

    def _read(self, model: str, value: str) -> _Rgb:
        # Of `{rgb/cmyk}{1,0,0/0,1,1,0}`, either will do.
        model, value = (each.partition("/")[0].strip() for each in (model, value[:_LONGEST]))
        try:
            return self._mixed(value) if model in ("", "named") else _in_model(model, value)
        except ValueError:
            self._unfollowed.add(f"the colour {value}")
            return ()

    def _mixed(self, expression: str) -> _Rgb:
        """`a!30!b` is 30% of a and the rest of b, which is white if left out. `-a` is not a."""
        first, *rest = (part.strip() for part in expression.lstrip("-").split("!"))
        rgb = self._named(first)
        for percentage, other in zip(rest[::2], [*rest[1::2], "white"], strict=False):
            share = _fraction(float(percentage) / 100)
            pairs = zip(rgb, self._named(other or "white"), strict=True)
            rgb = tuple(share * own + (1 - share) * added for own, added in pairs)
        return tuple(1 - part for part in rgb) if expression.startswith("-") else rgb

    def _named(self, name: str) -> _Rgb:
        return self._defined.get(name) or tuple(part / 255 for part in named(name))


def _in_model(model: str, value: str) -> _Rgb:
    if model == "HTML":
        return _in_model("RGB", ",".join(map(str, bytes.fromhex(value))))
    parts = [float(part) / _FULL.get(model, 1) for part in value.replace(",", " ").split()]
    match model.lower(), [_fraction(part) for part in parts]:
        case "rgb", [red, green, blue]:
            return red, green, blue
        case "gray", [grey]:
            return grey, grey, grey
        case "hsb", [hue, saturation, brightness]:
            return colorsys.hsv_to_rgb(hue, saturation, brightness)
        case "cmy", [_, _, _] as inks:
            return tuple(1 - ink for ink in inks)
        case "cmyk", [*inks, black] if len(inks) == 3:
            return tuple(max(0, 1 - ink - black) for ink in inks)
    raise ValueError(model)


def _fraction(number: float) -> float:
    if not 0 <= number <= 1:
        raise ValueError(number)
    return number
