"""Colours that readers with any kind of colour blindness can tell apart, on a light page or a dark one."""

from functools import cache

# From Okabe and Ito's palette, without the black and the yellow, each of which vanishes on one background.
LINE_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")

# Points along van der Walt and Smith's viridis, whose lightness only rises.
_AMOUNTS = ("440154", "472d7b", "3b528b", "2c728e", "21918c", "28ae80", "5ec962", "addc30", "fde725")
# Blue for less and orange for more.
_DIFFERENCES = ("0a4a8c", "5aa0d2", "ececec", "f0a050", "a03c00")
_STEPS = 100


def shade(level: float, *, signed: bool = False) -> tuple[str, str]:
    """The colour for a level from 0 to 1 (from -1 if `signed`), and the ink that reads best on it.

    >>> shade(0), shade(0, signed=True)
    (('#440154', '#ffffff'), ('#ececec', '#000000'))
    """
    share = (level + 1) / 2 if signed else level
    return _along(_DIFFERENCES if signed else _AMOUNTS, round(max(0, min(share, 1)) * _STEPS))


@cache
def _along(ramp: tuple[str, ...], step: int) -> tuple[str, str]:
    place = step * (len(ramp) - 1) / _STEPS
    below = min(int(place), len(ramp) - 2)
    ends = zip(bytes.fromhex(ramp[below]), bytes.fromhex(ramp[below + 1]), strict=True)
    colour = bytes(round(low + (high - low) * (place - below)) for low, high in ends)
    light = sum(weight * (part / 255) ** 2.2 for weight, part in zip((0.2126, 0.7152, 0.0722), colour, strict=True))
    return f"#{colour.hex()}", "#000000" if light > 0.18 else "#ffffff"
