"""Says a colour in words, for where it cannot be shown."""

from bisect import bisect
from colorsys import rgb_to_hls

# Each hue, by the degree at which it ends.
_HUES = {15: "red", 45: "orange", 70: "yellow", 165: "green", 195: "cyan", 260: "blue"}
_HUES |= {290: "purple", 335: "magenta", 361: "red"}
_GREYS = {0.1: "black", 0.35: "dark grey", 0.65: "grey", 0.98: "light grey", 2: "white"}


def colour_name(colour: str) -> str:
    """For a colour written as `#rrggbb`."""
    hue, lightness, saturation = rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))
    if saturation < 0.12:
        return list(_GREYS.values())[bisect(list(_GREYS), lightness)]
    name = list(_HUES.values())[bisect(list(_HUES), 360 * hue)]
    if name == "orange" and (lightness < 0.35 or saturation < 0.6):
        return "brown"
    return f"dark {name}" if lightness < 0.3 else f"light {name}" if lightness > 0.7 else name
