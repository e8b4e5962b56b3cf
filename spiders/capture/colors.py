"""Reads the colours that Chromium computes."""

import math
import re
from functools import lru_cache

_NUMBER = re.compile(r"-?[\d.]+(?:e-?\d+)?|none")


@lru_cache(maxsize=4096)
def parse_color(css: str) -> tuple[int, float]:
    """A computed colour as 0xRRGGBB and its opacity. CIE Lab colours keep their lightness only."""
    function, _, arguments = css.partition("(")
    if function == "color":
        arguments = arguments.partition(" ")[2]
    numbers = [0.0 if number == "none" else float(number) for number in _NUMBER.findall(arguments)]
    if len(numbers) < 3:
        return 0, 0.0
    first, second, third, alpha, *_ = (*numbers, 1.0)
    if function.startswith("rgb"):
        channels = first / 255, second / 255, third / 255
    elif function == "oklch":
        channels = _from_oklab(first, second * math.cos(math.radians(third)), second * math.sin(math.radians(third)))
    elif function == "oklab":
        channels = _from_oklab(first, second, third)
    elif function == "color":
        channels = first, second, third
    else:
        channels = (first / 100,) * 3
    red, green, blue = (round(255 * min(1.0, max(0.0, channel))) for channel in channels)
    return red << 16 | green << 8 | blue, alpha


def blend(color: int, alpha: float, behind: int) -> int:
    """A translucent colour over an opaque one."""
    if alpha >= 1:
        return color
    if alpha <= 0:
        return behind
    return sum(round((color >> at & 255) * alpha + (behind >> at & 255) * (1 - alpha)) << at for at in (16, 8, 0))


def _from_oklab(lightness: float, a: float, b: float) -> tuple[float, float, float]:
    """The conversion of CSS Color 4, with gamma 2.2 standing in for the sRGB curve."""
    long = (lightness + 0.39634 * a + 0.21580 * b) ** 3
    medium = (lightness - 0.10556 * a - 0.06385 * b) ** 3
    short = (lightness - 0.08948 * a - 1.29149 * b) ** 3
    linear = (
        4.07674 * long - 3.30771 * medium + 0.23097 * short,
        -1.26844 * long + 2.60976 * medium - 0.34132 * short,
        -0.00420 * long - 0.70342 * medium + 1.70761 * short,
    )
    red, green, blue = (max(0.0, channel) ** (1 / 2.2) for channel in linear)
    return red, green, blue
