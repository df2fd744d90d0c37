"""Chances as text."""

from decimal import Decimal
from functools import lru_cache
from math import gcd

_SHORT = 10**600


def percent(ways: int, total: int, places: int = 2) -> str:
    """A chance that is not exactly 0 or 1 never shows as 0% or 100%.

    >>> percent(49, 120, places=0), percent(1, 250, places=0), percent(9_999, 10_000), percent(1, 1)
    ('41%', '0.4%', '>99.9%', '100%')
    """
    if ways in (0, total):
        return "100%" if ways else "0%"
    if 1_000 * ways < total:
        return "<0.1%"
    if 1_000 * ways > 999 * total:
        return ">99.9%"
    if not total <= 100 * ways <= 99 * total:
        places = max(places, 1)
    rounded = (200 * 10**places * ways + total) // (2 * total)  # halves go up, as a player would have them
    return f"{rounded / 10**places:.{places}f}%"


def fraction_text(numerator: int, denominator: int) -> str:
    """In lowest terms and at any length.

    >>> fraction_text(30, 100), fraction_text(4, 4), len(fraction_text(1, 10**5_000))
    ('3/10', '1', 5003)
    """
    common = gcd(numerator, denominator)
    top, bottom = numerator // common, denominator // common
    if bottom == 1:
        return digits(top)
    return f"{top}/{bottom}" if abs(top) < _SHORT > bottom else f"{digits(top)}/{digits(bottom)}"


def digits(whole: int) -> str:
    """`str` refuses an integer of over 4,300 digits, or as few as 640 if so set. `Decimal` never does."""
    return str(whole) if abs(whole) < _SHORT else _long_digits(whole)


@lru_cache(maxsize=16)  # the rows of one answer share a few denominators
def _long_digits(whole: int) -> str:
    return str(Decimal(whole))
