"""Dice as they are written: `d8`, `2d6+2`."""

import re
from functools import lru_cache
from typing import NamedTuple

from firelane.text.errors import InputError, quoted
from firelane.text.limits import LONGEST_INPUT, MOST_DICE, MOST_SIDES
from firelane.text.numbers import tidy

_TERM = r"(?:(\d*)d(\d+)|(\d+))"
_SUM = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*")
_SIGNED_TERM = re.compile(rf"([+-]?){_TERM}")
_DASHES = re.compile("[\u2010-\u2015]")
_LARGEST_BONUS = 10_000


class DiceSum(NamedTuple):
    """Dice to add up, each given by its sides, and a flat bonus."""

    sides: tuple[int, ...]
    bonus: int = 0

    def plus(self, amount: int) -> "DiceSum":
        return DiceSum(self.sides, self.bonus + amount)

    def __str__(self) -> str:
        terms = [dice_of(self.sides.count(sides), sides) for sides in dict.fromkeys(self.sides)]
        if not terms:
            return f"{self.bonus}"
        return "+".join(terms) + (f"{self.bonus:+}" if self.bonus else "")


def dice_of(count: int, sides: int) -> str:
    """`d8`, `2d8`."""
    return f"d{sides}" if count == 1 else f"{count}d{sides}"


def read_dice(given: object) -> DiceSum:
    """Read dice in any usual spelling.

    >>> str(read_dice("2D6 + 2")), read_dice("1d8").sides
    ('2d6+2', (8,))
    """
    if isinstance(given, bool) or not isinstance(given, str | int):
        raise _not_dice(given)
    if abs(given) > _LARGEST_BONUS if isinstance(given, int) else len(given) > LONGEST_INPUT:
        raise _not_dice(given)
    return _read_text(str(given))


@lru_cache(maxsize=512)
def _read_text(given: str) -> DiceSum:
    text = given if _SUM.fullmatch(given) else _tidied(given)
    if not _SUM.fullmatch(text):
        raise _not_dice(given)
    dice: list[int] = []
    bonus = 0
    for sign, count, sides, flat in _SIGNED_TERM.findall(text):
        if flat:
            bonus += int(sign + flat)
        elif sign == "-" or int(count or 1) == 0:
            raise _not_dice(given)
        elif not 1 <= int(sides) <= MOST_SIDES:
            raise InputError(f"{quoted(given)} is not allowed. A die has from 1 to {MOST_SIDES:,} sides.")
        elif len(dice) + int(count or 1) > MOST_DICE:
            raise InputError(f"{quoted(given)} is past the limit of {MOST_DICE} dice. Use fewer.")
        else:
            dice += [int(sides)] * int(count or 1)
    if abs(bonus) > _LARGEST_BONUS:
        raise InputError(f"{quoted(given)} is past the limit of {_LARGEST_BONUS:,} on a bonus. Use less.")
    return DiceSum(tuple(dice), bonus)


def _tidied(given: str) -> str:
    # A space may stand beside a sign or a d, but "2d6 2" must not become 2d62.
    text = re.sub(r"\s*([d+-])\s*", r"\1", _DASHES.sub("-", tidy(given)).lower())
    # Character sheets and dice apps add a negative bonus as "1d4 + -1" or "1d4 + (-1)".
    text = re.sub(r"([+-])\(\s*([+-]?\d+)\s*\)", r"\1\2", text)
    return re.sub(r"(?<=\d)([+-])([+-])", lambda signs: "+" if signs[1] == signs[2] else "-", text)


def _not_dice(given: object) -> InputError:
    return InputError(f"{quoted(given)} is not dice. Write them as d8 or 2d6+2.")
