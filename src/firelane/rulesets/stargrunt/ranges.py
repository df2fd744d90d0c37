"""From a distance to the range die."""

from fractions import Fraction
from math import ceil
from typing import Annotated

from firelane.core.dice import Die
from firelane.core.distance import Distance
from firelane.core.errors import InputError, NoShot
from firelane.core.ladder import LADDER, rung, shifted
from firelane.core.trace import Modifier, Working, net
from firelane.core.words import listed, number
from firelane.rulesets import labels
from firelane.rulesets.dirtside.ranges import Range
from firelane.rulesets.inputs import Choice, Flag, Length, Measured, rows
from firelane.rulesets.stargrunt.tables import StargruntTables
from firelane.tables.rules import Rules

RANGE = Measured("The range on the table, or on the ground in m or km.", "cm")
Cover = Annotated[str, Choice("The target's cover.", rows(StargruntTables, "cover"))]
InPosition = Annotated[bool, Flag("The target is in position.")]


def centimetres(given: Length, rules: Rules) -> tuple[Fraction, str]:
    """A distance on the table, and how to word it."""
    distance = Distance.read(given, "cm")
    length = distance.on_the_table("cm", rules.tables(StargruntTables).scale.metres_to_the_cm)
    return length, distance.shown_as(length, "cm")


def more_than_nothing(name: str, given: Length, rules: Rules) -> Fraction:
    length, shown = centimetres(given, rules)
    if not length:
        raise InputError(f"{name}: {shown} is not allowed. Give a length above 0.")
    return length


def dirtside_range(given: Length, rules: Rules) -> Range:
    """A distance as Dirtside's range table measures it."""
    length, shown = centimetres(given, rules)
    per_inch = rules.tables(StargruntTables).scale.cm_to_the_dirtside_inch
    return Range(length / per_inch, shown, "cm", per_inch)


def die_for_band(given: Length, band_size: Fraction | int, rules: Rules) -> tuple[int, str]:
    """The unshifted range die for infantry fire, and the reason for it."""
    dice = rules.tables(StargruntTables).range_dice
    length, shown = centimetres(given, rules)
    band = max(1, ceil(length / band_size))
    if band > len(dice):
        raise NoShot(
            f"{shown} is past the limit of {number(len(dice) * band_size)} cm "
            f"({len(dice)} range bands of {number(band_size)} cm)"
        )
    return dice[str(band)], f"{shown} is in band {band}, with bands of {number(band_size)} cm"


def target_shifts(cover: str, in_position: bool, rules: Rules) -> list[Modifier]:
    tables = rules.tables(StargruntTables)
    return [
        (tables.cover[cover].range_die, f"{cover} cover"),
        (tables.range_shifts["in-position"] if in_position else 0, "in position"),
    ]


def range_die(unshifted: int, reason: str, shifts: list[Modifier], working: Working) -> Die:
    """Under d4 is d4, and past d12 is no shot."""
    if rung(unshifted) + net(*shifts) >= len(LADDER):
        named = listed((f"{amount:+} {why}" for amount, why in shifts if amount), "and")
        raise NoShot(f"the range die shifts past d12, from d{unshifted} ({reason}) by {named}")
    sides = shifted(unshifted, net(*shifts))
    working.show(labels.RANGE_DIE, f"d{sides}", (f"d{unshifted}", reason), *shifts)
    return Die(sides, "range")
