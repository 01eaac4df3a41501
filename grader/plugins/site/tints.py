"""Shows a statement's colours so that its text can be read, on a light page and on a dark one."""

PAPER = "#ffffff"

_LIGHT_PAGE, _DARK_PAGE = "#f5f7fb", "#1b2437"  # the style sheet's --well
_CONTRAST = 4.6  # WCAG asks for 4.5, and rounding to bytes takes a little
_WEIGHTS = (0.2126, 0.7152, 0.0722)
_FLARE = 0.05
_MIDDLE = 0.179  # the luminance on which black and white are equally clear


def tint(colour: str, background: str, behind: str) -> dict[str, str]:
    """The HTML attributes for a colour and a background, either of which may be empty.

    A background is shown as it is, and the text is lightened or darkened to suit. `behind` is the
    background of what it is in, or empty for the page's.
    """
    if not (colour or background):
        return {}
    inks = []
    for page in (_LIGHT_PAGE, _DARK_PAGE):
        ground = background or behind or page
        plain = "#000000" if _luminance(_linear(ground)) > _MIDDLE else PAPER
        inks.append(_readable(colour, ground) if colour else plain)
    style = f"--on-light: {inks[0]}; --on-dark: {inks[1]}"
    if background:
        return {"class": "tinted filled", "style": f"{style}; --fill: {background}"}
    return {"class": "tinted", "style": style}


def _readable(colour: str, ground: str) -> str:
    """The colour, with only as much black or white mixed in as it needs."""
    parts = _linear(colour)
    own, other = _luminance(parts), _luminance(_linear(ground))
    darkest, lightest = (other + _FLARE) * _CONTRAST - _FLARE, (other + _FLARE) / _CONTRAST - _FLARE
    if own <= lightest or own >= darkest:
        return colour
    if other > _MIDDLE:
        parts = [part * max(lightest, 0) / own if own else 0 for part in parts]
    else:
        white = (min(darkest, 1) - own) / (1 - own) if own < 1 else 0
        parts = [part + (1 - part) * white for part in parts]
    return "#" + bytes(round(255 * _encoded(part)) for part in parts).hex()


def _linear(colour: str) -> list[float]:
    parts = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    return [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]


def _encoded(part: float) -> float:
    return 12.92 * part if part <= 0.0031308 else float(1.055 * part ** (1 / 2.4) - 0.055)


def _luminance(parts: list[float]) -> float:
    return sum(weight * part for weight, part in zip(_WEIGHTS, parts, strict=True))
