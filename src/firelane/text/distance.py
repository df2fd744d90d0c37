"""Distances, converted exactly, so that 15.24 cm falls in the same band as 6 in."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from firelane.text.errors import InputError, quoted
from firelane.text.names import unknown
from firelane.text.numbers import read_number, tidy
from firelane.text.words import number

_METRES = {
    "km": Fraction(1000),
    "m": Fraction(1),
    "cm": Fraction(1, 100),
    "mm": Fraction(1, 1000),
    "yd": Fraction("0.9144"),
    "ft": Fraction("0.3048"),
    "in": Fraction("0.0254"),
}
_OTHER_SPELLINGS = {
    "km": "kilometre kilometres kilometer kilometers kms",
    "m": "metre metres meter meters",
    "cm": "centimetre centimetres centimeter centimeters cms",
    "mm": "millimetre millimetres millimeter millimeters",
    "yd": "yard yards yds",
    "ft": "foot feet '",
    "in": "inch inches ins \" ''",
}
_UNITS = {word: unit for unit, words in _OTHER_SPELLINGS.items() for word in [unit, *words.split()]}
_IN_WORDS = {"in": "inches", "yd": "yards", "m": "metres"}
_GROUND_UNITS = {"m", "km", "yd"}
_UNIT_AT_THE_END = re.compile(r"(.*[\d.,])\s*([a-z\"']+)\.?", re.IGNORECASE)
_FARTHEST = 1_000_000


class Distance(NamedTuple):
    """A length as it was typed."""

    amount: Fraction
    unit: str

    @classmethod
    def read(cls, given: object, unit: str) -> "Distance":
        """Read `25`, `25m` or `6 inches`. A bare number is in `unit`.

        >>> str(Distance.read("15.24 cm", "m").to("in"))
        '6'
        """
        amount = given
        if isinstance(given, str) and (parts := _UNIT_AT_THE_END.fullmatch(tidy(given))):
            amount, word = parts[1], parts[2].lower()
            if word not in _UNITS:
                raise unknown("unit", word, _METRES, _UNITS)
            unit = _UNITS[word]
        try:
            value = read_number(amount)
        except InputError as error:
            raise InputError(f"{error} A distance looks like 12 or 12{unit}.") from None
        if not 0 <= value <= _FARTHEST:
            raise InputError(f"{quoted(given)} is not allowed. Give a distance from 0 to {_FARTHEST:,}.")
        return cls(value, unit)

    @property
    def on_the_ground(self) -> bool:
        """Whether this is a distance in the game's world, and not one measured on the table."""
        return self.unit in _GROUND_UNITS

    def to(self, unit: str) -> Fraction:
        """The same length in another unit."""
        return self.amount if unit == self.unit else self.amount * _METRES[self.unit] / _METRES[unit]

    def on_the_table(self, unit: str, metres_each: Fraction) -> Fraction:
        """The length in a table unit that stands for `metres_each` of ground."""
        return self.to("m") / metres_each if self.on_the_ground else self.to(unit)

    def shown_as(self, amount: Fraction, unit: str) -> str:
        """The converted length, with what was typed beside it if that differs."""
        return str(self) if unit == self.unit else f"{number(amount)} {unit} ({self})"

    def __str__(self) -> str:
        return f"{number(self.amount)} {self.unit}"


def unit_called(word: str) -> str:
    """The short name of a unit, from any of its spellings."""
    return _UNITS[word]


def unit_in_words(unit: str) -> str:
    """`inches` for `in`. A unit such as `cm` is left as it is."""
    return _IN_WORDS.get(unit, unit)


def band_of(distance: Fraction, edges: Sequence[Fraction | int]) -> int:
    """The index of a distance's band. An edge belongs to the nearer band. Too far gives `len(edges)`."""
    return next((band for band, edge in enumerate(edges) if distance <= edge), len(edges))
