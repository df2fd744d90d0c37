"""The inputs that give a place or a direction on the map."""

import re
from functools import lru_cache

from firelane.kit.inputs import Input
from firelane.tables.rules import Rules
from firelane.text.errors import InputError, quoted
from firelane.text.limits import LONGEST_INPUT
from firelane.text.numbers import read_number

_FARTHEST = 1_000_000


class Spot(Input):
    """A point on the map. It is kept as text, in the form `34, 35`."""

    kind = "point"

    def read(self, given: object) -> str:
        return "{:.12g}, {:.12g}".format(*point_of(given))

    def allowed(self, rules: Rules) -> str:
        return "x and y from the bottom left corner, as in 34,35"


def point_of(given: object) -> tuple[float, float]:
    """Two numbers, as a list or as text.

    >>> [point_of(given) for given in ([34, 35], "34,35", "(12,5; 3)")]
    [(34.0, 35.0), (34.0, 35.0), (12.5, 3.0)]
    """
    return _point_in(given[:LONGEST_INPUT]) if isinstance(given, str) else _point_from(given, given)


def point_in_words(point: tuple[float, float]) -> str:
    """To the nearest tenth.

    >>> point_in_words((24.0, 26.333))
    '24, 26.3'
    """
    return f"{round(point[0], 1):g}, {round(point[1], 1):g}"


def _point_from(pair: object, given: object) -> tuple[float, float]:
    if not (isinstance(pair, list | tuple) and len(pair) == 2):
        raise InputError(f"{quoted(given)} is not a point. Give x and then y, as in [34, 35].")
    x, y = (one if type(one) is float and abs(one) < _FARTHEST else float(read_number(one)) for one in pair)
    if max(abs(x), abs(y)) > _FARTHEST:
        raise InputError(f"a point cannot be more than {_FARTHEST:,} from the corner of the map.")
    return x, y


@lru_cache(maxsize=4_096)  # a computer's moves end at the same points again and again
def _point_in(text: str) -> tuple[float, float]:
    return _point_from(_pair_in(text), text)


def _pair_in(text: str) -> list[str]:
    """A comma parts the numbers, unless a semicolon or a space does."""
    text = text.strip(" ()[]")
    return next((parts for joint in (";", r",\s+", r"\s+", ",") if len(parts := re.split(joint, text)) == 2), [])


class Degrees(Input):
    """A direction, in degrees clockwise from the top of the map."""

    kind = "direction"

    def read(self, given: object) -> float:
        if type(given) is int and 0 <= given < 360:  # most are, and a fraction is slow
            return float(given)
        return float(read_number(given.rstrip("\u00b0 ") if isinstance(given, str) else given) % 360)

    def allowed(self, rules: Rules) -> str:
        return "degrees clockwise from the top of the map"
