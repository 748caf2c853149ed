"""Colours as `#rrggbb`, the one form that Qt and browsers draw alike."""

BLACK, WHITE = "#000000", "#ffffff"


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def mix(colour: str, other: str, share: float) -> str:
    """
    >>> mix("#ff0000", "#0000ff", 0.25)
    '#bf0040'
    """
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(own + (theirs - own) * share) for own, theirs in pairs).hex()


def luminance(colour: str) -> float:
    """From 0 for black to 1 for white, as WCAG measures it."""
    shares = (channel / 255 for channel in _channels(colour))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def ink_on(colour: str) -> str:
    """Black or white, whichever shows better. White is preferred on middle tones, where it looks lighter."""
    return BLACK if luminance(colour) > 0.36 else WHITE


def tones(colour: str) -> dict[str, str]:
    """The names that a piece's SVG may use for its colour."""
    ink = ink_on(colour)
    # A black or white highlight would be lost on a piece that is nearly that already.
    lift = 0.55 if luminance(colour) < 0.05 else 1
    return {
        "base": colour,
        "pale": mix(colour, WHITE, 0.62 * lift),
        "light": mix(colour, WHITE, 0.26 * lift),
        "shade": mix(colour, BLACK, 0.18),
        "deep": mix(colour, BLACK, 0.42),
        "ink": mix(colour, ink, 0.88 if ink == WHITE else 0.55),
    }
