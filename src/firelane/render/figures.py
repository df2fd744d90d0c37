"""Chances as text."""

from collections.abc import Iterable
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from functools import lru_cache
from math import gcd, lcm

_SHORT = 10**600
_EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX)


def percent(ways: int, total: int, places: int = 2) -> str:
    """A chance that is not exactly 0 or 1 never shows as 0% or 100%.

    >>> percent(49, 120, places=0), percent(1, 250, places=0), percent(9_999, 10_000), percent(1, 1)
    ('41%', '0.4%', '>99.9%', '100%')
    """
    if ways in (0, total):
        return "100%" if ways else "0%"
    if not total <= 100 * ways <= 99 * total:
        if 1_000 * ways < total:
            return "<0.1%"
        if 1_000 * ways > 999 * total:
            return ">99.9%"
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
    return f"{top}/{bottom}" if abs(top) < bottom < _SHORT else f"{digits(top)}/{digits(bottom)}"


def chances_text(counts: Iterable[int], total: int, tries: Iterable[int]) -> list[str]:
    """As `fraction_text`, for many counts out of a `total` that divides a product of powers of `tries`.

    Over hundreds of tries they run to thousands of digits, and a plain `gcd` and `str` for each would take seconds.
    """
    if total < _SHORT:
        return [fraction_text(ways, total) for ways in counts]
    whole, one_try, texts = _decimal(total), lcm(*tries), []
    for ways in counts:
        # Only the primes of one try can be common to both, so look for ever higher powers of those alone.
        shared, higher = 1, gcd(ways, one_try)
        while higher != shared:
            shared, higher = higher, gcd(ways, higher * higher)
        common = gcd(shared, total)
        bottom = "" if common == total else f"/{_EXACT.divide_int(whole, _decimal(common))}"
        texts.append(digits(ways // common) + bottom)
    return texts


def digits(whole: int) -> str:
    """`str` refuses an integer of over 4,300 digits, or as few as 640 if so set. `Decimal` never does."""
    return str(whole if abs(whole) < _SHORT else _decimal(whole))


def _decimal(whole: int) -> Decimal:
    """Convert each half separately, because converting a long integer in one go takes quadratic time."""
    if whole.bit_length() <= 2_048:
        return Decimal(whole)
    half = 1 << (whole.bit_length() - 1).bit_length() - 1
    return _EXACT.fma(_decimal(whole >> half), _power_of_two(half), _decimal(whole & (1 << half) - 1))


@lru_cache(maxsize=32)
def _power_of_two(bits: int) -> Decimal:
    return _EXACT.power(2, bits)
